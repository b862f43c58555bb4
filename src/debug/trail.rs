//! Which lines and instructions ran and which values the bytes took in each stretch of a run, so that going back can
//! skip most.

use std::mem;
use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::journal::Journal;
use super::known::is_scratch;
use super::values::Values;
use crate::firmware::ram::{ARRAYS_END, ARRAYS_START, STRINGS_START, VARIABLES_START};
use crate::machine::{ADDRESS_SPACE, ANNEX, BASIC_START, Machine};
use crate::session::Session;

/// In cycles, at least. It doubles whenever there are too many stretches.
const FIRST_LENGTH: u64 = 1 << 21;
/// About 48 MB, and enough for the first hour at the first length.
const MOST_STRETCHES: usize = 2048;

/// What happened in one stretch. If the run was changed within it, it also keeps what happened before the change.
#[derive(Clone)]
pub struct Stretch {
    start: u64,
    /// The numbers of the lines that ran.
    pub lines: FixedBitSet,
    /// The addresses of the instructions that ran.
    pub code: FixedBitSet,
    /// `None` until the first batch has been noted.
    pub values: Option<Values>,
    pub was_cleared: bool,
}

impl Stretch {
    fn from(start: u64) -> Self {
        let empty = || FixedBitSet::with_capacity(ADDRESS_SPACE);
        Self { start, lines: empty(), code: empty(), values: None, was_cleared: false }
    }

    pub fn has_changed(&self, address: u16) -> bool {
        self.values.as_ref().is_some_and(|values| values.has_changed(address))
    }

    /// Where the arrays started, unless variables have been made or cleared, so that others may have moved.
    pub fn arrays_start(&self) -> Option<u16> {
        let values =
            self.values.as_ref().filter(|_| !(VARIABLES_START..STRINGS_START).any(|at| self.has_changed(at)))?;
        Some(u16::from_le_bytes([ARRAYS_START, ARRAYS_START + 1].map(|address| *values.at(address).start())))
    }

    pub fn has_machine_code(&self) -> bool {
        let areas = [0x100..*ANNEX.start(), ANNEX.end() + 1..BASIC_START];
        areas.into_iter().any(|area| self.code.contains_any_in_range(usize::from(area.start)..area.end.into()))
    }

    fn add(&mut self, code: &FixedBitSet, more: Option<&Values>) {
        self.code.union_with(code);
        self.values = self.values.iter().chain(more).cloned().reduce(|values, more| values.union(&more));
    }
}

pub struct Trail {
    length: u64,
    earlier: Vec<Stretch>,
    latest: Stretch,
    /// The latest moment that has been noted. Replaying earlier ones adds nothing.
    pub present: u64,
    /// Where the scalars start, and where the arrays start and end, as last noted.
    layout: [u16; 3],
    pub journal: Journal,
}

impl Trail {
    pub fn new(session: &mut Session) -> Self {
        session.take_footprints();
        session.take_spans(is_scratch);
        let (now, journal) = (session.now(), Journal::new(session.machine()));
        Self {
            length: FIRST_LENGTH,
            earlier: Vec::new(),
            latest: Stretch::from(now),
            present: now,
            layout: [0; 3],
            journal,
        }
    }

    pub fn note_statement(&mut self, line: u16, machine: &Machine, now: u64) {
        if now >= self.present {
            self.note_layout(machine, now);
            self.latest.lines.insert(line.into());
        }
    }

    /// Notes the instructions that have run since the last batch, and the values that the bytes have taken.
    pub fn note_batch(&mut self, session: &mut Session) {
        if session.now() >= self.present {
            self.note_layout(session.machine(), session.now());
            let like = self.earlier.last().and_then(|stretch| stretch.values.as_ref());
            let values = session.take_spans(is_scratch).map(|spans| Values::of(&spans, like));
            self.latest.add(&session.take_footprints(), values.as_ref());
        }
    }

    /// Starts another stretch if it is time to.
    pub fn keep_up(&mut self, session: &mut Session) {
        if session.now() >= self.present.max(self.latest.start + self.length) {
            self.note_batch(session);
            self.earlier.push(mem::replace(&mut self.latest, Stretch::from(self.present + 1)));
            if self.earlier.len() == MOST_STRETCHES {
                self.join_pairs();
            }
        }
    }

    /// The run has no future any more, and the user may have changed its memory.
    pub fn go_on_from(&mut self, session: &mut Session) {
        self.present = session.now();
        while self.latest.start > self.present
            && let Some(stretch) = self.earlier.pop()
        {
            self.latest = stretch;
        }
        self.journal.go_on_from(session.machine(), self.present);
        self.note_batch(session);
    }

    /// The stretches that begin before `moment`, the latest first.
    pub fn before(&self, moment: u64) -> impl Iterator<Item = (Range<u64>, &Stretch)> {
        let all = self.earlier.iter().chain([&self.latest]).rev();
        let all = all.scan(self.present + 1, |end, it| Some((it.start..mem::replace(end, it.start), it)));
        all.filter(move |(moments, _)| moments.start < moment)
    }

    fn note_layout(&mut self, machine: &Machine, now: u64) {
        self.present = now;
        let layout = [VARIABLES_START, ARRAYS_START, ARRAYS_END].map(|pointer| machine.memory().word(pointer));
        let old = mem::replace(&mut self.layout, layout);
        self.latest.was_cleared |= layout[0] != old[0] || layout[1] < old[1] || layout[2] < old[2];
    }

    fn join_pairs(&mut self) {
        let join = |[first, last]: &[Stretch; 2]| {
            let mut both = Stretch { was_cleared: first.was_cleared || last.was_cleared, ..first.clone() };
            both.lines.union_with(&last.lines);
            both.add(&last.code, last.values.as_ref());
            both
        };
        self.earlier = self.earlier.as_chunks().0.iter().map(join).collect();
        self.length *= 2;
    }
}
