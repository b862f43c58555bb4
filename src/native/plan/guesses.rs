//! Which numbers are taken for machine integers or constants. Compiled code checks each guess, so a wrong one only costs time.

use std::collections::{BTreeMap, BTreeSet};
use std::{mem, slice};

use super::demand::SHALLOW_STACK;
use super::steady::steady_scalars;
use crate::basic::Type;
use crate::basic::syntax::{
    Action, ArrayId, Function, Measure, Number, Operator, Place, ScalarId, StepId, Tree, literal_step,
};
use crate::native::ir::{Bounds, Width};

/// A right-hand factor with more than 24 significant bits can meet the multiplication bug.
pub const SAFE_FACTOR: Bounds = Bounds::new(-(1 << 24), 1 << 24);

/// How a cell holds a variable's value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Integer,
    WholeReal,
    Real,
}

impl Format {
    pub fn of(of: Type, is_float: bool) -> Option<Self> {
        match of {
            Type::Integer => Some(Self::Integer),
            Type::Real => Some(if is_float { Self::Real } else { Self::WholeReal }),
            Type::Text | Type::Function => None,
        }
    }

    pub fn width(self) -> Width {
        match self {
            Self::Integer => Width::I16,
            Self::WholeReal => Width::I32,
            Self::Real => Width::I64,
        }
    }
}

/// The variables whose format or value some code takes for granted.
#[derive(Clone, Default)]
pub struct Reliance {
    pub scalars: BTreeSet<ScalarId>,
    pub arrays: BTreeSet<ArrayId>,
    /// With what their cells hold.
    pub constants: BTreeMap<ScalarId, i64>,
}

impl Reliance {
    pub fn survives(&self, before: &Guesses, after: &Guesses) -> bool {
        self.scalars.iter().all(|&id| before.float_scalars[id] == after.float_scalars[id])
            && self.arrays.iter().all(|&id| before.float_arrays[id] == after.float_arrays[id])
    }
}

/// Every guess starts at "integer" and can only move to "float", so recompiling comes to an end.
#[derive(Clone, PartialEq, Eq)]
pub struct Guesses {
    /// For a function, whether its result is a float.
    pub float_scalars: Vec<bool>,
    pub float_arrays: Vec<bool>,
    /// Steps whose integer arithmetic has gone wrong, and which now use it only where it cannot. For a NEXT, that it
    /// has met another loop than the text suggests.
    pub cautious_steps: Vec<bool>,
    /// Steps at which the open loops, or their counters, have been other than the text suggests.
    pub irregular_steps: Vec<bool>,
    /// Scalars that are taken for constants once they exist.
    pub steady_scalars: Vec<bool>,
    /// The jumps whose line number the program has changed.
    pub rewritten_jumps: BTreeSet<StepId>,
    pub lowest_stack_pointer: u8,
    /// The program keeps clearing its variables. CLR and RUN are then compiled, and no code takes a variable for granted.
    pub restarts: bool,
}

impl Guesses {
    pub fn new(program: &Tree) -> Self {
        let mut guesses = Self {
            float_scalars: vec![false; program.scalars.len()],
            float_arrays: vec![false; program.arrays.len()],
            cautious_steps: vec![false; program.steps.len()],
            irregular_steps: vec![false; program.steps.len()],
            steady_scalars: steady_scalars(program),
            rewritten_jumps: BTreeSet::new(),
            lowest_stack_pointer: SHALLOW_STACK,
            restarts: program.scalars.is_empty() && program.arrays.is_empty(),
        };
        guesses.infer(program);
        guesses
    }

    /// The 6502 has left a float in this scalar. Any of its assignments may have, and finding which would cost a compile.
    pub fn note_float(&mut self, program: &Tree, scalar: ScalarId) {
        self.float_scalars[scalar] = true;
        for (step, is_cautious) in program.steps.iter().zip(&mut self.cautious_steps) {
            *is_cautious |= matches!(step.action, Action::Assign(Place::Scalar(target), _) if target == scalar);
        }
    }

    /// Follows floats through every assignment.
    pub fn infer(&mut self, program: &Tree) {
        let mut changed = true;
        while changed {
            changed = false;
            for definition in &program.definitions {
                if self.is_float(&definition.body) {
                    changed |= !mem::replace(&mut self.float_scalars[definition.function], true);
                }
            }
            for step in 0..program.steps.len() {
                changed |= self.follow_float(program, step);
            }
        }
    }

    /// Marks as floats the variables to which this step probably gives one. Returns whether any guess has changed.
    fn follow_float(&mut self, program: &Tree, step: StepId) -> bool {
        let cautious = self.cautious_steps[step];
        let is_float = |number: &Number| cautious || self.is_float(number);
        let places = match &program.steps[step].action {
            Action::Assign(place, value) if is_float(value) => slice::from_ref(place),
            Action::Read(place) if cautious => slice::from_ref(place),
            Action::Input { places, .. } if cautious => places,
            // A step of zero ends the loop on equality, which integer loops do not test for.
            Action::For { counter, start, step, .. }
                if is_float(start)
                    || step.as_deref().is_some_and(is_float)
                    || literal_step(step.as_deref()) == Some(0) =>
            {
                &[Place::Scalar(*counter)]
            }
            _ => &[],
        };
        let mut is_news = false;
        for place in places.iter().filter(|place| program.type_of(place) == Type::Real) {
            let guess = match *place {
                Place::Scalar(id) => &mut self.float_scalars[id],
                Place::Element(id, _) => &mut self.float_arrays[id],
            };
            is_news |= !mem::replace(guess, true);
        }
        is_news
    }

    fn is_float(&self, number: &Number) -> bool {
        use Function::*;
        match number {
            Number::Constant(value) => value.exact_integer().is_none(),
            Number::Variable(Place::Scalar(scalar)) => self.float_scalars[*scalar],
            Number::Variable(Place::Element(array, _)) => self.float_arrays[*array],
            Number::Group(inner) | Number::Negate(inner) | Number::Function(Abs, inner) => self.is_float(inner),
            Number::Binary(Operator::And | Operator::Or, ..) => false,
            Number::Binary(Operator::Divide | Operator::Power, ..) | Number::Measure(Measure::Val, _) => true,
            Number::Binary(Operator::Multiply, _, right)
                if let Some(factor) = right.literal_integer()
                    && !SAFE_FACTOR.covers(Bounds::exactly(factor.into())) =>
            {
                true
            }
            Number::Binary(_, left, right) => self.is_float(left) || self.is_float(right),
            Number::Function(function, _) => matches!(function, Sqr | Rnd | Log | Exp | Cos | Sin | Tan | Atn),
            Number::Call(function, argument) => self.float_scalars[*function] || self.is_float(argument),
            Number::Measure(Measure::Fre | Measure::Len | Measure::Asc, _)
            | Number::Not(_)
            | Number::Compare(..)
            | Number::CompareText(..)
            | Number::Clock
            | Number::Opaque(..)
            | Number::Error(_)
            | Number::Status => false,
        }
    }
}
