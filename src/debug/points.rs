//! Breakpoints and watches.

use std::ops::Range;
use std::sync::Arc;

use super::condition::Condition;
use super::variables::element_name;
use super::{Debugger, Error, Statement};
use crate::basic::float::Float;
use crate::basic::memory::{Variable, Variables};
use crate::basic::{Name, Type, Value};
use crate::machine::{Machine, Memory};
use crate::session::Session;
use crate::text::printable;

/// Counted from 1, and never used twice.
pub type PointId = usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// Stops before it.
    Statement(Statement),
    /// Stops before the instruction there.
    Code(u16),
    /// This and the rest are watches, which stop once the value has changed.
    Byte(u16),
    Scalar(Name),
    Element(Name, Vec<u16>),
    Array(Name),
}

#[derive(Clone, Debug)]
pub struct Point {
    pub id: PointId,
    pub target: Target,
    /// As the user would write it.
    pub name: String,
    pub condition: Option<Arc<Condition>>,
    /// For a breakpoint: the moment from which every meeting with it is known, and the moments of those meetings.
    pub(super) met_since: (u64, Vec<u64>),
    /// What a watch last saw.
    pub(super) seen: Vec<Value>,
}

impl Target {
    pub fn is_watch(&self) -> bool {
        !matches!(self, Self::Statement(_) | Self::Code(_))
    }

    /// The values that a watch is on. A variable that does not exist yet has none.
    pub(super) fn read(&self, machine: &Machine) -> Vec<Value> {
        if let Self::Byte(address) = *self {
            // Colour RAM has four bits, and the other four are noise.
            let mask = if (0x9400..0x9800).contains(&address) { 0x0F } else { 0xFF };
            return vec![Value::Number(Float::from_i32((machine.peek(address) & mask).into()).load())];
        }
        let Some((variable, indices)) = self.find(machine.memory()) else { return Vec::new() };
        indices.map(|index| variable.element(index, machine.memory())).collect()
    }

    /// The variable, and which of its elements.
    pub(super) fn find(&self, memory: &Memory) -> Option<(Variable, Range<usize>)> {
        let (name, is_array) = self.variable()?;
        let Variables { scalars, arrays, .. } = Variables::in_memory(memory);
        let variable = if is_array { arrays } else { scalars }.into_iter().find(|variable| variable.name == name)?;
        let indices = match self {
            Self::Element(_, subscripts) => variable.index_of(subscripts).map(|index| index..index + 1)?,
            _ => 0..variable.element_count(),
        };
        Some((variable, indices))
    }

    fn variable(&self) -> Option<(Name, bool)> {
        match *self {
            Self::Scalar(name) => Some((name, false)),
            Self::Element(name, _) | Self::Array(name) => Some((name, true)),
            _ => None,
        }
    }
}

impl Point {
    /// Looks at a watch again. Returns what has changed, its old value and its new one.
    pub(super) fn look(&mut self, machine: &Machine) -> Option<(String, Value, Value)> {
        let old = std::mem::replace(&mut self.seen, self.target.read(machine));
        let unset = || Value::unset(self.target.variable().map_or(Type::Real, |(name, _)| name.of()));
        let pair = |index: usize| [&old, &self.seen].map(|values| values.get(index).cloned().unwrap_or_else(unset));
        let index = (0..old.len().max(self.seen.len()))
            .filter(|_| old != self.seen)
            .find(|&index| pair(index)[0] != pair(index)[1])?;
        let what = match (&self.target, self.target.find(machine.memory())) {
            (Target::Array(_), Some((array, _))) => {
                element_name(self.name.trim_end_matches("()"), &array.subscripts_of(index))
            }
            _ => self.name.clone(),
        };
        let [old, new] = pair(index);
        Some((what, old, new))
    }
}

impl Debugger {
    pub fn add_point(&self, session: &Session, target: Target, condition: Option<&str>) -> Result<Point, Error> {
        let condition =
            condition.map(|text| Condition::new(printable(text), self.tokens(text)?).map(Arc::new)).transpose()?;
        let target = if let Target::Code(address) = target {
            Target::Code(session.machine().forwarded(address))
        } else {
            target
        };
        let mut lookout = self.lookout();
        lookout.last_id += 1;
        let point = Point { id: lookout.last_id, condition, ..self.point_on(session, target) };
        let met_since = (lookout.present().max(session.now()), Vec::new());
        lookout.points.push(Point { met_since, ..point.clone() });
        Ok(point)
    }

    pub fn remove_point(&self, id: PointId) -> Result<(), Error> {
        let points = &mut self.lookout().points;
        points.remove(points.iter().position(|point| point.id == id).ok_or(Error::NoPoint(id))?);
        Ok(())
    }

    pub fn points(&self) -> Vec<Point> {
        self.lookout().points.clone()
    }

    pub(super) fn point_on(&self, session: &Session, target: Target) -> Point {
        let name = match &target {
            Target::Statement(statement) => statement.to_string(),
            &Target::Code(address) => self.labels.describe(address),
            Target::Byte(address) => format!("address {address}"),
            &Target::Scalar(name) => self.spelling(name, false),
            Target::Element(name, subscripts) => element_name(&self.spelling(*name, true), subscripts),
            &Target::Array(name) => self.spelling(name, true) + "()",
        };
        let seen = target.read(session.machine());
        Point { id: 0, target, name, condition: None, met_since: (u64::MAX, Vec::new()), seen }
    }
}
