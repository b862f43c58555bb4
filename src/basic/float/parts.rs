//! A value taken apart, and the sums and products that work on it. A series keeps it apart from step to step.

use super::accumulator::{BIAS, EXTRA_MASK, FRACTION_BITS, FRACTION_MASK, LEADING_BIT};
use super::{Accumulator, FloatError, Result};

/// Every part is a whole word, so that they all stay in the host's registers.
#[derive(Clone, Copy)]
pub(super) struct Parts {
    /// 1 for a negative number.
    sign: u64,
    /// 0 for a zero, whose other parts mean nothing.
    exponent: u64,
    /// 40 bits, of which the first is set.
    fraction: u64,
}

impl Parts {
    const ZERO: Self = Self::new(false, 0, LEADING_BIT);

    #[inline(always)]
    pub const fn new(negative: bool, exponent: u8, fraction: u64) -> Self {
        Self { sign: negative as u64, exponent: exponent as u64, fraction }
    }

    #[inline(always)]
    pub const fn of(value: Accumulator) -> Self {
        Self::new(value.is_negative(), value.exponent(), value.fraction())
    }

    #[inline(always)]
    pub const fn joined(self) -> Accumulator {
        Accumulator::new(self.sign != 0, self.exponent as u8, self.fraction)
    }

    /// Shifts the fraction up to its leading one. It is zero if only extra bits are set, or on underflow.
    #[inline(always)]
    pub const fn normalized(self) -> Self {
        if self.fraction <= EXTRA_MASK {
            return Self::ZERO;
        }
        let shift = (self.fraction.leading_zeros() - (u64::BITS - FRACTION_BITS)) as u64;
        Self { exponent: self.exponent.saturating_sub(shift), fraction: self.fraction << shift, ..self }
    }

    /// The same for a fraction that is at most one bit short, as most are. Counting zeros takes longer.
    #[inline(always)]
    pub const fn nearly_normalized(self) -> Self {
        let is_short = self.fraction < LEADING_BIT;
        let fraction = if is_short { self.fraction << 1 } else { self.fraction };
        Self { exponent: self.exponent.saturating_sub(is_short as u64), fraction, ..self }
    }

    /// Aligns in 40 bits, truncating.
    #[inline(always)]
    pub fn plus(self, right: Self) -> Result<Self> {
        // Two copies, since the left operand is often a constant.
        if self.exponent > right.exponent { self.plus_smaller(right) } else { right.plus_smaller(self) }
    }

    #[inline(always)]
    fn plus_smaller(self, small: Self) -> Result<Self> {
        if small.exponent == 0 {
            return Ok(self);
        }
        let distance = self.exponent - small.exponent;
        let aligned = small.fraction >> distance.min(FRACTION_BITS.into());
        if self.sign != small.sign {
            if distance > 1 {
                return Ok(Self { fraction: self.fraction - aligned, ..self }.nearly_normalized());
            }
            let sign = self.sign ^ u64::from(aligned > self.fraction);
            return Ok(Self { sign, fraction: self.fraction.abs_diff(aligned), ..self }.normalized());
        }
        // With equal exponents a stray carry enters the lowest bit.
        let sum = self.fraction + aligned + u64::from(distance == 0);
        let (carry, fraction) = if sum > FRACTION_MASK { (1, sum >> 1) } else { (0, sum) };
        let exponent = self.exponent + carry;
        if exponent > u64::from(u8::MAX) { Err(FloatError::Overflow) } else { Ok(Self { exponent, fraction, ..self }) }
    }

    /// For a rounded `self`. Overflow is judged before normalising, so `2^126*1` overflows.
    #[inline(always)]
    pub fn times(self, right: Self) -> Result<Self> {
        let Some(exponent) = add_exponents(self.exponent as u8, right.exponent as u8)? else { return Ok(Self::ZERO) };
        let (product, left) =
            (Self { sign: self.sign ^ right.sign, exponent: exponent.into(), fraction: 0 }, self.fraction >> 8);
        Ok(if meets_multiply_bug(right.fraction) {
            Self { fraction: multiply_with_bug(left, right.fraction), ..product }.normalized()
        } else {
            let fraction = ((u128::from(left << 32) * u128::from(right.fraction)) >> 64) as u64;
            Self { fraction, ..product }.nearly_normalized()
        })
    }
}

/// The exponent of a product, or `None` if a factor is zero or the product is far too small.
#[inline]
pub(super) fn add_exponents(left: u8, right: u8) -> Result<Option<u8>> {
    match (u16::from(left) + u16::from(right)).checked_sub(BIAS.into()) {
        Some(sum) if left != 0 && right != 0 => u8::try_from(sum).map(Some).map_err(|_| FloatError::Overflow),
        _ => Ok(None),
    }
}

/// Whether two zero bytes stand above something that the bug would halve.
#[inline]
fn meets_multiply_bug(right: u64) -> bool {
    let has_zero_pair_above = |bits: u32| right >> bits & 0xFFFF == 0 && right & ((1 << bits) - 1) != 0;
    // Both pairs have this byte, which rules out most at once.
    right & 0xFF_0000 == 0 && (has_zero_pair_above(8) || has_zero_pair_above(16))
}

/// Multiplies a byte at a time. A zero byte that follows another halves the partial product, as in `1*16777217`.
#[cold]
fn multiply_with_bug(left: u64, right: u64) -> u64 {
    let (mut partial, mut after_zero) = (0, false);
    for byte in right.to_le_bytes().into_iter().take(5) {
        partial = ((partial >> 8) + u64::from(byte) * left) >> u32::from(after_zero && byte == 0);
        after_zero = byte == 0;
    }
    partial
}
