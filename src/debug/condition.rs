//! Working out a condition from the journal's memory, without the 6502. That only tells which parts of the past to
//! replay: the interpreter still decides where a run stops.

use std::cell::Cell;
use std::cmp::Ordering;

use super::estimate::Estimate;
use super::journal::Journal;
use crate::basic::float::{self, Accumulator, Float, Random};
use crate::basic::memory::{Variable, Variables, bytes_at, read_clock, read_float};
use crate::basic::syntax::{
    Action, Expression, Function, Measure, Node, Number, Operator, Place, Relation, ScalarId, Text, Tree,
};
use crate::basic::{Name, Value, token};
use crate::firmware::ram;
use crate::machine::Memory;

/// BASIC's stack holds fewer calls of functions.
const DEEPEST_CALL: usize = 16;
/// The highest subscript of an array that has no DIM.
const DEFAULT_BOUND: u16 = 10;

/// A breakpoint's or a watch's condition, parsed as that of an IF.
pub struct Condition(Tree);

impl Condition {
    /// `None` if it is not BASIC.
    pub fn of(tokens: &[u8]) -> Option<Self> {
        let tree = Tree::of_statements(&[&[token::IF], tokens, &[token::THEN]].concat());
        tree.steps.iter().all(|step| step.fault.is_none()).then_some(Self(tree))
    }

    /// `None` if it fails, or depends on more than the journal keeps.
    pub fn verdict(&self, past: &mut Past, memory: &Memory) -> Option<bool> {
        past.variables.get_or_insert_with(|| Variables::in_memory(memory));
        let random = Cell::new(Random { seed: read_float(memory, ram::RND_SEED) });
        let scene = Scene { tree: &self.0, past, memory, parameters: &[], random: &random };
        match &self.0.steps[0].action {
            Action::If(Expression::Number(number)) => Some(!scene.number(number)?.is_zero()),
            Action::If(Expression::Text(text)) => Some(!scene.text(text)?.is_empty()),
            _ => None,
        }
    }
}

/// What lasts from one moment of the journal to the next.
pub struct Past<'a> {
    journal: &'a Journal,
    program: &'a Tree,
    /// Where the tables of variables lay when they were last read.
    layout: [u8; 6],
    variables: Option<Variables>,
}

impl<'a> Past<'a> {
    pub fn new(journal: &'a Journal, program: &'a Tree) -> Self {
        Self { journal, program, layout: [0; _], variables: None }
    }

    /// Call at every entry, since other variables may come to lie where those of a later moment did.
    pub fn keep_up_with(&mut self, memory: &Memory) {
        let layout = bytes_at(memory, ram::VARIABLES_START);
        if std::mem::replace(&mut self.layout, layout) != layout {
            self.variables = None;
        }
    }
}

#[derive(Clone, Copy)]
struct Scene<'a> {
    tree: &'a Tree,
    past: &'a Past<'a>,
    memory: &'a Memory,
    /// Of the functions that are being called, the innermost last.
    parameters: &'a [(Name, Float)],
    /// Each RND in the condition moves it on.
    random: &'a Cell<Random>,
}

