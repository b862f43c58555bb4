//! The four operators, comparison, and the scaling by ten that parsing and printing share.

use std::cmp::Ordering;

use super::accumulator::FRACTION_BITS;
use super::constants::TEN;
use super::parts::{Parts, add_exponents};
use super::{Accumulator, Float, FloatError, Result};

/// Before it is normalised.
const QUOTIENT_BITS: u32 = 34;
/// As an exponent. The tenth of a smaller number may underflow.
const SMALLEST_PLAIN_DIVIDEND: u8 = 8;

impl Float {
    #[inline(always)]
    pub fn plus(self, right: Accumulator) -> Result<Accumulator> {
        self.parts().plus(Parts::of(right)).map(Parts::joined)
    }

    #[inline]
    pub fn minus(self, right: Accumulator) -> Result<Accumulator> {
        self.plus(right.negated())
    }

    #[inline(always)]
    pub fn times(self, right: Accumulator) -> Result<Accumulator> {
        self.parts().times(Parts::of(right)).map(Parts::joined)
    }

    /// Rounds the divisor too.
    #[inline(always)]
    pub fn over(self, right: Accumulator) -> Result<Accumulator> {
        if right.is_zero() {
            return Err(FloatError::DivisionByZero);
        }
        let (left, divisor) = (self.load(), right.round()?);
        let Some(exponent) = add_exponents(left.exponent(), divisor.load().exponent().wrapping_neg())? else {
            return Ok(Accumulator::ZERO);
        };
        // The very smallest quotients lose their sign.
        let negative = left.is_negative() != right.is_negative() && exponent != 0;
        let exponent = exponent.checked_add(1).ok_or(FloatError::Overflow)?;
        let fraction = divide_fractions(self.fraction(), divisor.fraction()) << (FRACTION_BITS - QUOTIENT_BITS);
        Ok(Parts::new(negative, exponent, fraction).nearly_normalized().joined())
    }
}

impl Accumulator {
    /// How this value compares with `other`. In `A<B` this is B, and `other` is A rounded.
    ///
    /// The top extra bit rounds the lowest byte, with no carry beyond it.
    #[inline]
    pub fn compare(self, other: Float) -> Ordering {
        let stored = other.load();
        if self.above_lowest_byte() != stored.above_lowest_byte() {
            return if self.to_f64() < stored.to_f64() { Ordering::Less } else { Ordering::Greater };
        }
        let [ours, theirs] = [self, stored].map(|value| ((value.fraction() & 0xFFFF) + 0x80) >> 8);
        let magnitude = if ours & 0xFF == theirs { Ordering::Equal } else { ours.cmp(&theirs) };
        if self.is_negative() { magnitude.reverse() } else { magnitude }
    }

    /// Of the rounded value, which leaves room for the product to be exact.
    #[inline]
    pub fn times_ten(self) -> Result<Self> {
        Self::from_bits((self.round()?.load().to_f64() * 10.0).to_bits()).within_range()
    }

    /// A tenth of the magnitude.
    #[inline]
    pub fn over_ten(self) -> Result<Self> {
        let value = self.abs().round()?;
        if value.load().exponent() < SMALLEST_PLAIN_DIVIDEND {
            return value.over(TEN.load());
        }
        // The host's 0.1 is a little too large, so a tenth that is exact never comes out short.
        let tenth = Self::from_bits((value.load().to_f64() * 0.1).to_bits());
        Ok(tenth.cut_to(QUOTIENT_BITS - u32::from(value.fraction() < TEN.fraction())))
    }
}

/// `dividend * 2^33 / divisor` for 32-bit fractions, in one 64-bit division.
#[inline]
fn divide_fractions(dividend: u64, divisor: u64) -> u64 {
    let (quotient, remainder) = ((dividend << 32) / divisor, (dividend << 32) % divisor);
    quotient << 1 | u64::from(remainder << 1 >= divisor)
}
