//! Which lines and instructions ran and which bytes changed in each stretch of a run, so that going back can skip most.

use std::ops::{Range, RangeInclusive};

use fixedbitset::FixedBitSet;

use super::journal::Journal;
use crate::firmware::ram::{ARRAYS_END, ARRAYS_START, VARIABLES_START};
use crate::machine::{ADDRESS_SPACE, ANNEX, BASIC_START, Machine};

/// Noting writes to the zero page and the stack would slow the run too much.
pub const NOTED_ADDRESSES: RangeInclusive<u16> = 0x0200..=0xBFFF;
/// In cycles. It doubles whenever there are too many stretches.
const FIRST_LENGTH: u64 = 1 << 21;
/// 48 MB, and enough for the first hour at the first length.
const MOST_STRETCHES: usize = 2048;

/// What happened in one stretch. After the run is changed in its past, it also keeps what happened before the change.
#[derive(Clone)]
pub struct Stretch {
    /// The numbers of the lines that ran.
    pub lines: FixedBitSet,
    /// The addresses of the instructions that ran.
    pub code: FixedBitSet,
    /// The addresses of the bytes that changed.
    pub changes: FixedBitSet,
    /// Variables have been made or cleared, so that others may have moved.
    pub has_new_layout: bool,
    pub was_cleared: bool,
    /// Where the arrays started. It means nothing in a stretch with a new layout.
    pub arrays_start: u16,
}

impl Default for Stretch {
    fn default() -> Self {
        let empty = || FixedBitSet::with_capacity(ADDRESS_SPACE);
        Self {
            lines: empty(),
            code: empty(),
            changes: empty(),
            has_new_layout: false,
            was_cleared: false,
            arrays_start: 0,
        }
    }
}

impl Stretch {
    pub fn has_machine_code(&self) -> bool {
        let areas = [0x100..*ANNEX.start(), ANNEX.end() + 1..BASIC_START];
        areas.into_iter().any(|area| self.code.contains_any_in_range(usize::from(area.start)..area.end.into()))
    }
}

pub struct Trail {
    start: u64,
    length: u64,
    stretches: Vec<Stretch>,
    /// The latest moment that has been noted. Replaying earlier ones adds nothing.
    pub present: u64,
    /// Instructions are noted in batches, and the last batch ended here.
    code_noted_at: u64,
    /// Memory as last noted, which tells a change from a write of the same value.
    bytes: Vec<u8>,
    /// Where the scalars start, and where the arrays start and end, as last noted.
    layout: [u16; 3],
    pub journal: Journal,
}

impl Trail {
    pub fn new(machine: &Machine, now: u64) -> Self {
        let (bytes, stretches) = (machine.memory().0.to_vec(), Vec::new());
        Self {
            start: now,
            length: FIRST_LENGTH,
            stretches,
            present: now,
            code_noted_at: now,
            bytes,
            layout: [0; 3],
            journal: Journal::new(machine),
        }
    }

    pub fn note_statement(&mut self, line: u16, machine: &Machine, now: u64) {
        if now >= self.present {
            self.stretch_at(machine, now).lines.insert(line.into());
        }
    }

    pub fn note_write(&mut self, address: u16, value: u8, machine: &Machine, now: u64) {
        if now >= self.present && std::mem::replace(&mut self.bytes[usize::from(address)], value) != value {
            self.stretch_at(machine, now).changes.insert(address.into());
        }
    }

    /// Whether the batch of instructions has reached another stretch.
    pub fn wants_code(&self, now: u64) -> bool {
        self.index_at(now) != self.index_at(self.code_noted_at)
    }

    /// `code` has run since the last batch. After a jump into the past there is nothing to note.
    pub fn note_code(&mut self, code: &FixedBitSet, now: u64) {
        let since = std::mem::replace(&mut self.code_noted_at, now);
        if since < now {
            self.extend_to(now);
            let spanned = self.index_at(since)..=self.index_at(now);
            self.stretches[spanned].iter_mut().for_each(|stretch| stretch.code.union_with(code));
        }
    }

    /// Notes what has changed without a write by the CPU, as by a LOAD or by the debugger itself.
    pub fn note_memory(&mut self, machine: &Machine, now: u64) {
        self.present = now;
        self.journal.go_on_from(machine.memory(), now);
        self.stretch_at(machine, now);
        self.compare_memory(machine, self.index_at(now));
    }

    /// The stretches that begin before `moment`, the latest first. One in which nothing was noted may be missing.
    pub fn before(&self, moment: u64) -> impl Iterator<Item = (Range<u64>, &Stretch)> {
        let begin = |index: usize| self.start + index as u64 * self.length;
        let all = self.stretches.iter().enumerate().map(move |(index, it)| (begin(index)..begin(index + 1), it));
        all.rev().filter(move |(moments, _)| moments.start < moment)
    }

    fn index_at(&self, now: u64) -> usize {
        (now.saturating_sub(self.start) / self.length) as usize
    }

    fn stretch_at(&mut self, machine: &Machine, now: u64) -> &mut Stretch {
        let last = self.index_at(self.present);
        self.present = now;
        if last != self.index_at(now) && last < self.stretches.len() {
            self.compare_memory(machine, last);
        }
        let layout = [VARIABLES_START, ARRAYS_START, ARRAYS_END].map(|pointer| machine.memory().word(pointer));
        let old = std::mem::replace(&mut self.layout, layout);
        let stretch = self.extend_to(now);
        stretch.has_new_layout |= layout != old;
        stretch.was_cleared |= layout[0] != old[0] || layout[1] < old[1] || layout[2] < old[2];
        stretch.arrays_start = layout[1];
        stretch
    }

    fn extend_to(&mut self, now: u64) -> &mut Stretch {
        while self.index_at(now) >= MOST_STRETCHES {
            self.join_pairs();
        }
        let index = self.index_at(now);
        if index >= self.stretches.len() {
            self.stretches.resize_with(index + 1, Stretch::default);
        }
        &mut self.stretches[index]
    }

    fn compare_memory(&mut self, machine: &Machine, index: usize) {
        for address in NOTED_ADDRESSES.filter(|&address| machine.is_ram(address)) {
            let byte = machine.memory()[address];
            if std::mem::replace(&mut self.bytes[usize::from(address)], byte) != byte {
                self.stretches[index].changes.insert(address.into());
            }
        }
    }

    fn join_pairs(&mut self) {
        let join = |pair: &[Stretch]| {
            let (mut first, last) = (pair[0].clone(), &pair[pair.len() - 1]);
            first.lines.union_with(&last.lines);
            first.code.union_with(&last.code);
            first.changes.union_with(&last.changes);
            first.has_new_layout |= last.has_new_layout;
            first.was_cleared |= last.was_cleared;
            first.arrays_start = first.arrays_start.max(last.arrays_start);
            first
        };
        self.stretches = self.stretches.chunks(2).map(join).collect();
        self.length *= 2;
    }
}
