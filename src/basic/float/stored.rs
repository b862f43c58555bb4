//! The five-byte number that variables and constants hold.

use super::Accumulator;
use super::parts::Parts;

const PACKED_SIGN: u64 = 1 << 31;

/// A stored number. It has the bits of an [`Accumulator`] whose extra bits are zero, so loading it costs nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Float(Accumulator);

impl Float {
    pub const ZERO: Self = Self(Accumulator::ZERO);

    /// Drops the extra bits without rounding.
    #[inline]
    pub const fn truncated(value: Accumulator) -> Self {
        Self(value.cut_to(u32::BITS))
    }

    /// The inverse of [`Self::to_bits`]. Other bits give some meaningless value.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(Accumulator::from_bits(bits))
    }

    #[inline]
    pub const fn to_bits(self) -> u64 {
        self.0.to_bits()
    }

    /// From the five bytes in memory, read as one big-endian number.
    #[inline]
    pub const fn from_packed(packed: u64) -> Self {
        Self(Accumulator::new(packed & PACKED_SIGN != 0, (packed >> 32) as u8, packed << 8))
    }

    /// From the five bytes in memory: the exponent, then the fraction with the sign in place of its leading one.
    #[inline]
    pub const fn from_bytes([exponent, first, second, third, fourth]: [u8; 5]) -> Self {
        Self::from_packed(u64::from_be_bytes([0, 0, 0, exponent, first, second, third, fourth]))
    }

    #[inline]
    pub const fn to_bytes(self) -> [u8; 5] {
        let [first, second, third, fourth] = (self.fraction() as u32).to_be_bytes();
        [self.0.exponent(), first & 0x7F | (self.0.is_negative() as u8) << 7, second, third, fourth]
    }

    /// The value as a right operand or an argument.
    #[inline]
    pub const fn load(self) -> Accumulator {
        self.0
    }

    #[inline]
    pub(super) const fn parts(self) -> Parts {
        Parts::of(self.0)
    }

    /// The 32 bits of the fraction.
    #[inline]
    pub(super) const fn fraction(self) -> u64 {
        self.0.fraction() >> 8
    }
}