impl Scene<'_> {
    /// An hour may have millions of moments to try, so the commonest parts take no call.
    #[inline(always)]
    fn number(&self, number: &Number) -> Option<Accumulator> {
        match number {
            Number::Constant(value) => Some(*value),
            &Number::Variable(Place::Scalar(scalar)) => self.number_in(self.tree.scalars[scalar]),
            Number::Compare(relation, left, right) => self.order(left, right).map(|order| truth(*relation, order)),
            _ => self.other_number(number),
        }
    }

    #[inline(never)]
    fn other_number(&self, number: &Number) -> Option<Accumulator> {
        Some(match number {
            Number::Variable(place) if let Value::Number(number) = self.value(place)? => number,
            Number::Group(inner) => self.number(inner)?,
            Number::Negate(inner) => self.number(inner)?.negated(),
            Number::Not(inner) => whole(!self.number(inner)?.to_signed_word().ok()?),
            Number::Binary(operator, left, right) => match (operator, self.number(left), self.number(right)) {
                (_, Some(left), Some(right)) => operator.apply(left, right).ok()?,
                (Operator::And, left, right) => left.or(right).filter(|known| known.is_zero())?,
                _ => return None,
            },
            Number::CompareText(relation, left, right) => truth(*relation, self.text(left)?.cmp(&self.text(right)?)),
            Number::Function(function, argument) => self.function(*function, self.number(argument)?)?,
            Number::Measure(Measure::Len, text) => whole(self.text(text)?.len() as u8),
            Number::Measure(Measure::Asc, text) => whole(*self.text(text)?.first()?),
            Number::Measure(Measure::Val, text) => float::parse(&self.text(text)?).ok()?.0,
            Number::Call(function, argument) => self.call(*function, self.number(argument)?.round().ok()?)?,
            Number::Clock => Float::from_u32(read_clock(self.memory)).load(),
            _ => return None,
        })
    }

    #[inline(never)]
    fn order(&self, left: &Number, right: &Number) -> Option<Ordering> {
        let random = self.random.get();
        self.estimate(left).order(self.estimate(right)).or_else(|| {
            self.random.set(random);
            let left = self.number(left)?.round().ok()?;
            Some(self.number(right)?.compare(left).reverse())
        })
    }

    #[inline(always)]
    fn estimate(&self, number: &Number) -> Estimate {
        match number {
            Number::Group(_) | Number::Binary(..) | Number::Function(..) => self.other_estimate(number),
            _ => self.number(number).map_or(Estimate::UNKNOWN, Estimate::exactly),
        }
    }

    fn other_estimate(&self, number: &Number) -> Estimate {
        use Function::{Atn, Cos, Exp, Int, Log, Sin, Sqr};
        match number {
            Number::Group(inner) => self.estimate(inner),
            Number::Binary(operator, left, right) if !matches!(operator, Operator::And | Operator::Or) => {
                self.estimate(left).combined(*operator, self.estimate(right))
            }
            Number::Function(Int, inner) => self.estimate(inner).int(),
            Number::Function(function @ (Sqr | Exp | Log | Atn | Sin | Cos), argument) => {
                self.number(argument).map_or(Estimate::UNKNOWN, |argument| Estimate::of_function(*function, argument))
            }
            _ => self.other_number(number).map_or(Estimate::UNKNOWN, Estimate::exactly),
        }
    }

    fn function(&self, function: Function, argument: Accumulator) -> Option<Accumulator> {
        let result = match function {
            Function::Sgn => Ok(whole(argument.signum())),
            Function::Int => Ok(argument.int()),
            Function::Abs => Ok(argument.abs()),
            Function::Sqr => argument.sqr(),
            Function::Log => argument.log(),
            Function::Exp => argument.exp(),
            Function::Cos => argument.cos(),
            Function::Sin => argument.sin(),
            Function::Tan => argument.tan(),
            Function::Atn => argument.atn(),
            Function::Pos => Ok(whole(self.memory[ram::CURSOR_COLUMN])),
            Function::Peek => {
                Ok(whole(self.memory[argument.to_address().ok().filter(|&at| self.past.journal.keeps(at))?]))
            }
            Function::Rnd if !argument.is_zero() => {
                let mut random = self.random.get();
                let next = random.rnd(argument, |_| 0);
                self.random.set(random);
                next.map(Float::load)
            }
            Function::Rnd | Function::Fre => return None,
        };
        result.ok()
    }

    fn call(&self, function: ScalarId, argument: Float) -> Option<Accumulator> {
        let (program, (body, _)) =
            (self.past.program, self.scalar(self.tree.scalars[function])??.definition(self.memory));
        let definition =
            program.definitions.iter().find(|it| it.body.span.start == body.into() && it.fault.is_none())?;
        let parameters = &[self.parameters, &[(program.scalars[definition.parameter], argument)]].concat();
        (parameters.len() < DEEPEST_CALL)
            .then(|| Scene { tree: program, parameters, ..*self }.number(&definition.body))?
    }

    fn text(&self, text: &Text) -> Option<Vec<u8>> {
        let byte = |number: &Node<Number>| self.number(number)?.to_byte().ok().map(usize::from);
        let text = match text {
            Text::Literal(span) => self.tree.text(span.clone()).to_vec(),
            Text::Variable(place) if let Value::Text(text) = self.value(place)? => text,
            Text::Group(inner) => self.text(inner)?,
            Text::Join(left, right) => [self.text(left)?, self.text(right)?].concat(),
            Text::Chr(code) => vec![byte(code)? as u8],
            Text::Str(number) => self.number(number)?.format().ok()?.to_vec(),
            Text::Left(source, count) => self.text(source)?.into_iter().take(byte(count)?).collect(),
            Text::Right(source, count) => {
                let mut text = self.text(source)?;
                text.split_off(text.len().saturating_sub(byte(count)?))
            }
            Text::Mid(source, start, count) => {
                let rest = self.text(source)?.into_iter().skip(byte(start)?.checked_sub(1)?);
                rest.take(count.as_ref().map_or(Some(usize::MAX), byte)?).collect()
            }
            Text::Variable(_) | Text::Clock | Text::Error(_) => return None,
        };
        (text.len() <= u8::MAX.into()).then_some(text)
    }

    #[inline(always)]
    fn number_in(&self, name: Name) -> Option<Accumulator> {
        if let Some((_, argument)) = self.parameters.iter().rfind(|(parameter, _)| *parameter == name) {
            return Some(argument.load());
        }
        Some(self.scalar(name)?.map_or(Accumulator::ZERO, |scalar| scalar.number(0, self.memory)))
    }

    fn value(&self, place: &Place) -> Option<Value> {
        let name = self.tree.name_of(place);
        let Place::Element(_, subscripts) = place else {
            return Some(self.scalar(name)?.map_or_else(|| Value::unset(name.of()), |it| it.element(0, self.memory)));
        };
        let subscript = |number: &Node<Number>| u16::try_from(self.number(number)?.to_signed_word().ok()?).ok();
        let subscripts: Vec<u16> = subscripts.iter().map(subscript).collect::<Option<_>>()?;
        // BASIC would make an array that does not exist yet.
        let Some(array) = self.variables()?.arrays.iter().find(|array| array.name == name) else {
            return subscripts.iter().all(|&subscript| subscript <= DEFAULT_BOUND).then(|| Value::unset(name.of()));
        };
        Some(array.element(array.index_of(&subscripts)?, self.memory))
    }

    /// The inner `None` is for one that does not exist.
    #[inline]
    fn scalar(&self, name: Name) -> Option<Option<&Variable>> {
        Some(self.variables()?.scalars.iter().find(|scalar| scalar.name == name))
    }

    fn variables(&self) -> Option<&Variables> {
        self.past.variables.as_ref().filter(|variables| variables.are_all)
    }
}

fn whole(value: impl Into<i32>) -> Accumulator {
    Float::from_i32(value.into()).load()
}

fn truth(Relation { less, equal, greater }: Relation, order: Ordering) -> Accumulator {
    whole(-i32::from([less, equal, greater][(order as i8 + 1) as usize]))
}
