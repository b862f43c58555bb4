//! Tells from the trail in which stretches of a run a breakpoint or a watch cannot have been met.

use std::ops::{ControlFlow, Range, RangeInclusive};

use super::condition::{Condition, Past};
use super::journal::{Entry, Journal};
use super::trail::{NOTED_ADDRESSES, Stretch};
use super::{Point, Statement, Target};
use crate::basic::syntax::Tree;
use crate::firmware::ram::ARRAYS_START;
use crate::session::Session;

/// Spans of moments that are fewer cycles apart are kept as one.
const SHORTEST_GAP: u64 = 1 << 18;

pub struct Sieve<'a> {
    point: &'a Point,
    chances: Chances,
    /// Where the values of a watched variable lie now, and where the arrays start.
    values: Range<u16>,
    arrays_start: u16,
}

/// When a condition may have held.
struct Chances {
    /// Before this moment it may have held at any time.
    known_since: u64,
    /// The latest first.
    spans: Vec<RangeInclusive<u64>>,
}

impl<'a> Sieve<'a> {
    pub fn of(point: &'a Point, shown: &Session, journal: Option<&Journal>) -> Self {
        let memory = shown.machine().memory();
        let values = point
            .target
            .find(memory)
            .map_or(0..0, |(variable, indices)| variable.address_of(indices.start)..variable.address_of(indices.end));
        let chances = journal.and_then(|journal| Chances::of(point, shown, journal));
        let chances = chances.unwrap_or(Chances { known_since: u64::MAX, spans: Vec::new() });
        Self { point, chances, values, arrays_start: memory.word(ARRAYS_START) }
    }

    /// `was_cleared_since` says that the variables of the stretch may have been cleared since, and so lie elsewhere now.
    pub fn may_be_met(&self, moments: &Range<u64>, stretch: &Stretch, was_cleared_since: bool) -> bool {
        let (since, met) = &self.point.met_since;
        let has_changed =
            |shift: u16| self.values.clone().any(|address| stretch.changes[address.wrapping_add(shift).into()]);
        let may_hold = self.chances.meet(moments);
        match self.point.target {
            Target::Statement(_) | Target::Code(_) if moments.start >= *since => {
                met.iter().any(|at| moments.contains(at))
            }
            Target::Statement(statement) => may_hold && stretch.lines[statement.line.into()],
            Target::Code(address) => stretch.code[address.into()],
            // The journal knows nothing of the moments within machine code.
            Target::Byte(address) => {
                (may_hold || stretch.has_machine_code())
                    && (!NOTED_ADDRESSES.contains(&address) || stretch.changes[address.into()])
            }
            _ if !may_hold => false,
            _ if stretch.has_new_layout || was_cleared_since => true,
            Target::Scalar(_) => has_changed(0),
            // Each new scalar moves the arrays.
            Target::Element(..) | Target::Array(_) => has_changed(stretch.arrays_start.wrapping_sub(self.arrays_start)),
        }
    }
}

impl Chances {
    /// For a breakpoint it looks no further back than the last time that the condition surely held.
    fn of(point: &Point, shown: &Session, journal: &Journal) -> Option<Self> {
        let condition = Condition::of(&point.condition.as_ref()?.1)?;
        let (program, now) = (Tree::in_memory(shown.machine().memory())?, shown.now());
        let breakpoint = match point.target {
            Target::Statement(statement) if point.met_since.0 > 0 => Some(place_of(statement, &program)?),
            // Every meeting with a breakpoint that has always been there is known.
            Target::Statement(_) | Target::Code(_) => return None,
            _ => None,
        };
        let (mut past, mut spans) = (Past::new(journal, &program), Vec::<RangeInclusive<u64>>::new());
        let mut add = |span: RangeInclusive<u64>| match spans.last_mut() {
            Some(later) if *later.start() < span.end() + SHORTEST_GAP => *later = *span.start()..=*later.end(),
            _ => spans.push(span),
        };
        // A watch notices at one entry what has changed since the one before.
        let mut noticed_at = breakpoint.is_none().then_some(u64::MAX - SHORTEST_GAP);
        let known_since = journal.walk_back(now, program.extent(), |entry, memory| {
            past.keep_up_with(memory);
            if let Some(end) = noticed_at.take() {
                add(entry.moment..=end);
            }
            let verdict = match entry.place {
                Entry::ALTERED => None,
                place if breakpoint.is_none_or(|it| it == place) => condition.verdict(&mut past, memory),
                _ => Some(false),
            };
            if verdict != Some(false) {
                add(entry.moment..=entry.moment);
                noticed_at = breakpoint.is_none().then_some(entry.moment);
            }
            let is_found = breakpoint.is_some() && verdict == Some(true) && entry.moment < now;
            if is_found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        Some(Self { known_since, spans })
    }

    fn meet(&self, moments: &Range<u64>) -> bool {
        let later = self.spans.partition_point(|span| *span.start() >= moments.end);
        moments.start <= self.known_since || self.spans.get(later).is_some_and(|span| *span.end() >= moments.start)
    }
}

/// As the journal has it.
fn place_of(statement: Statement, program: &Tree) -> Option<(u16, u16)> {
    let line = program.lines.iter().find(|line| line.number == statement.line)?;
    let first = line.steps.clone().find(|&step| Statement::around(program, step) == Some(statement))?;
    Some((statement.line, program.steps[first].pointer as u16))
}
