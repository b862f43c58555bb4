//! Working out an expression from recorded bytes and variables.

use std::cell::Cell;
use std::cmp::Ordering;

use super::estimate::Estimate;
use super::evidence::{Evidence, Tables};
use super::journal::Record;
use super::known::Known;
use crate::basic::float::{self, Accumulator, Float, Random};
use crate::basic::memory::{Variable, clock_digits};
use crate::basic::syntax::{
    Action, Expression, Function, Measure, Node, Number, Operator, Part, Place, Relation, ScalarId, Text, Tree,
};
use crate::basic::{Name, Value};
use crate::firmware::ram;

/// BASIC's stack holds fewer calls of functions.
const DEEPEST_CALL: usize = 16;
/// The highest subscript of an array that has no DIM.
const DEFAULT_BOUND: u16 = 10;

/// Whether working it out may move or make strings or arrays.
pub fn may_rearrange(part: Part) -> bool {
    use Number::{Call, Function as Of, Measure as Size, Variable};
    part.text().is_some_and(|text| !matches!(text, Text::Variable(Place::Scalar(_)) | Text::Literal(_)))
        || matches!(
            part.number(),
            Some(Of(Function::Fre, _) | Size(Measure::Fre, _) | Call(..) | Variable(Place::Element(..)))
        )
}

/// Of the IF that is all of `tree`. `None` if it fails, or depends on what is not known.
pub fn verdict(tree: &Tree, rearranges: bool, evidence: &impl Evidence) -> Option<bool> {
    let scene = Scene {
        tree,
        rearranges,
        evidence,
        parameters: &[],
        random: &Cell::new(None),
        has_used_room: &Cell::new(false),
    };
    match &tree.steps[0].action {
        Action::If(Expression::Number(number)) => Some(!scene.number(number)?.is_zero()),
        Action::If(Expression::Text(text)) => Some(!scene.text(text)?.is_empty()),
        _ => None,
    }
}

struct Scene<'a, E> {
    tree: &'a Tree,
    /// See [`may_rearrange`].
    rearranges: bool,
    evidence: &'a E,
    /// Of the functions that are being called, the innermost last.
    parameters: &'a [(Name, Float)],
    /// As the last RND in the condition has left it.
    random: &'a Cell<Option<Random>>,
    /// The condition has made a string or an array, which FRE would count.
    has_used_room: &'a Cell<bool>,
}

