//! How memory has changed from each statement to the next. A new condition is tried on that, far faster than in a replay.
//!
//! The *core* is the program, its variables, the system's pages and the chips' registers. The *bulk* is the rest, where
//! strings and the screen can change far more bytes. Each has its own room, so the core outlasts the bulk.

use std::collections::VecDeque;
use std::ops::{ControlFlow, Range};
use std::{array, mem};

use super::known::{Known, SYSTEM_AREAS, lasting_bits};
use crate::firmware::ram;
use crate::machine::{ADDRESS_SPACE, CONTROLS, Machine, Memory};

/// 64 MB. BASIC starts fewer statements than this in an hour.
const MOST_ENTRIES: usize = 1 << 22;
/// 64 MB for each of the two. There is room to spare, or a queue would double its size just before it is trimmed.
const MOST_CHANGES: usize = (1 << 24) - ADDRESS_SPACE;
const CORE: usize = 0;
const BULK: usize = 1;
const REGISTERS: Range<u16> = 0x9000..0x9400;
/// Nothing answers here, so the journal's memory can say whether its [`CONTROLS`] count.
const HAS_CONTROLS: u16 = 0x9100;
/// RAM comes in these. Each is compared as a whole, and only if it has changed in chunks.
const BLOCK: usize = 0x400;
const CHUNK: usize = 16;

/// A moment at which breakpoints or watches are looked at.
#[derive(Clone, Copy)]
pub struct Entry {
    pub moment: u64,
    /// The line and the text pointer of the statement that is about to start, or else [`Entry::NO_STATEMENT`].
    pub place: (u16, u16),
    /// How many bytes of the core and of the bulk have changed since the entry before.
    changes: [u16; 2],
}

impl Entry {
    pub const NO_STATEMENT: (u16, u16) = (u16::MAX, 0);
    /// The user has changed the run here.
    pub const ALTERED: (u16, u16) = (u16::MAX, 1);
}

/// The memory at an entry.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub memory: &'a Memory,
    pub has_bulk: bool,
    lasting_bits: &'a Memory,
}

impl Record<'_> {
    pub fn peek(&self, address: u16) -> Known {
        let bits = match address {
            _ if CONTROLS.contains(&address) && self.memory[HAS_CONTROLS] != 0 => u8::MAX,
            _ if !self.has_bulk && !is_core(address, &program_and_variables(self.memory)) => 0,
            _ => self.lasting_bits[address],
        };
        Known { value: self.memory[address], bits }
    }
}

pub struct Journal {
    areas: Vec<Range<usize>>,
    lasting_bits: Box<Memory>,
    /// As it was at the last entry.
    memory: Box<Memory>,
    entries: VecDeque<Entry>,
    /// So many of the oldest have lost their bulk.
    thinned: usize,
    changes: Changes,
    most_changes: usize,
}

#[derive(Default)]
struct Changes {
    /// Addresses, with what they held before.
    queues: [VecDeque<(u16, u8)>; 2],
    /// All that the program and its variables have ever covered.
    basic: Range<u16>,
}

impl Journal {
    pub fn new(machine: &Machine) -> Self {
        let blocks =
            (usize::from(ram::SYSTEM_END)..ADDRESS_SPACE).step_by(BLOCK).filter(|&at| machine.is_ram(at as u16));
        let system = SYSTEM_AREAS.into_iter().map(|area| area.start.into()..area.end.into());
        Self {
            areas: system.chain(blocks.map(|start| start..start + BLOCK)).collect(),
            lasting_bits: Box::new(Memory(array::from_fn(|address| lasting_bits(machine, address as u16)))),
            memory: Box::new(machine.memory().clone()),
            entries: VecDeque::new(),
            thinned: 0,
            changes: Changes { basic: program_and_variables(machine.memory()), ..Changes::default() },
            most_changes: MOST_CHANGES,
        }
    }

    /// A moment that it has passed already adds nothing.
    pub fn note(&mut self, place: (u16, u16), machine: &Machine, moment: u64) {
        if self.entries.back().is_none_or(|last| last.moment < moment) {
            let changes = self.note_changes(machine);
            self.push(Entry { moment, place, changes });
        }
    }

    /// The run has no future any more, and its memory may have been changed.
    pub fn go_on_from(&mut self, machine: &Machine, moment: u64) {
        while let Some(entry) = self.entries.pop_back_if(|entry| entry.moment > moment) {
            for (queue, count) in self.changes.queues.iter_mut().zip(entry.changes) {
                queue.drain(queue.len() - usize::from(count)..).for_each(|(address, old)| self.memory[address] = old);
            }
        }
        self.thinned = self.thinned.min(self.entries.len());
        let changes = self.note_changes(machine);
        if changes != [0; 2] {
            self.push(Entry { moment, place: Entry::ALTERED, changes });
        }
    }

    /// Shows each entry, the latest first. It stops where `visit` says, where a byte that `is_text` picks was another than at
    /// the first entry before `moment`, or at the oldest. Returns the moment of the last that it has shown.
    pub fn walk_back(
        &self,
        moment: u64,
        is_text: impl Fn(u16) -> bool,
        mut visit: impl FnMut(&Entry, Record) -> ControlFlow<()>,
    ) -> u64 {
        let (mut memory, mut reached) = (self.memory.clone(), u64::MAX);
        let [mut core, mut bulk] = self.changes.queues.each_ref().map(|queue| queue.iter().rev());
        for (index, entry) in self.entries.iter().enumerate().rev() {
            reached = entry.moment;
            let record = Record { memory: &memory, has_bulk: index >= self.thinned, lasting_bits: &self.lasting_bits };
            if entry.moment <= moment && visit(entry, record).is_break() {
                break;
            }
            let mut is_other_text = false;
            for &(address, old) in core.by_ref().take(entry.changes[CORE].into()) {
                (memory[address], is_other_text) = (old, is_other_text | is_text(address));
            }
            for &(address, old) in bulk.by_ref().take(entry.changes[BULK].into()) {
                memory[address] = old;
            }
            if is_other_text && entry.moment <= moment {
                break;
            }
        }
        reached
    }

