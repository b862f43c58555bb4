//! The numeric functions, built in and defined.

use super::Lowering;
use super::values::{CELL, Numeric, Real};
use crate::basic::syntax::{Function, Measure, Number, Operator, ScalarId, Text};
use crate::machine::IO_SPACE;
use crate::native::cost;
use crate::native::ir::{self, Bounds, Reason, Shortcut, Unary, Value, Width};
use crate::native::runtime::{bus, garbage, helper, maths, print, strings, word};

impl Lowering<'_> {
    pub(super) fn function(&mut self, function: Function, argument: &Number) -> Numeric {
        self.charge(cost::SIMPLE_FUNCTION);
        let helper = match function {
            Function::Sqr => helper!(maths::sqr),
            Function::Log => helper!(maths::log),
            Function::Exp => helper!(maths::exp),
            Function::Sin => helper!(maths::sin),
            Function::Cos => helper!(maths::cos),
            Function::Tan => helper!(maths::tan),
            Function::Atn => helper!(maths::atn),
            Function::Int => return self.int(argument),
            Function::Sgn => return self.sign(argument),
            Function::Abs => return self.abs(argument),
            Function::Rnd => {
                let argument = self.real_number(argument);
                return Real::rounded(self.call(helper!(maths::rnd), &[argument, self.path.budget])).into();
            }
            Function::Peek => {
                self.charge(cost::PEEK);
                let address = self.address(argument);
                return Numeric::Whole(self.peek(address));
            }
            Function::Fre => {
                self.number(argument);
                return Numeric::Whole(self.call(helper!(garbage::free_bytes), &[]));
            }
            Function::Pos => {
                self.number(argument);
                return Numeric::Whole(self.call_free(helper!(print::column), &[], None));
            }
        };
        let argument = self.real_number(argument);
        Real::unrounded(self.call(helper, &[argument])).into()
    }

    pub(super) fn peek(&mut self, address: Value) -> Value {
        self.call_free(helper!(bus::peek), &[address, self.path.budget], self.unless_chip(address, Shortcut::Peek))
    }

    /// A shortcut would only be in the way for an address that is known to be a chip's.
    pub(super) fn unless_chip(&self, address: Value, shortcut: Shortcut) -> Option<Shortcut> {
        let chips = Bounds::new((*IO_SPACE.start()).into(), (*IO_SPACE.end()).into());
        (!chips.covers(self.ir.bounds(address))).then_some(shortcut)
    }

    fn int(&mut self, argument: &Number) -> Numeric {
        self.charge(cost::INT);
        let number = if let Number::Binary(Operator::Divide, left, right) = argument {
            let (left, right) = (self.number_to_round(left), self.number_to_round(right));
            self.floor_of_quotient(left, right).unwrap_or_else(|| self.binary(Operator::Divide, left, right, false))
        } else {
            self.number(argument)
        };
        match number {
            Numeric::Real(real) if self.is_cautious() => {
                Real::unrounded(self.call_pure(helper!(maths::int), &[real.bits], None)).into()
            }
            Numeric::Real(real) => Numeric::Whole(self.floor(real, CELL, Reason::WrongGuess)),
            whole => whole,
        }
    }

    /// A quotient keeps 33 bits, which is enough to tell on which side of an integer that of two integers lies.
    fn floor_of_quotient(&mut self, left: Numeric, right: Numeric) -> Option<Numeric> {
        let (left, right) = (self.whole_or_real(left).ok()?, self.whole_or_real(right).ok()?);
        self.guard(right, Reason::Interpret);
        let quotient = self.whole_result(ir::Operator::FloorDivide, left, right)?;
        self.charge_scaling(left, i64::from(cost::DIVIDE));
        Some(quotient)
    }

    fn sign(&mut self, argument: &Number) -> Numeric {
        let number = self.number(argument);
        // A float's bits have its sign.
        let word = self.whole_or_real(number).unwrap_or_else(|real| real.bits);
        Numeric::Whole(self.signum(word))
    }

    pub(super) fn signum(&mut self, word: Value) -> Value {
        let raised = self.ir.binary(ir::Operator::Max, word, -1);
        self.ir.binary(ir::Operator::Min, raised, 1)
    }

    fn abs(&mut self, argument: &Number) -> Numeric {
        let number = self.number(argument);
        match self.whole_or_real(number) {
            Ok(whole) if self.ir.bounds(whole).min > CELL.min || !self.is_cautious() => {
                let magnitude = self.ir.unary(Unary::Abs, whole);
                Numeric::Whole(self.narrow(magnitude, CELL, Reason::WrongGuess))
            }
            _ => {
                let real = self.real(number);
                self.abs_real(real).into()
            }
        }
    }

    pub(super) fn measure(&mut self, measure: Measure, text: &Text) -> Numeric {
        let text = self.text(text);
        self.charge(cost::MEASURE);
        match measure {
            Measure::Fre => {
                self.call_free(helper!(strings::length), &[text], None);
                Numeric::Whole(self.call(helper!(garbage::free_bytes), &[]))
            }
            Measure::Len => Numeric::Whole(self.call_free(helper!(strings::length), &[text], None)),
            Measure::Asc => Numeric::Whole(self.call_free(helper!(strings::first_code), &[text], None)),
            Measure::Val => Real::unrounded(self.call(helper!(strings::value), &[text])).into(),
        }
    }

    /// The interpreter puts the argument in the parameter's variable for as long as the body takes.
    pub(super) fn inline_call(&mut self, function: ScalarId, argument: &Number) -> Numeric {
        let index = self.job.layout.definition(self.job.program, function).expect("the step was found compilable");
        if self.job.layout.scalars[function].is_none() {
            let in_force = self.load(word!(cells) + function, Width::I64);
            let is_expected = self.ir.binary(ir::Operator::Equal, in_force, index as i64 + 1);
            self.guard(is_expected, Reason::Interpret);
        }
        let definition = &self.job.program.definitions[index];
        let reading = cost::read_code(self.job.program, definition.body.span.clone(), &definition.body);
        self.charge(cost::CALL + self.search_cycles(function) + reading);
        let argument = self.number_to_round(argument);
        let argument = self.rounded(argument);
        self.draft.shadows.push((definition.parameter, argument));
        let result = self.number(&definition.body);
        self.draft.shadows.pop();
        result
    }
}
