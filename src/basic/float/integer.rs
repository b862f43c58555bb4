//! Conversions to and from integers, with BASIC's range checks.

use super::accumulator::{BIAS, FRACTION_BITS};
use super::{Accumulator, Float, FloatError, Result};

/// The exponent at which the 32 bits of a fraction are an integer.
const LONG_EXPONENT: u8 = BIAS + 32;
const WORD_EXPONENT: u8 = BIAS + 16;

impl Float {
    #[inline]
    pub const fn from_i32(value: i32) -> Self {
        Self::from_bits((value as f64).to_bits())
    }

    #[inline]
    pub(crate) const fn from_u32(value: u32) -> Self {
        Self::from_bits((value as f64).to_bits())
    }
}

impl Accumulator {
    /// INT. From 2^31 up the value is unchanged, extra bits included.
    #[inline]
    pub fn int(self) -> Self {
        self.floor().map_or(self, |floor| Float::from_i32(floor).load())
    }

    /// The floor of all 40 bits, if the magnitude is below 2^31.
    #[inline]
    pub fn floor(self) -> Option<i32> {
        (self.exponent() < LONG_EXPONENT).then(|| self.small_floor())
    }

    /// The value as an integer, if it is one to the last extra bit and its magnitude is below 2^31.
    #[inline]
    pub(crate) fn exact_integer(self) -> Option<i32> {
        self.floor().filter(|&floor| Float::from_i32(floor).load() == self)
    }

    /// The operand of AND, OR or NOT, or a subscript before its sign is checked.
    #[inline]
    pub fn to_signed_word(self) -> Result<i16> {
        if self.exponent() >= WORD_EXPONENT && self.compare(Float::from_i32(i16::MIN.into())).is_ne() {
            return Err(FloatError::IllegalQuantity);
        }
        Ok(self.small_floor() as i16)
    }

    /// What an integer variable receives. Rounding comes first, but the lower seven extra bits outlast it and
    /// still pull a negative value down.
    #[inline]
    pub fn to_integer_variable(self) -> Result<i16> {
        let rounded = self.round()?.load();
        let leftover = (self.fraction() & 0x7F) << u32::from(rounded.exponent() == self.exponent());
        Self::new(rounded.is_negative(), rounded.exponent(), rounded.fraction() | leftover).to_signed_word()
    }

    /// An address for PEEK, POKE, SYS or WAIT.
    #[inline]
    pub fn to_address(self) -> Result<u16> {
        self.to_unsigned(WORD_EXPONENT).map(|address| address as u16)
    }

    /// A byte argument, as of POKE, CHR$ or ON.
    #[inline]
    pub fn to_byte(self) -> Result<u8> {
        self.to_unsigned(BIAS + 8).map(|byte| byte as u8)
    }

    #[inline]
    fn to_unsigned(self, highest_exponent: u8) -> Result<i32> {
        if self.is_negative() || self.exponent() > highest_exponent {
            return Err(FloatError::IllegalQuantity);
        }
        Ok(self.small_floor())
    }

    /// The floor, for an exponent below `LONG_EXPONENT`.
    #[inline]
    pub(super) fn small_floor(self) -> i32 {
        let fraction = self.fraction() as i64;
        let signed = if self.is_negative() { -fraction } else { fraction };
        let fractional_bits = u32::from(LONG_EXPONENT.saturating_sub(self.exponent())) + 8;
        (signed >> fractional_bits.min(FRACTION_BITS)) as i32
    }
}
