//! The forms that a number takes in compiled code, and the checked ways from one to another.

use super::Lowering;
use crate::basic::float::Accumulator;
use crate::basic::syntax::Number;
use crate::native::float_bits::{FULL, ROUNDED, unit};
use crate::native::ir::{Bounds, Operator, Reason, Value, Width};
use crate::native::runtime::Helper;

pub(super) const CELL: Bounds = Width::I32.bounds();
pub(super) const SIGNED_WORD: Bounds = Width::I16.bounds();

#[derive(Clone, Copy)]
pub(super) enum Numeric {
    /// 1 or 0, which stand for -1 and 0.
    Truth(Value),
    /// An integer within [`CELL`], which a float would hold exactly.
    Whole(Value),
    Real(Real),
}

/// The bits of an [`Accumulator`].
#[derive(Clone, Copy)]
pub(super) struct Real {
    pub bits: Value,
    /// At most how many bits its fraction has.
    pub precision: u8,
}

impl Numeric {
    pub fn constant(value: Accumulator) -> Self {
        let real = Self::Real(Real::constant(value.to_bits() as i64));
        value.exact_integer().map_or(real, |whole| Self::Whole(i64::from(whole).into()))
    }

    /// It is zero just if the number is.
    pub fn word(self) -> Value {
        match self {
            Self::Truth(value) | Self::Whole(value) | Self::Real(Real { bits: value, .. }) => value,
        }
    }
}

impl Real {
    pub fn rounded(bits: Value) -> Self {
        Self { bits, precision: ROUNDED }
    }

    pub fn unrounded(bits: Value) -> Self {
        Self { bits, precision: FULL }
    }

    pub fn constant(bits: i64) -> Self {
        let zeros = (bits | unit(1)).trailing_zeros();
        Self { bits: bits.into(), precision: (f64::MANTISSA_DIGITS - zeros) as u8 }
    }

    pub fn is_rounded(self) -> bool {
        self.precision <= ROUNDED
    }
}

impl From<Real> for Numeric {
    fn from(real: Real) -> Self {
        Self::Real(real)
    }
}

impl Lowering<'_> {
    pub(super) fn real(&mut self, number: Numeric) -> Real {
        self.whole_or_real(number).map_or_else(|real| real, |whole| self.float_of(whole))
    }

    pub(super) fn whole_or_real(&mut self, number: Numeric) -> Result<Value, Real> {
        match number {
            Numeric::Truth(flag) => Ok(self.ir.binary(Operator::Subtract, 0, flag)),
            Numeric::Whole(whole) => Ok(whole),
            Numeric::Real(real) => Err(real),
        }
    }

    pub(super) fn rounded(&mut self, number: Numeric) -> Numeric {
        match number {
            Numeric::Real(real) => self.round(real).into(),
            exact => exact,
        }
    }

    /// For a number that was guessed to be an integer.
    pub(super) fn exact_whole(&mut self, number: Numeric) -> Value {
        self.whole_or_real(number).unwrap_or_else(|real| {
            let floor = self.floor(real, CELL, Reason::WrongGuess);
            let back = self.float_of(floor);
            let is_exact = self.ir.binary(Operator::Equal, back.bits, real.bits);
            self.guard(is_exact, Reason::WrongGuess);
            floor
        })
    }

    /// For an argument that is an error outside `bounds`.
    pub(super) fn floor_within(&mut self, number: Numeric, bounds: Bounds) -> Value {
        match self.whole_or_real(number) {
            Ok(whole) => self.narrow(whole, bounds, Reason::Interpret),
            Err(real) => self.floor(real, bounds, Reason::Interpret),
        }
    }

    pub(super) fn narrow(&mut self, whole: Value, bounds: Bounds, reason: Reason) -> Value {
        let fits = self.ir.is_within(whole, bounds);
        self.guard(fits, reason);
        // The code behind a guard that always fails never runs, but is still built.
        if fits == 0.into() { bounds.min.into() } else { whole }
    }

    pub(super) fn real_number(&mut self, number: &Number) -> Value {
        let number = self.number(number);
        self.real(number).bits
    }

    /// The number, with the helper for its form.
    pub(super) fn by_form(&mut self, number: &Number, [for_whole, for_real]: [Helper; 2]) -> (Helper, Value) {
        let number = self.number(number);
        self.whole_or_real(number).map_or_else(|real| (for_real, real.bits), |whole| (for_whole, whole))
    }

    pub(super) fn byte(&mut self, number: &Number) -> Value {
        let number = self.number(number);
        self.floor_within(number, Width::U8.bounds())
    }

    pub(super) fn address(&mut self, number: &Number) -> Value {
        let number = self.number(number);
        self.floor_within(number, Width::U16.bounds())
    }
}