    fn note_changes(&mut self, machine: &Machine) -> [u16; 2] {
        let Self { areas, memory, changes, .. } = self;
        let (before, basic) = (changes.queues.each_ref().map(VecDeque::len), program_and_variables(machine.memory()));
        changes.basic = changes.basic.start.min(basic.start)..changes.basic.end.max(basic.end);
        let ram = areas.iter().map(|area| (area.start, &machine.memory().0[area.clone()]));
        for (start, new) in ram.chain(machine.chip_bytes().map(|(start, bytes)| (start.into(), bytes))) {
            changes.note_area(start, new, &mut memory.0[start..][..new.len()]);
        }
        let controls = CONTROLS.into_iter().zip(machine.io().steady_controls().into_iter().flatten());
        for (address, new) in controls.clone().chain([(HAS_CONTROLS, controls.count() as u8)]) {
            changes.note_byte(address, new, &mut memory[address]);
        }
        [CORE, BULK].map(|part| (changes.queues[part].len() - before[part]) as u16)
    }

    fn push(&mut self, entry: Entry) {
        self.entries.push_back(entry);
        let queues = &mut self.changes.queues;
        while queues[BULK].len() > self.most_changes {
            queues[BULK].drain(..usize::from(mem::take(&mut self.entries[self.thinned].changes[BULK])));
            self.thinned += 1;
        }
        while (self.entries.len() >= MOST_ENTRIES || queues[CORE].len() > self.most_changes)
            && let Some(oldest) = self.entries.pop_front()
        {
            queues.iter_mut().zip(oldest.changes).for_each(|(queue, count)| drop(queue.drain(..usize::from(count))));
            self.thinned = self.thinned.saturating_sub(1);
        }
    }
}

impl Changes {
    fn note_area(&mut self, start: usize, new: &[u8], old: &mut [u8]) {
        if new == old {
            return;
        }
        let ((new_chunks, new_rest), (old_chunks, old_rest)) = (new.as_chunks::<CHUNK>(), old.as_chunks_mut());
        let mut note = |start: usize, new: &[u8], old: &mut [u8]| {
            (start..)
                .zip(new.iter().zip(old))
                .for_each(|(address, (&new, old))| self.note_byte(address as u16, new, old));
        };
        for (index, (new, old)) in new_chunks.iter().zip(old_chunks).enumerate().filter(|(_, (new, old))| new != old) {
            note(start + index * CHUNK, new, old);
        }
        note(start + new.len() - new_rest.len(), new_rest, old_rest);
    }

    #[inline(always)]
    fn note_byte(&mut self, address: u16, new: u8, old: &mut u8) {
        if new != *old {
            let part = if is_core(address, &self.basic) { CORE } else { BULK };
            self.queues[part].push_back((address, mem::replace(old, new)));
        }
    }
}

fn program_and_variables(memory: &Memory) -> Range<u16> {
    memory.word(ram::PROGRAM_START)..memory.word(ram::ARRAYS_END)
}

fn is_core(address: u16, basic: &Range<u16>) -> bool {
    address < ram::SYSTEM_END || basic.contains(&address) || REGISTERS.contains(&address)
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::firmware;
    use crate::machine::{Config, Expansion, Tv};

    #[test]
    fn what_it_claims_to_know_is_right_however_little_room_it_has() {
        let config =
            Config { tv: Tv::Pal, expansion: Expansion::None, roms: firmware::roms(Tv::Pal), cartridge: Vec::new() };
        let (mut machine, mut rng, mut truth) = (Machine::new(&config), Rng::with_seed(1), Vec::<Machine>::new());
        let addresses = 0x1000..0x1100;
        machine.memory_mut().set_word(ram::PROGRAM_START, addresses.start);
        machine.memory_mut().set_word(ram::ARRAYS_END, addresses.start);
        let mut journal = Journal { most_changes: 900, ..Journal::new(&machine) };
        for round in 0..600 {
            if round % 150 == 149 {
                truth.truncate(truth.len() - rng.usize(1..100));
                machine = truth.last().unwrap().clone();
                journal.go_on_from(&machine, truth.len() as u64 - 1);
            }
            machine.memory_mut().set_word(ram::ARRAYS_END, addresses.start + rng.u16(..=round / 20));
            (0..20).for_each(|_| machine.memory_mut()[rng.u16(addresses.clone())] = rng.u8(..));
            journal.note(Entry::NO_STATEMENT, &machine, truth.len() as u64);
            truth.push(machine.clone());
        }
        let (mut with_bulk, mut with_core) = (0, 0);
        journal.walk_back(
            u64::MAX,
            |_| false,
            |entry, record| {
                for address in addresses.clone().filter(|&address| record.peek(address).bits != 0) {
                    assert_eq!(record.peek(address).value, truth[entry.moment as usize].peek(address));
                }
                (with_bulk, with_core) = (with_bulk + u32::from(record.has_bulk), with_core + 1);
                ControlFlow::Continue(())
            },
        );
        assert!(with_bulk > 0 && with_core > 3 * with_bulk, "{with_bulk} {with_core}");
    }
}
