//! Operations on floats, as the bits of an accumulator.

use super::Lowering;
use super::values::Real;
use crate::basic::syntax::Operator;
use crate::native::float_bits::{FULL, HALF_ROUNDED, LARGEST, ROUNDED, SIGN, SIGN_SHIFT, below};
use crate::native::ir::Operator::{And, LessOrEqual, ShiftRightSigned, Subtract, Xor};
use crate::native::ir::{Bounds, Precision, Reason, Shortcut, Unary, Value};
use crate::native::runtime::{helper, maths};

impl Lowering<'_> {
    /// `rounds` says that only the rounded result is wanted, which is quicker to get.
    pub(super) fn float_arithmetic(&mut self, operator: Operator, left: Real, right: Real, rounds: bool) -> Real {
        if operator == Operator::Power {
            return Real::unrounded(self.call(helper!(maths::to_the), &[left.bits, right.bits]));
        }
        let (left, right) = (self.round(left), if operator == Operator::Divide { self.round(right) } else { right });
        let precision = Precision { left: left.precision, right: right.precision, rounds };
        macro_rules! either {
            ($name:ident) => {
                if rounds { helper!(maths::$name::<true>) } else { helper!(maths::$name::<false>) }
            };
        }
        let (helper, shortcut) = match operator {
            Operator::Add => (either!(plus), Shortcut::Sum(precision)),
            Operator::Subtract => (either!(minus), Shortcut::Difference(precision)),
            Operator::Multiply => (either!(times), Shortcut::Product(precision)),
            Operator::Divide => (either!(over), Shortcut::Quotient(precision)),
            Operator::Power | Operator::And | Operator::Or => unreachable!("these have code of their own"),
        };
        let bits = self.call_pure(helper, &[left.bits, right.bits], Some(shortcut));
        Real { bits, precision: if rounds { ROUNDED } else { FULL } }
    }

    pub(super) fn round(&mut self, real: Real) -> Real {
        if real.is_rounded() {
            return real;
        }
        let raised = real.bits.plus(HALF_ROUNDED);
        let magnitude = self.ir.binary(And, raised, !SIGN);
        let fits = self.ir.binary(LessOrEqual, magnitude, LARGEST);
        self.guard(fits, Reason::Interpret);
        Real::rounded(self.ir.binary(And, raised, !below(ROUNDED)))
    }

    pub(super) fn float_of(&mut self, whole: Value) -> Real {
        let (Bounds { min, max }, bits) = (self.ir.bounds(whole), self.ir.unary(Unary::FloatOf, whole));
        let length = u64::BITS - min.unsigned_abs().max(max.unsigned_abs()).leading_zeros();
        bits.as_constant().map_or(Real { bits, precision: ROUNDED.min(length as u8) }, Real::constant)
    }

    /// Abandons the step outside `bounds`.
    pub(super) fn floor(&mut self, real: Real, bounds: Bounds, reason: Reason) -> Value {
        let whole = self.ir.unary(Unary::Floor, real.bits);
        self.narrow(whole, bounds, reason)
    }

    pub(super) fn negate_real(&mut self, real: Real) -> Real {
        let flipped = self.ir.binary(Xor, real.bits, SIGN);
        Real { bits: self.ir.select(real.bits, flipped, 0), ..real }
    }

    pub(super) fn abs_real(&mut self, real: Real) -> Real {
        Real { bits: self.ir.binary(And, real.bits, !SIGN), ..real }
    }

    /// Integers that are in the same order as two rounded numbers.
    pub(super) fn ranks(&mut self, reals: [Real; 2]) -> [Value; 2] {
        // Beside a number that is not negative, the bits themselves will do.
        if reals.iter().any(|real| self.ir.bounds(real.bits).min >= 0) {
            return reals.map(|real| real.bits);
        }
        reals.map(|real| {
            let (magnitude, sign) = (self.abs_real(real).bits, self.ir.binary(ShiftRightSigned, real.bits, SIGN_SHIFT));
            let inverted = self.ir.binary(Xor, magnitude, sign);
            self.ir.binary(Subtract, inverted, sign)
        })
    }
}
