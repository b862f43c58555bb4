//! Tells from the trail in which stretches of a run a breakpoint or a watch cannot have been met.

use std::ops::{ControlFlow, Range, RangeInclusive};

use fixedbitset::FixedBitSet;

use super::evidence::TableReader;
use super::journal::{Entry, Journal};
use super::trail::Stretch;
use super::{Point, Statement, Target};
use crate::basic::syntax::{Action, Tree};
use crate::firmware::ram::ARRAYS_START;
use crate::machine::Machine;
use crate::session::Session;

/// Spans of moments that are fewer cycles apart are kept as one.
const SHORTEST_GAP: u64 = 1 << 18;

pub struct Sieve<'a> {
    point: &'a Point,
    machine: &'a Machine,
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
    pub fn of(point: &'a Point, shown: &'a Session, journal: Option<&Journal>) -> Self {
        let memory = shown.machine().memory();
        let values = point
            .target
            .find(memory)
            .map_or(0..0, |(variable, indices)| variable.address_of(indices.start)..variable.address_of(indices.end));
        let chances = journal.and_then(|journal| Chances::of(point, shown, journal));
        let chances = chances.unwrap_or(Chances { known_since: u64::MAX, spans: Vec::new() });
        Self { point, machine: shown.machine(), chances, values, arrays_start: memory.word(ARRAYS_START) }
    }

    /// The last of `moments` at which it may have been met, or their end.
    ///
    /// `was_cleared_since` says that the variables of the stretch may have been cleared since, and so lie elsewhere now.
    pub fn last_chance(&self, moments: &Range<u64>, stretch: &Stretch, was_cleared_since: bool) -> Option<u64> {
        let (since, met) = &self.point.met_since;
        let has_changed =
            |shift: u16| self.values.clone().any(|address| stretch.has_changed(address.wrapping_add(shift)));
        let in_journal = || self.chances.last_in(moments);
        match self.point.target {
            Target::Statement(_) | Target::Code(_) if moments.start >= *since => {
                met.iter().any(|at| moments.contains(at)).then_some(moments.end)
            }
            Target::Statement(statement) => {
                in_journal().filter(|_| stretch.lines[statement.line.into()] && self.may_hold_in(stretch))
            }
            Target::Code(address) => (stretch.code[address.into()] && self.may_hold_in(stretch)).then_some(moments.end),
            Target::Byte(address) if !stretch.has_changed(address) => None,
            // The journal knows nothing of the moments within machine code.
            Target::Byte(_) if stretch.has_machine_code() && self.may_hold_in(stretch) => Some(moments.end),
            Target::Byte(_) => in_journal().filter(|_| !(stretch.has_machine_code() && stretch.lines.is_clear())),
            _ => in_journal().filter(|_| match stretch.arrays_start().filter(|_| !was_cleared_since) {
                None => true,
                Some(_) if matches!(self.point.target, Target::Scalar(_)) => has_changed(0),
                // Each new scalar moves the arrays.
                Some(arrays_start) => has_changed(arrays_start.wrapping_sub(self.arrays_start)),
            }),
        }
    }

    fn may_hold_in(&self, stretch: &Stretch) -> bool {
        let known = self.point.condition.as_ref().zip(stretch.values.as_ref());
        known.is_none_or(|(condition, values)| condition.may_hold_with(values, self.machine))
    }
}

impl Chances {
    /// For a breakpoint it looks no further back than the last time that the condition surely held.
    fn of(point: &Point, shown: &Session, journal: &Journal) -> Option<Self> {
        let condition = point.condition.as_ref()?;
        // Every meeting with a breakpoint that has always been there is known.
        if matches!(point.target, Target::Code(_)) || !point.target.is_watch() && point.met_since.0 == 0 {
            return None;
        }
        let (program, now) = (Tree::in_memory(shown.machine().memory())?, shown.now());
        let breakpoint = match point.target {
            Target::Statement(statement) => Some(place_of(statement, &program)?),
            _ => None,
        };
        let (mut reader, mut spans) = (TableReader::default(), Vec::<RangeInclusive<u64>>::new());
        let mut add = |span: RangeInclusive<u64>| match spans.last_mut() {
            Some(later) if *later.start() < span.end() + SHORTEST_GAP => *later = *span.start()..=*later.end(),
            _ => spans.push(span),
        };
        // A watch notices at one entry what has changed since the one before.
        let mut noticed_at = breakpoint.is_none().then_some(u64::MAX - SHORTEST_GAP);
        let text = text_relied_on(&program, breakpoint.map(|(line, _)| line));
        let known_since = journal.walk_back(
            now,
            |address| text[address.into()],
            |entry, record| {
                reader.keep_up_with(record.memory);
                if let Some(end) = noticed_at.take() {
                    add(entry.moment..=end);
                }
                let verdict = match entry.place {
                    Entry::ALTERED => None,
                    place if breakpoint.is_none_or(|it| it == place) => {
                        reader.read(&program, record).and_then(|tables| condition.verdict(&tables))
                    }
                    _ => Some(false),
                };
                if verdict != Some(false) {
                    add(entry.moment..=entry.moment);
                    noticed_at = breakpoint.is_none().then_some(entry.moment);
                }
                let is_found = breakpoint.is_some() && verdict == Some(true) && entry.moment < now;
                if is_found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        );
        Some(Self { known_since, spans })
    }

    fn last_in(&self, moments: &Range<u64>) -> Option<u64> {
        let later = self.spans.partition_point(|span| *span.start() >= moments.end);
        let last = self.spans.get(later).map_or(0, |span| *span.end()).max(self.known_since);
        (last >= moments.start).then_some(last.min(moments.end))
    }
}

/// The addresses of the breakpoint's line and of the functions. Programs may change the rest of their text as they run.
fn text_relied_on(program: &Tree, line: Option<u16>) -> FixedBitSet {
    let lines = program.lines.iter().filter(|it| Some(it.number) == line);
    let lines = lines.map(|line| line.text - size_of::<u16>()..program.steps[line.steps.end - 1].end + 1);
    let functions = program.steps.iter().filter(|step| matches!(step.action, Action::Define(_)));
    lines.chain(functions.map(|step| step.pointer..step.end + 1)).flatten().collect()
}

/// As the journal has it.
fn place_of(statement: Statement, program: &Tree) -> Option<(u16, u16)> {
    let line = program.lines.iter().find(|line| line.number == statement.line)?;
    let first = line.steps.clone().find(|&step| Statement::around(program, step) == Some(statement))?;
    Some((statement.line, program.steps[first].pointer as u16))
}
