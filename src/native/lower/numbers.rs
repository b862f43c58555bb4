//! Numeric expressions. Machine integers stand in for floats only where the result is the same to the bit.

use super::Lowering;
use super::values::{CELL, Numeric, Real, SIGNED_WORD};
use crate::basic::syntax::{Number, Operator, Relation};
use crate::native::cost;
use crate::native::float_bits::below;
use crate::native::ir::{self, Reason, Value};
use crate::native::plan::{SAFE_FACTOR, usr_argument};
use crate::native::runtime::{bus, helper, maths, routines, strings};

/// The interpreter skips these bytes of a right-hand factor if they are zero.
const LOW_BYTES: i64 = below(16);

impl Lowering<'_> {
    pub(super) fn number(&mut self, number: &Number) -> Numeric {
        self.evaluate(number, false)
    }

    /// For a number that will be rounded before anything else looks at it. It may come rounded already.
    pub(super) fn number_to_round(&mut self, number: &Number) -> Numeric {
        self.evaluate(number, true)
    }

    fn evaluate(&mut self, number: &Number, rounds: bool) -> Numeric {
        match number {
            Number::Constant(value) => Numeric::constant(*value),
            Number::Variable(place) => self.variable(place),
            Number::Group(inner) => {
                self.charge(cost::GROUP);
                self.evaluate(inner, rounds)
            }
            Number::Negate(inner) => {
                let value = self.evaluate(inner, rounds);
                self.negate(value)
            }
            Number::Not(inner) => {
                let value = self.number(inner);
                self.not(value)
            }
            Number::Binary(operator, left, right) => {
                let left = self.evaluate(left, !matches!(operator, Operator::And | Operator::Or));
                let right = self.evaluate(right, *operator == Operator::Divide);
                self.binary(*operator, left, right, rounds)
            }
            Number::Compare(relation, left, right) => {
                let (left, right) = (self.number_to_round(left), self.number(right));
                self.compare(*relation, left, right)
            }
            Number::CompareText(relation, left, right) => {
                let (left, right) = (self.text(left), self.text(right));
                let order = self.call(helper!(strings::compare), &[left, right]);
                self.judge(*relation, 0.into(), order)
            }
            Number::Function(function, argument) => self.function(*function, argument),
            Number::Measure(measure, text) => self.measure(*measure, text),
            Number::Call(function, argument) => self.inline_call(*function, argument),
            Number::Opaque(..) if let Some(argument) = usr_argument(number) => {
                self.charge(cost::SIMPLE_FUNCTION);
                let argument = self.real_number(argument);
                Real::unrounded(self.call(helper!(routines::usr), &[argument, self.path.top, self.path.budget])).into()
            }
            Number::Opaque(..) | Number::Error(_) => unreachable!("the step was found compilable"),
            Number::Clock => {
                self.charge(cost::PEEK);
                Numeric::Whole(self.call_free(helper!(bus::clock), &[self.path.budget], None))
            }
            Number::Status => Numeric::Whole(self.call_free(helper!(bus::status), &[], None)),
        }
    }

    /// The result of integer arithmetic, or `None` if it might not fit and the step has to be cautious.
    pub(super) fn whole_result(&mut self, operator: ir::Operator, left: Value, right: Value) -> Option<Numeric> {
        let is_safe = CELL.covers(operator.bounds(self.ir.bounds(left), self.ir.bounds(right)));
        (is_safe || !self.is_cautious()).then(|| {
            let result = self.ir.binary(operator, left, right);
            Numeric::Whole(self.narrow(result, CELL, Reason::WrongGuess))
        })
    }

    fn negate(&mut self, number: Numeric) -> Numeric {
        self.charge(cost::NEGATE);
        if let Numeric::Truth(flag) = number {
            return Numeric::Whole(flag);
        }
        let whole = self.whole_or_real(number).ok();
        whole.and_then(|whole| self.whole_result(ir::Operator::Subtract, 0.into(), whole)).unwrap_or_else(|| {
            let real = self.real(number);
            self.negate_real(real).into()
        })
    }

    fn not(&mut self, number: Numeric) -> Numeric {
        self.charge(cost::LOGIC / 2);
        if let Numeric::Truth(flag) = number {
            return Numeric::Truth(self.ir.binary(ir::Operator::Equal, flag, 0));
        }
        let word = self.floor_within(number, SIGNED_WORD);
        Numeric::Whole(self.ir.binary(ir::Operator::Subtract, -1, word))
    }

    pub(super) fn binary(&mut self, operator: Operator, left: Numeric, right: Numeric, rounds: bool) -> Numeric {
        match operator {
            Operator::And => return self.logic(ir::Operator::And, left, right),
            Operator::Or => return self.logic(ir::Operator::Or, left, right),
            _ => {}
        }
        let wholes = self.whole_or_real(left).ok().zip(self.whole_or_real(right).ok());
        let result =
            wholes.and_then(|(left, right)| self.whole_arithmetic(operator, left, right)).unwrap_or_else(|| {
                let (left, right) = (self.real(left), self.real(right));
                self.float_arithmetic(operator, left, right, rounds).into()
            });
        match (operator, right) {
            (Operator::Multiply, Numeric::Real(factor)) => {
                let low_bytes = self.ir.binary(ir::Operator::And, factor.bits, LOW_BYTES);
                let cycles = self.ir.select(low_bytes, i64::from(cost::MULTIPLY), i64::from(cost::MULTIPLY_SHORT));
                self.charge_scaling(result.word(), cycles);
            }
            (Operator::Multiply, _) => self.charge_scaling(result.word(), i64::from(cost::MULTIPLY_SHORT)),
            (Operator::Divide, _) => self.charge_scaling(result.word(), i64::from(cost::DIVIDE)),
            (Operator::Add | Operator::Subtract, _) => self.charge(cost::ADD),
            _ => {}
        }
        result
    }

    /// The interpreter takes `cycles` over a product or a quotient, but sees at once if `word` makes that zero.
    pub(super) fn charge_scaling(&mut self, word: Value, cycles: impl Into<Value>) {
        let cycles = self.ir.select(word, cycles, i64::from(cost::VANISH));
        self.charge_varying(cycles);
    }

    fn whole_arithmetic(&mut self, operator: Operator, left: Value, right: Value) -> Option<Numeric> {
        match operator {
            Operator::Add => self.whole_result(ir::Operator::Add, left, right),
            Operator::Subtract => self.whole_result(ir::Operator::Subtract, left, right),
            Operator::Multiply if SAFE_FACTOR.intersection(self.ir.bounds(right)).is_none() => None,
            Operator::Multiply if SAFE_FACTOR.covers(self.ir.bounds(right)) || !self.is_cautious() => {
                let right = self.narrow(right, SAFE_FACTOR, Reason::WrongGuess);
                self.whole_result(ir::Operator::Multiply, left, right)
            }
            _ => None,
        }
    }

    fn logic(&mut self, operator: ir::Operator, left: Numeric, right: Numeric) -> Numeric {
        self.charge(cost::LOGIC);
        if let (Numeric::Truth(left), Numeric::Truth(right)) = (left, right) {
            return Numeric::Truth(self.ir.binary(operator, left, right));
        }
        let (left, right) = (self.floor_within(left, SIGNED_WORD), self.floor_within(right, SIGNED_WORD));
        Numeric::Whole(self.ir.binary(operator, left, right))
    }

    fn compare(&mut self, relation: Relation, left: Numeric, right: Numeric) -> Numeric {
        self.charge(cost::COMPARE);
        if let (Ok(left), Ok(right)) = (self.whole_or_real(left), self.whole_or_real(right)) {
            return self.judge(relation, left, right);
        }
        let (left, right) = (self.real(left), self.real(right));
        if !right.is_rounded() {
            let order = self.call_pure(helper!(maths::compare), &[left.bits, right.bits], None);
            return self.judge(relation, 0.into(), order);
        }
        let left = self.round(left);
        let [left, right] = self.ranks([left, right]);
        self.judge(relation, left, right)
    }

    /// Whether the relation holds between two integers.
    fn judge(&mut self, relation: Relation, left: Value, right: Value) -> Numeric {
        use ir::Operator::{Equal, Less, LessOrEqual, NotEqual};
        Numeric::Truth(match (relation.less, relation.equal, relation.greater) {
            (true, false, false) => self.ir.binary(Less, left, right),
            (true, true, false) => self.ir.binary(LessOrEqual, left, right),
            (false, true, false) => self.ir.binary(Equal, left, right),
            (true, false, true) => self.ir.binary(NotEqual, left, right),
            (false, true, true) => self.ir.binary(LessOrEqual, right, left),
            (false, false, true) => self.ir.binary(Less, right, left),
            (always, ..) => i64::from(always).into(),
        })
    }
}
