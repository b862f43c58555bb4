//! How RAM has changed from each statement to the next. A new condition is tried on that, far faster than in a replay.

use std::collections::VecDeque;
use std::mem;
use std::ops::{ControlFlow, Range};

use crate::firmware::ram;
use crate::machine::{ADDRESS_SPACE, Machine, Memory};

/// 64 MB of each. BASIC starts fewer statements than this in an hour.
const MOST_ENTRIES: usize = 1 << 22;
const MOST_CHANGES: usize = 1 << 24;
/// What is kept of the first pages. The rest is the interpreter's scratch memory and the stack.
const SYSTEM_AREAS: [Range<usize>; 4] = [0x00..0x07, 0x2B..0x35, 0x8B..0xFF, 0x259..0x400];
/// RAM comes in these. Each is compared as a whole, and only if it has changed in chunks.
const BLOCK: usize = 0x400;
const CHUNK: usize = 16;

/// A moment at which breakpoints or watches are looked at.
#[derive(Clone, Copy)]
pub struct Entry {
    pub moment: u64,
    /// The line and the text pointer of the statement that is about to start, or else [`Entry::NO_STATEMENT`].
    pub place: (u16, u16),
    /// How many bytes have changed since the entry before.
    changes: u32,
}

impl Entry {
    pub const NO_STATEMENT: (u16, u16) = (u16::MAX, 0);
    /// The user has changed the run here.
    pub const ALTERED: (u16, u16) = (u16::MAX, 1);
}

pub struct Journal {
    areas: Vec<Range<usize>>,
    /// As it was at the last entry.
    memory: Box<Memory>,
    entries: VecDeque<Entry>,
    /// Addresses, with what they held before.
    changes: VecDeque<(u16, u8)>,
}

impl Journal {
    pub fn new(machine: &Machine) -> Self {
        let blocks =
            (usize::from(ram::SYSTEM_END)..ADDRESS_SPACE).step_by(BLOCK).filter(|&at| machine.is_ram(at as u16));
        let areas = SYSTEM_AREAS.into_iter().chain(blocks.map(|start| start..start + BLOCK)).collect();
        Self { areas, memory: Box::new(machine.memory().clone()), entries: VecDeque::new(), changes: VecDeque::new() }
    }

    pub fn keeps(&self, address: u16) -> bool {
        let later = self.areas.partition_point(|area| area.end <= address.into());
        self.areas.get(later).is_some_and(|area| area.contains(&address.into()))
    }

    /// A moment that it has passed already adds nothing.
    pub fn note(&mut self, place: (u16, u16), memory: &Memory, moment: u64) {
        if self.entries.back().is_none_or(|last| last.moment < moment) {
            let changes = self.note_changes(memory);
            self.push(Entry { moment, place, changes });
        }
    }

    /// The run has no future any more, and its memory may have been changed.
    pub fn go_on_from(&mut self, memory: &Memory, moment: u64) {
        while let Some(entry) = self.entries.pop_back_if(|entry| entry.moment > moment) {
            let undone = self.changes.drain(self.changes.len() - entry.changes as usize..);
            undone.for_each(|(address, old)| self.memory[address] = old);
        }
        if let changes @ 1.. = self.note_changes(memory) {
            self.push(Entry { moment, place: Entry::ALTERED, changes });
        }
    }

    /// Shows the memory at each entry, the latest first. It stops where `visit` says, where the bytes of `text` were
    /// others than at the first entry before `moment`, or at the oldest. Returns the moment of the last that it has shown.
    pub fn walk_back(
        &self,
        moment: u64,
        text: Range<u16>,
        mut visit: impl FnMut(&Entry, &Memory) -> ControlFlow<()>,
    ) -> u64 {
        let (mut memory, mut changes, mut reached) = (self.memory.clone(), self.changes.iter().rev(), u64::MAX);
        for entry in self.entries.iter().rev() {
            reached = entry.moment;
            if entry.moment <= moment && visit(entry, &memory).is_break() {
                break;
            }
            let mut is_other_text = false;
            for &(address, old) in changes.by_ref().take(entry.changes as usize) {
                (memory[address], is_other_text) = (old, is_other_text | text.contains(&address));
            }
            if is_other_text && entry.moment <= moment {
                break;
            }
        }
        reached
    }

    fn note_changes(&mut self, memory: &Memory) -> u32 {
        let before = self.changes.len();
        for area in &self.areas {
            let (new, old) = (&memory.0[area.clone()], &mut self.memory.0[area.clone()]);
            if new == old {
                continue;
            }
            let ((new_chunks, new_rest), (old_chunks, old_rest)) = (new.as_chunks::<CHUNK>(), old.as_chunks_mut());
            let mut note = |start: usize, new: &[u8], old: &mut [u8]| {
                for (address, (&new, old)) in (start..).zip(new.iter().zip(old)).filter(|(_, (new, old))| new != old) {
                    self.changes.push_back((address as u16, mem::replace(old, new)));
                }
            };
            for (index, (new, old)) in
                new_chunks.iter().zip(old_chunks).enumerate().filter(|(_, (new, old))| new != old)
            {
                note(area.start + index * CHUNK, new, old);
            }
            note(area.end - new_rest.len(), new_rest, old_rest);
        }
        (self.changes.len() - before) as u32
    }

    fn push(&mut self, entry: Entry) {
        self.entries.push_back(entry);
        // With room to spare, or the queues would double their size just before they are trimmed.
        while (self.entries.len() >= MOST_ENTRIES || self.changes.len() >= MOST_CHANGES - ADDRESS_SPACE)
            && let Some(oldest) = self.entries.pop_front()
        {
            self.changes.drain(..oldest.changes as usize);
        }
    }
}
