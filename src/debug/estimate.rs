//! Quick guesses at BASIC's results with the host's floats. Most comparisons need nothing more exact.

use std::cmp::Ordering;

use crate::basic::float::Accumulator;
use crate::basic::syntax::{Function, Operator};

/// The shares of a result by which BASIC may be out, with its bugs and a wide margin.
const ARITHMETIC_ERROR: f64 = 1e-6;
const SERIES_ERROR: f64 = 1e-4;
/// Around these sizes, BASIC gives zero or an error.
const TINY: f64 = 1e-36;
const HUGE: f64 = 1e37;

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    value: f64,
    /// BASIC's result is at most this far away.
    slack: f64,
}

impl Estimate {
    /// As is all that is worked out from it. Unlike an `Option`, it fits in the host's registers.
    pub const UNKNOWN: Self = Self { value: f64::NAN, slack: f64::NAN };

    pub fn exactly(number: Accumulator) -> Self {
        Self { value: number.to_f64(), slack: 0.0 }
    }

    pub fn between([one, other]: [f64; 2]) -> Self {
        Self { value: one.midpoint(other), slack: (one - other).abs() / 2.0 }
    }

    /// Unknown if BASIC may have an error there, or with an operand of that size.
    fn around(value: f64, share: f64, slack: f64, operand: f64) -> Self {
        let slack = slack + share * (value.abs() + slack) + TINY;
        if value.abs() + slack < HUGE && operand < HUGE { Self { value, slack } } else { Self::UNKNOWN }
    }

    pub fn of_function(function: Function, argument: Accumulator) -> Self {
        let x = argument.to_f64();
        let (value, slack) = match function {
            Function::Sqr => (x.sqrt(), 0.0),
            Function::Exp => (x.exp(), 0.0),
            Function::Log => (x.ln(), ARITHMETIC_ERROR),
            Function::Atn => (x.atan(), 0.0),
            Function::Sin => (x.sin(), ARITHMETIC_ERROR * (1.0 + x.abs())),
            Function::Cos => (x.cos(), ARITHMETIC_ERROR * (1.0 + x.abs())),
            _ => return Self::UNKNOWN,
        };
        Self::around(value, SERIES_ERROR, slack, x.abs())
    }

    pub fn combined(self, operator: Operator, right: Self) -> Self {
        let [left_size, right_size] = [self, right].map(|it| it.value.abs() + it.slack);
        let of_sum = self.slack + right.slack + ARITHMETIC_ERROR * (left_size + right_size);
        let (value, share, slack) = match operator {
            Operator::Add => (self.value + right.value, 0.0, of_sum),
            Operator::Subtract => (self.value - right.value, 0.0, of_sum),
            Operator::Multiply => {
                (self.value * right.value, ARITHMETIC_ERROR, self.slack * right_size + right.slack * left_size)
            }
            Operator::Divide if right.slack == 0.0 => {
                (self.value / right.value, ARITHMETIC_ERROR, self.slack / right_size)
            }
            Operator::Power if self.slack + right.slack == 0.0 && right_size < 100.0 => {
                (self.value.powf(right.value), SERIES_ERROR, 0.0)
            }
            _ => return Self::UNKNOWN,
        };
        Self::around(value, share, slack, left_size.max(right_size))
    }

    pub fn int(self) -> Self {
        Self::between([-self.slack, self.slack].map(|offset| (self.value + offset).floor()))
    }

    /// `None` if they are too close to tell.
    pub fn order(self, right: Self) -> Option<Ordering> {
        let (difference, size) = (self.value - right.value, self.value.abs() + right.value.abs());
        (difference.abs() > self.slack + right.slack + ARITHMETIC_ERROR * size).then(|| difference.total_cmp(&0.0))
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::basic::float::Result;

    /// Runs of zeros meet the multiplication bug.
    fn number(rng: &mut Rng) -> Accumulator {
        let exponent = if rng.u8(..4) == 0 { rng.u8(..) } else { rng.u8(0x7A..0x8A) };
        let kept = u64::MAX << rng.u32(..41) | ((1 << rng.u32(..20)) - 1);
        Accumulator::new(rng.bool(), exponent, (rng.u64(..) & kept) ^ if rng.u8(..4) == 0 { u64::MAX } else { 0 })
    }

    #[test]
    fn basics_result_is_within_the_slack() {
        use {Function::*, Operator::*};
        let functions: [(_, fn(_) -> _); 6] = [
            (Sqr, Accumulator::sqr),
            (Exp, Accumulator::exp),
            (Log, Accumulator::log),
            (Atn, Accumulator::atn),
            (Sin, Accumulator::sin),
            (Cos, Accumulator::cos),
        ];
        let mut rng = Rng::with_seed(1);
        for _ in 0..300_000 {
            let (left, right) = (number(&mut rng), number(&mut rng));
            let check = |estimate: Estimate, exact: Result<Accumulator>, name: &dyn std::fmt::Debug| {
                let is_near = |it: Estimate| exact.is_ok_and(|exact| (exact.to_f64() - it.value).abs() <= it.slack);
                assert!(
                    estimate.slack.is_nan() || is_near(estimate),
                    "{name:?} {:e} {:e}: {estimate:?}",
                    left.to_f64(),
                    right.to_f64()
                );
            };
            for (function, exact) in functions {
                check(Estimate::of_function(function, left), exact(left), &function);
            }
            for operator in [Add, Subtract, Multiply, Divide, Power] {
                let estimate = Estimate::exactly(left).combined(operator, Estimate::exactly(right));
                check(estimate, operator.apply(left, right), &operator);
            }
        }
    }
}
