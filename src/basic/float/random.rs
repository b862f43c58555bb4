//! RND.

use super::accumulator::BIAS;
use super::constants::{RND_ADDEND, RND_FIRST_SEED, RND_MULTIPLIER};
use super::parts::Parts;
use super::{Accumulator, Float, Result};

/// The generator. Its whole state is the seed, which the VIC keeps at $8B.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Random {
    pub seed: Float,
}

impl Default for Random {
    fn default() -> Self {
        Self { seed: RND_FIRST_SEED }
    }
}

impl Random {
    /// Where RND(0) reads the four bytes of its fraction, highest first: the timers of VIA 1.
    pub const TIMER_ADDRESSES: [u16; 4] = [0x9114, 0x9118, 0x9115, 0x9119];

    /// RND. Only an argument of zero calls `read`, with each of [`Self::TIMER_ADDRESSES`].
    #[inline]
    pub fn rnd(&mut self, argument: Accumulator, read: impl FnMut(u16) -> u8) -> Result<Float> {
        let (fraction, extra) = match argument.signum() {
            0 => (u32::from_be_bytes(Self::TIMER_ADDRESSES.map(read)), 0),
            1 => scramble(RND_ADDEND.parts().plus(RND_MULTIPLIER.parts().times(self.seed.parts())?)?.joined()),
            _ => scramble(argument),
        };
        self.seed =
            Parts::new(false, BIAS, u64::from(fraction) << 8 | u64::from(extra)).normalized().joined().round()?;
        Ok(self.seed)
    }
}

/// The fraction's bytes reversed, and the exponent as extra bits.
#[inline]
fn scramble(value: Accumulator) -> (u32, u8) {
    (((value.fraction() >> 8) as u32).swap_bytes(), value.exponent())
}
