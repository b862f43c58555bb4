//! The 40-bit working value: its layout, sign and rounding.

use super::{Float, FloatError, Result};

/// The exponent of numbers in [0.5, 1).
pub(super) const BIAS: u8 = 128;
pub(super) const FRACTION_BITS: u32 = 40;
pub(super) const FRACTION_MASK: u64 = (1 << FRACTION_BITS) - 1;
pub(super) const LEADING_BIT: u64 = 1 << (FRACTION_BITS - 1);
/// The eight bits of a fraction that a stored number lacks.
pub(super) const EXTRA_MASK: u64 = 0xFF;
/// The bits of an `f64` below a fraction.
const UNUSED_BITS: u32 = f64::MANTISSA_DIGITS - FRACTION_BITS;
const EXPONENT_SHIFT: u32 = f64::MANTISSA_DIGITS - 1;
/// What an `f64` has in its exponent's field, beyond BASIC's exponent.
const EXPONENT_OFFSET: u64 = (0.5_f64.to_bits() >> EXPONENT_SHIFT) - BIAS as u64;
/// The first magnitude that is too large.
const LIMIT: u64 = (EXPONENT_OFFSET + 256) << EXPONENT_SHIFT;
const SIGN_BIT: u64 = 1 << 63;

/// A value inside an expression, as BASIC's FAC1 holds it.
///
/// It has the bits of the `f64` with the same value, so the host can do whatever BASIC does exactly. Zero has no sign.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Accumulator(u64);

impl Accumulator {
    pub const ZERO: Self = Self(0);

    /// Takes the low 40 bits of `fraction`, with the leading one implied. An exponent of 0 makes zero.
    #[inline]
    pub const fn new(negative: bool, exponent: u8, fraction: u64) -> Self {
        if exponent == 0 {
            return Self::ZERO;
        }
        let head = (negative as u64) << 63 | (exponent as u64 + EXPONENT_OFFSET) << EXPONENT_SHIFT;
        Self(head | (fraction & (LEADING_BIT - 1)) << UNUSED_BITS)
    }

    /// The inverse of [`Self::to_bits`]. Other bits give some meaningless value.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    #[inline]
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    #[inline]
    pub const fn is_zero(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub const fn is_negative(self) -> bool {
        self.0 & SIGN_BIT != 0
    }

    #[inline]
    pub const fn exponent(self) -> u8 {
        (self.abs().0 >> EXPONENT_SHIFT).saturating_sub(EXPONENT_OFFSET) as u8
    }

    /// All 40 bits, of a value that is not zero.
    #[inline]
    pub const fn fraction(self) -> u64 {
        self.0 >> UNUSED_BITS & FRACTION_MASK | LEADING_BIT
    }

    #[inline]
    pub const fn to_f64(self) -> f64 {
        f64::from_bits(self.0)
    }

    /// -1, 0 or 1.
    #[inline]
    pub const fn signum(self) -> i32 {
        match (self.is_zero(), self.is_negative()) {
            (true, _) => 0,
            (false, true) => -1,
            (false, false) => 1,
        }
    }

    #[inline]
    pub const fn abs(self) -> Self {
        Self(self.0 & !SIGN_BIT)
    }

    #[inline]
    pub const fn negated(self) -> Self {
        self.negated_if(true)
    }

    #[inline]
    pub(super) const fn negated_if(self, condition: bool) -> Self {
        Self(self.0 ^ ((condition && !self.is_zero()) as u64) << 63)
    }

    /// Keeps so many bits of the fraction.
    #[inline]
    pub(super) const fn cut_to(self, bits: u32) -> Self {
        Self(self.0 & u64::MAX << (f64::MANTISSA_DIGITS - bits))
    }

    /// The value as it is stored, or as it becomes a left operand.
    #[inline]
    pub fn round(self) -> Result<Float> {
        Ok(Float::truncated(self.plus_extra(0x80)?))
    }

    /// Adds to the extra bits of the magnitude. A carry out of the fraction lands in the exponent.
    #[inline]
    pub(super) fn plus_extra(self, amount: u8) -> Result<Self> {
        Self(self.0 + (u64::from(amount) << UNUSED_BITS)).within_range()
    }

    #[inline]
    pub(super) fn within_range(self) -> Result<Self> {
        if self.abs().0 < LIMIT { Ok(self) } else { Err(FloatError::Overflow) }
    }

    /// The sign, the exponent and the first three bytes of the fraction.
    #[inline]
    pub(super) fn above_lowest_byte(self) -> u64 {
        self.0 >> (UNUSED_BITS + 16)
    }
}
