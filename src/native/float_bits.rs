//! The bits of an [`Accumulator`], which are those of an `f64`, for code that works on them in line.

use crate::basic::float::Accumulator;

pub const SIGN: i64 = i64::MIN;
pub const SIGN_SHIFT: i64 = 63;
pub const EXPONENT_SHIFT: i64 = f64::MANTISSA_DIGITS as i64 - 1;
/// How many bits the fraction has in an accumulator, and in a stored number.
pub const FULL: u8 = 40;
pub const ROUNDED: u8 = 32;
/// What rounding adds, before it clears [`below`] [`ROUNDED`].
pub const HALF_ROUNDED: i64 = unit(ROUNDED + 1);
pub const LARGEST: i64 = Accumulator::new(false, u8::MAX, u64::MAX).to_bits() as i64;

/// The last bit of a fraction that has `precision` bits.
pub const fn unit(precision: u8) -> i64 {
    1 << (f64::MANTISSA_DIGITS - precision as u32)
}

/// All the bits after that.
pub const fn below(precision: u8) -> i64 {
    unit(precision) - 1
}
