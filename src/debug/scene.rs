//! Working out an expression from recorded bytes and variables.

use std::cell::Cell;
use std::cmp::Ordering;

use super::estimate::Estimate;
use super::journal::Record;
use super::known::{Known, lasting_bits};
use super::values::Values;
use crate::basic::float::{self, Accumulator, Float, Random};
use crate::basic::memory::{Variable, Variables, bytes_at, clock_digits};
use crate::basic::syntax::{
    Action, Expression, Function, Measure, Node, Number, Operator, Place, Relation, ScalarId, Text, Tree,
};
use crate::basic::{Name, Value};
use crate::firmware::ram;
use crate::machine::{Machine, Memory};

/// BASIC's stack holds fewer calls of functions.
const DEEPEST_CALL: usize = 16;
/// The highest subscript of an array that has no DIM.
const DEFAULT_BOUND: u16 = 10;

/// What there is to go by, besides single bytes.
#[derive(Clone, Copy)]
pub enum Evidence<'a> {
    Bytes,
    /// The bytes of the machine are within these, whatever value has been chosen for each.
    Values(&'a Values, &'a Machine),
    Variables(&'a Past<'a>, &'a Record<'a>),
}

/// Of the IF that is all of `tree`. `None` if it fails, or depends on what is not known.
pub fn verdict(tree: &Tree, evidence: Evidence, peek: &dyn Fn(u16) -> Known) -> Option<bool> {
    let scene =
        Scene { tree, evidence, peek, parameters: &[], random: &Cell::new(None), has_used_room: &Cell::new(false) };
    match &tree.steps[0].action {
        Action::If(Expression::Number(number)) => Some(!scene.number(number)?.is_zero()),
        Action::If(Expression::Text(text)) => Some(!scene.text(text)?.is_empty()),
        _ => None,
    }
}

/// What lasts from one moment of the journal to the next.
pub struct Past<'a> {
    program: &'a Tree,
    /// Where the tables of variables lay when they were last read.
    layout: [u8; 6],
    variables: Option<Variables>,
}

impl<'a> Past<'a> {
    pub fn new(program: &'a Tree) -> Self {
        Self { program, layout: [0; _], variables: None }
    }

    /// Call at every entry, since other variables may come to lie where those of a later moment did.
    pub fn keep_up_with(&mut self, memory: &Memory) {
        let layout = bytes_at(memory, ram::VARIABLES_START);
        if std::mem::replace(&mut self.layout, layout) != layout {
            self.variables = None;
        }
    }

    pub fn read_tables(&mut self, memory: &Memory) {
        self.variables.get_or_insert_with(|| Variables::in_memory(memory));
    }
}

#[derive(Clone, Copy)]
struct Scene<'a> {
    tree: &'a Tree,
    evidence: Evidence<'a>,
    peek: &'a dyn Fn(u16) -> Known,
    /// Of the functions that are being called, the innermost last.
    parameters: &'a [(Name, Float)],
    /// As the last RND in the condition has left it.
    random: &'a Cell<Option<Random>>,
    /// The condition has made a string or an array, which FRE would count.
    has_used_room: &'a Cell<bool>,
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
            Number::Status if self.byte(ram::CURRENT_DEVICE)? != ram::RS232_DEVICE => {
                whole(self.byte(ram::IO_STATUS)? as i8)
            }
            _ => return None,
        })
    }

    /// An operand of AND, and which of its bits are in doubt.
    fn bits(&self, number: &Number) -> [i16; 2] {
        let bits = match number {
            Number::Function(Function::Peek, address) => self.number(address).and_then(|address| {
                let Known { value, bits } = (self.peek)(address.to_address().ok()?);
                Some([value, !bits].map(i16::from))
            }),
            _ => self.number(number).and_then(|number| Some([number.to_signed_word().ok()?, 0])),
        };
        bits.unwrap_or([0, !0])
    }

    fn byte(&self, address: u16) -> Option<u8> {
        Some((self.peek)(address)).filter(|known| known.bits == u8::MAX).map(|known| known.value)
    }

    /// The first byte is the highest.
    fn bytes(&self, start: u16, count: u16) -> Option<u64> {
        (start..start + count).try_fold(0, |higher, address| Some(higher << 8 | u64::from(self.byte(address)?)))
    }

    fn clock(&self) -> Option<u32> {
        self.bytes(ram::JIFFY_CLOCK, 3).map(|jiffies| jiffies as u32)
    }

    /// What is left once the garbage has been collected.
    fn free_bytes(&self) -> Option<Accumulator> {
        let (variables, memory) = self.variables().filter(|_| !self.has_used_room.get())?;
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
            Number::Function(Function::Peek, address) if let Evidence::Values(values, machine) = self.evidence => {
                let address = self.number(address).and_then(|address| address.to_address().ok());
                let address = address.filter(|&address| lasting_bits(machine, address) == u8::MAX);
                address.map_or(Estimate::UNKNOWN, |address| Estimate::within(values.at(address)))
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
            Function::Pos => Ok(whole(self.byte(ram::CURSOR_COLUMN)?)),
            Function::Peek => Ok(whole(self.byte(argument.to_address().ok()?)?)),
            Function::Fre => Ok(self.free_bytes()?),
            Function::Rnd if !argument.is_zero() => {
                let stored = || Some(Random { seed: Float::from_packed(self.bytes(ram::RND_SEED, 5)?) });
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
        let (&Past { program, .. }, &Record { memory, .. }) = self.past()?;
        let (body, _) = self.scalar(self.tree.scalars[function])??.definition(memory);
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
                if self.past()?.1.has_bulk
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
        let (_, &Record { memory, .. }) = self.past()?;
        Some(self.scalar(name)?.map_or(Accumulator::ZERO, |scalar| scalar.number(0, memory)))
    }

    fn value(&self, place: &Place) -> Option<Value> {
        let (name, (variables, memory)) = (self.tree.name_of(place), self.variables()?);
        let Place::Element(_, subscripts) = place else {
            return Some(self.scalar(name)?.map_or_else(|| Value::unset(name.of()), |it| it.element(0, memory)));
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

    /// The inner `None` is for one that does not exist.
    #[inline]
    fn scalar(&self, name: Name) -> Option<Option<&Variable>> {
        Some(self.variables()?.0.scalars.iter().find(|scalar| scalar.name == name))
    }

    #[inline]
    fn past(&self) -> Option<(&Past<'_>, &Record<'_>)> {
        if let Evidence::Variables(past, record) = self.evidence { Some((past, record)) } else { None }
    }

    #[inline]
    fn variables(&self) -> Option<(&Variables, &Memory)> {
        let (past, &Record { memory, .. }) = self.past()?;
        Some((past.variables.as_ref().filter(|variables| variables.are_all)?, memory))
    }
}

fn whole(value: impl Into<i32>) -> Accumulator {
    Float::from_i32(value.into()).load()
}

fn truth(Relation { less, equal, greater }: Relation, order: Ordering) -> Accumulator {
    whole(-i32::from([less, equal, greater][(order as i8 + 1) as usize]))
}
