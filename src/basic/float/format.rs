//! Writing a number, as PRINT and STR$ do.

use std::ops::Deref;

use super::accumulator::BIAS;
use super::constants::{BILLION, HALF, PRINT_HIGH, PRINT_LOW};
use super::{Accumulator, Result};

/// Turns up to 16 digits, one to a byte, into ASCII.
const ZEROS: u128 = u128::from_le_bytes([b'0'; 16]);

/// The ASCII text of a number, starting with a space or a minus.
#[derive(Clone, Copy, Debug)]
pub struct NumberText {
    bytes: [u8; 16],
    length: u32,
    point: Option<u32>,
}

impl Deref for NumberText {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.length as usize]
    }
}

/// The text is built in one integer, the first character lowest, which is much faster than storing each.
impl NumberText {
    /// `None` beyond nine digits. Up to there, BASIC's scaling is exact.
    #[inline(always)]
    pub fn of_short_integer(integer: i32) -> Option<Self> {
        let digits = nine_digits(Some(integer.unsigned_abs()).filter(|&magnitude| magnitude < 1_000_000_000)?);
        let zeros = (digits as u64).trailing_zeros() / 8;
        Some(Self::sign(integer < 0).followed_by(digits >> (8 * zeros) | ZEROS, 9 - zeros))
    }

    #[inline]
    fn sign(is_negative: bool) -> Self {
        Self { bytes: [0; _], length: 0, point: None }.with(if is_negative { b'-' } else { b' ' })
    }

    /// Where the decimal point is.
    pub fn point(&self) -> Option<u32> {
        self.point
    }

    /// The text, with `last` after it and in any bytes beyond.
    #[inline]
    pub fn padded_with(&self, last: u8) -> [u8; 16] {
        (u128::from_le_bytes(self.bytes) | u128::from_le_bytes([last; 16]) << (8 * self.length)).to_le_bytes()
    }

    #[inline]
    fn followed_by(self, characters: u128, count: u32) -> Self {
        let added = (characters & ((1 << (8 * count)) - 1)) << (8 * self.length);
        Self { bytes: (u128::from_le_bytes(self.bytes) | added).to_le_bytes(), length: self.length + count, ..self }
    }

    #[inline]
    fn with(self, character: u8) -> Self {
        self.followed_by(character.into(), 1)
    }

    /// Adds `digits` with a point after the first `whole` of them, less any zeros that end the fraction.
    #[inline]
    fn with_decimal(self, digits: u128, whole: u32) -> Self {
        let text = self.followed_by(digits | ZEROS, whole);
        match digits >> (8 * whole) {
            0 => text,
            fraction => Self { point: Some(text.length), ..text }
                .with(b'.')
                .followed_by(fraction | ZEROS, fraction.ilog2() / 8 + 1),
        }
    }
}

impl Accumulator {
    /// Nine significant digits, in exponent form below 0.01 and from 1E9. Fails only where rounding would.
    #[inline]
    pub fn format(self) -> Result<NumberText> {
        if let Some(text) = self.exact_integer().and_then(NumberText::of_short_integer) {
            return Ok(text);
        }
        let sign = NumberText::sign(self.is_negative());
        let (significand, power) = self.abs().to_decimal()?;
        let digits = nine_digits(significand);
        Ok(match power {
            -2 => sign.with_decimal(digits << 8, 0),
            -1..=8 => sign.with_decimal(digits, (power + 1) as u32),
            _ => {
                let mantissa = sign.with_decimal(digits, 1).with(b'E').with(if power < 0 { b'-' } else { b'+' });
                let power = power.unsigned_abs() as u8;
                mantissa.with(b'0' + power / 10).with(b'0' + power % 10)
            }
        })
    }

    /// The nine digits of a positive value, and the power of ten of the first.
    #[inline(never)]
    fn to_decimal(self) -> Result<(u32, i32)> {
        let (mut value, mut power) = if self.exponent() <= BIAS { (BILLION.times(self)?, -1) } else { (self, 8) };
        while value.compare(PRINT_HIGH).is_gt() {
            value = value.over_ten()?;
            power += 1;
        }
        if value.compare(PRINT_HIGH).is_ne() {
            while value.compare(PRINT_LOW).is_le() {
                value = value.times_ten()?;
                power -= 1;
            }
            value = HALF.plus(value)?;
        }
        Ok((value.small_floor() as u32, power))
    }
}

/// A digit to a byte, the first lowest.
#[inline]
fn nine_digits(number: u32) -> u128 {
    // Each step splits every group of digits in two, with one multiplication for all their quotients.
    let fours = u64::from(number / 10_000 % 10_000) | u64::from(number % 10_000) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x7F_0000_007F;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = (twos * 103) >> 10 & 0x000F_000F_000F_000F;
    u128::from(number / 100_000_000) | u128::from(tens | (twos - 10 * tens) << 8) << 8
}