impl<E: Evidence> Scene<'_, E> {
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
            Number::Binary(Operator::And, left, right) => {
                let ([left, left_doubt], [right, right_doubt]) = (self.bits(left), self.bits(right));
                let doubt = (left | left_doubt) & (right | right_doubt) & (left_doubt | right_doubt);
                (doubt == 0).then(|| whole(left & right))?
            }
            Number::Binary(operator, left, right) => operator.apply(self.number(left)?, self.number(right)?).ok()?,
            Number::CompareText(relation, left, right) => truth(*relation, self.text(left)?.cmp(&self.text(right)?)),
            Number::Function(function, argument) => self.function(*function, self.number(argument)?)?,
            Number::Measure(Measure::Len, text) => whole(self.text(text)?.len() as u8),
            Number::Measure(Measure::Asc, text) => whole(*self.text(text)?.first()?),
            Number::Measure(Measure::Val, text) => float::parse(&self.text(text)?).ok()?.0,
            Number::Call(function, argument) => self.call(*function, self.number(argument)?.round().ok()?)?,
            Number::Measure(Measure::Fre, text) => self.text(text).and(self.free_bytes())?,
            Number::Clock => Float::from_u32(self.clock()?).load(),
            Number::Status if self.evidence.byte(ram::CURRENT_DEVICE)? != ram::RS232_DEVICE => {
                whole(self.evidence.byte(ram::IO_STATUS)? as i8)
            }
            _ => return None,
        })
    }

    /// An operand of AND, and which of its bits are in doubt.
    fn bits(&self, number: &Number) -> [i16; 2] {
        let bits = match number {
            Number::Function(Function::Peek, address) => self.number(address).and_then(|address| {
                let Known { value, bits } = self.evidence.peek(self.address(address)?);
                Some([value, !bits].map(i16::from))
            }),
            _ => self.number(number).and_then(|number| Some([number.to_signed_word().ok()?, 0])),
        };
        bits.unwrap_or([0, !0])
    }

    /// For a PEEK, unless the condition itself may have changed the byte.
    fn address(&self, argument: Accumulator) -> Option<u16> {
        let (address, word) = (argument.to_address().ok()?, |at| self.evidence.bytes(at).map(u16::from_le_bytes));
        let is_disturbed = self.rearranges
            && ((ram::ARRAYS_END..ram::BASIC_TOP).contains(&address)
                || (word(ram::VARIABLES_START)?..word(ram::BASIC_TOP)?).contains(&address));
        (!is_disturbed).then_some(address)
    }

    fn clock(&self) -> Option<u32> {
        self.evidence.bytes(ram::JIFFY_CLOCK).map(|[high, middle, low]| u32::from_be_bytes([0, high, middle, low]))
    }

    /// What is left once the garbage has been collected.
    fn free_bytes(&self) -> Option<Accumulator> {
        let Tables { variables, record: Record { memory, .. }, .. } =
            self.evidence.tables().filter(|_| !self.has_used_room.get())?;
        let heap = memory.word(ram::ARRAYS_END)..memory.word(ram::BASIC_TOP);
        let in_heap = variables.iter().flat_map(Variable::descriptors).filter(|at| heap.contains(&memory.word(at + 1)));
        let used: usize = in_heap.map(|descriptor| usize::from(memory[descriptor])).sum();
        i16::try_from(heap.len().checked_sub(used)?).ok().map(whole)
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
            &Number::Variable(Place::Scalar(scalar))
                if let Some(estimate) = self.evidence.estimate_scalar(self.tree.scalars[scalar]) =>
            {
                estimate
            }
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
            Number::Function(Function::Peek, address)
                if let Some(estimate) = self.evidence.estimate_byte(|| self.address(self.number(address)?)) =>
            {
                estimate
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
            Function::Pos => Ok(whole(self.evidence.byte(ram::CURSOR_COLUMN)?)),
            Function::Peek => Ok(whole(self.evidence.byte(self.address(argument)?)?)),
            Function::Fre => Ok(self.free_bytes()?),
            Function::Rnd if !argument.is_zero() => {
                let stored = || Some(Random { seed: Float::from_bytes(self.evidence.bytes(ram::RND_SEED)?) });
                let mut random = self.random.get().or_else(stored)?;
                let next = random.rnd(argument, |_| 0);
                self.random.set(Some(random));
                next.map(Float::load)
            }
            Function::Rnd => return None,
        };
        result.ok()
    }

    fn call(&self, function: ScalarId, argument: Float) -> Option<Accumulator> {
        let Tables { program, record, .. } = self.evidence.tables()?;
        let (body, _) = self.entry(self.tree.scalars[function])??.definition(record.memory);
        let definition =
            program.definitions.iter().find(|it| it.body.span.start == body.into() && it.fault.is_none())?;
        let parameters = &[self.parameters, &[(program.scalars[definition.parameter], argument)]].concat();
        (parameters.len() < DEEPEST_CALL)
            .then(|| Scene { tree: program, parameters, ..*self }.number(&definition.body))?
    }

    fn text(&self, text: &Text) -> Option<Vec<u8>> {
        let byte = |number: &Node<Number>| self.number(number)?.to_byte().ok().map(usize::from);
        self.has_used_room.update(|has| has || !matches!(text, Text::Variable(_) | Text::Literal(_)));
        let text = match text {
            Text::Literal(span) => self.tree.text(span.clone()).to_vec(),
            Text::Variable(place)
                if self.evidence.tables()?.record.has_bulk
                    && let Value::Text(text) = self.value(place)? =>
            {
                text
            }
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
            Text::Clock => clock_digits(self.clock()?).to_vec(),
            Text::Variable(_) | Text::Error(_) => return None,
        };
        (text.len() <= u8::MAX.into()).then_some(text)
    }

    #[inline(always)]
    fn number_in(&self, name: Name) -> Option<Accumulator> {
        if let Some((_, argument)) = self.parameters.iter().rfind(|(parameter, _)| *parameter == name) {
            return Some(argument.load());
        }
        self.evidence.scalar(name)
    }

    fn value(&self, place: &Place) -> Option<Value> {
        let Tables { variables, record: Record { memory, .. }, .. } = self.evidence.tables()?;
        let name = self.tree.name_of(place);
        let Place::Element(_, subscripts) = place else {
            return Some(self.entry(name)?.map_or_else(|| Value::unset(name.of()), |it| it.element(0, memory)));
        };
        let subscript = |number: &Node<Number>| u16::try_from(self.number(number)?.to_signed_word().ok()?).ok();
        let subscripts: Vec<u16> = subscripts.iter().map(subscript).collect::<Option<_>>()?;
        // BASIC would make an array that does not exist yet.
        let Some(array) = variables.arrays.iter().find(|array| array.name == name) else {
            self.has_used_room.set(true);
            return subscripts.iter().all(|&subscript| subscript <= DEFAULT_BOUND).then(|| Value::unset(name.of()));
        };
        Some(array.element(array.index_of(&subscripts)?, memory))
    }

    /// Of a scalar. The inner `None` is for one that does not exist.
    fn entry(&self, name: Name) -> Option<Option<&Variable>> {
        Some(self.evidence.tables()?.variables.scalars.iter().find(|scalar| scalar.name == name))
    }
}

fn whole(value: impl Into<i32>) -> Accumulator {
    Float::from_i32(value.into()).load()
}

fn truth(Relation { less, equal, greater }: Relation, order: Ordering) -> Accumulator {
    whole(-i32::from([less, equal, greater][(order as i8 + 1) as usize]))
}
