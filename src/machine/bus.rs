//! Joins the CPU to memory and the chips. Plain accesses take one test; the rest go the long way.

use std::sync::Arc;

use super::config::{BASIC_START, Config};
use super::cpu::{self, Cpu, Poll};
use super::guard::{Arrival, Guard};
use super::io::{self, Io};
use super::map::{self, GUARDED, NO_RETURN, NOT_MEMORY, NOT_RAM, SHOWN, SPECIAL_CODE, TRAPS_WRITES};
use super::spans::Notes;
use super::vic::{ShownRam, Vic};
use super::{ADDRESS_SPACE, Event, Memory, Observer, Read};

/// An interrupt line must be low this many cycles before an instruction ends.
const POLL_LEAD: u64 = 2;

/// The chips lie between a byte and its marks. Hosts confuse addresses that are a multiple of 4 KB apart, and stall.
#[derive(Clone)]
#[repr(C)]
pub(super) struct Board {
    pub memory: Memory,
    pub io: Io,
    /// The CPU while a [chain](super::chain) runs, but for its pulse.
    pub chained: Cpu,
    pub marks: Memory,
    /// The CPU runs without looking at anything else until this cycle.
    pub deadline: u64,
    pub event: Option<Event>,
    pub guard: Option<Arc<Guard>>,
    /// A guarded address that this instruction has led to. The guard deals with it when the instruction ends.
    pub arrival: Option<Arrival>,
    /// A trapped read of ROM in this instruction, which the guard deals with then too.
    pub rom_read: Option<Read>,
    /// The cycle of the latest look at the raster.
    pub raster_read_at: u64,
    /// The RAM that the picture needs to be marked as shown.
    shown: ShownRam,
    pub notes: Notes,
    /// A cycle in which IRQ was low, for an instruction that polls it and then clears it.
    pub irq_was_low_at: Option<u64>,
    /// See [`Machine::detours`](super::Machine::detours).
    pub detours: u64,
    /// For how many cycles to do without chains, once one has met a chip.
    pub unchained_cycles: u64,
}

impl Board {
    /// It is filled in on the heap, since copies of it on the stack would slow every launch.
    pub fn new(config: &Config) -> Box<Self> {
        let (io, chained) = (Io::new(config.tv), Cpu::default());
        let mut board = Box::write(
            Box::new_uninit(),
            Self {
                memory: Memory([0; ADDRESS_SPACE]),
                marks: Memory([0; ADDRESS_SPACE]),
                io,
                deadline: 0,
                event: None,
                guard: None,
                arrival: None,
                rom_read: None,
                raster_read_at: 0,
                shown: ShownRam::default(),
                notes: Notes::default(),
                irq_was_low_at: None,
                detours: 0,
                chained,
                unchained_cycles: 1,
            },
        );
        map::fit(config, &mut board.memory, &mut board.marks);
        board
    }

    pub fn wants_interrupt(&self, poll: &Poll) -> bool {
        let irq_low = self.io.irq_at() <= poll.cycle || self.irq_was_low_at == Some(poll.cycle);
        self.io.nmi_at() <= poll.cycle || irq_low && !poll.irq_masked
    }

    /// Works out how long the CPU can run before an interrupt may be due.
    pub fn plan(&mut self, until: u64, irq_masked: bool) {
        // Leaving the hot loop takes about as long as two accesses to a chip.
        self.detours += 2;
        let irq_at = if irq_masked { u64::MAX } else { self.io.irq_at() };
        self.deadline = until.min(irq_at.min(self.io.nmi_at()).saturating_add(POLL_LEAD));
        self.mark_shown_ram();
    }

    #[inline(always)]
    pub fn must_stop(&self, cpu: &Cpu) -> bool {
        cpu.cycles >= self.deadline || self.marks[cpu.pc] & SPECIAL_CODE != 0
    }

    fn mark_shown_ram(&mut self) {
        let shown = self.io.shown_ram();
        if shown != self.shown {
            for addresses in shown.added_to(std::mem::replace(&mut self.shown, shown)) {
                self.marks.0[addresses].iter_mut().for_each(|marks| *marks |= SHOWN);
            }
        }
    }

    #[cold]
    #[inline(never)]
    pub fn read(&mut self, address: u16, now: u64, floating: u8) -> u8 {
        // Programs poll these in tight loops.
        if io::RASTER_REGISTERS.contains(&address) {
            self.raster_read_at = now;
            return self.io.read_raster(address, now);
        }
        self.read_anything(address, now, floating)
    }

    #[cold]
    #[inline(never)]
    fn read_trapped(&mut self, place: (u16, u16), how: (u8, bool), cycle: u64, observer: &mut dyn Observer) -> u8 {
        // The arguments are pairs so that they are passed in host registers. A whole `Read` would be built in memory
        // before every plain read too.
        let ((address, pc), (floating, is_indirect)) = (place, how);
        let read = Read { address, cycle, pc, is_indirect };
        if observer.before_read(read, &mut self.memory).is_break() {
            self.raise(Event::Observed);
        }
        if read.address >= BASIC_START {
            (self.rom_read, self.deadline) = (Some(read), 0);
        }
        self.read_anything(read.address, read.cycle, floating)
    }

    #[inline(never)]
    fn read_anything(&mut self, address: u16, now: u64, floating: u8) -> u8 {
        self.detours += 1;
        if self.marks[address] & NOT_MEMORY == 0 {
            self.memory[address]
        } else if io::selects_a_via(address) {
            self.access_vias(now, |io| io.read_vias(address, now))
        } else if map::is_on_vic_side(address) {
            self.io.read_vic_side(address, now, &self.memory, floating)
        } else {
            floating
        }
    }

    #[cold]
    #[inline(never)]
    pub fn write(&mut self, address: u16, value: u8, now: u64) {
        self.detours += 1;
        // A read-modify-write instruction writes twice, and its second value is the one that stays.
        if self.marks[address] & TRAPS_WRITES != 0 {
            self.raise(Event::Written { address, value });
        }
        if self.marks[address] & NOT_RAM == 0 {
            return self.write_ram(address, value, now);
        }
        self.notes.note_chip(address, value);
        if io::selects_a_via(address) {
            self.write_via(address, value, now);
        } else if io::VIC.contains(&address) {
            self.write_vic(address, value, now);
        } else if io::COLOUR_RAM.contains(&address) {
            self.io.write_colour_ram(address, value, now, &self.memory);
        }
    }

    #[inline(never)]
    fn write_ram(&mut self, address: u16, value: u8, now: u64) {
        let is_noted = self.notes.note_ram(address, self.memory[address], value);
        if !is_noted && !self.shown.contains(address) {
            self.marks[address] &= !SHOWN;
        }
        if self.memory[address] != value {
            self.io.before_write(address, now, &self.memory);
            self.memory[address] = value;
        }
    }

    #[inline(never)]
    fn write_vic(&mut self, address: u16, value: u8, now: u64) {
        self.io.write_vic(address, value, now, &self.memory);
        if Vic::moves_shown_ram(address) {
            self.mark_shown_ram();
        }
    }

    #[inline(never)]
    fn write_via(&mut self, address: u16, value: u8, now: u64) {
        if io::VIC.contains(&address) {
            self.write_vic(address, value, now);
        }
        self.access_vias(now, |io| io.write_vias(address, value, now));
    }

    /// An access to a VIA may move the next interrupt, and then the CPU needs a new deadline.
    fn access_vias<T>(&mut self, now: u64, access: impl FnOnce(&mut Io) -> T) -> T {
        let lines = (self.io.irq_at(), self.io.nmi_at());
        if lines.0 < now {
            self.irq_was_low_at = Some(now - 1);
        }
        let result = access(&mut self.io);
        if lines != (self.io.irq_at(), self.io.nmi_at()) {
            self.deadline = 0;
        }
        result
    }

    pub fn annex_byte(&self, address: u16) -> Option<u8> {
        self.guard.as_ref()?.annex_byte(address)
    }

    #[inline(always)]
    pub fn note_return(&mut self, target: u16) {
        if self.marks[target] & NO_RETURN == NO_RETURN {
            self.arrive(Arrival::Return);
        }
    }

    #[inline(always)]
    pub fn note_jump(&mut self, source: u16, target: u16) {
        if source < BASIC_START && self.marks[target] & GUARDED != 0 {
            self.arrive(Arrival::Jump { source });
        }
    }

    #[inline(always)]
    fn arrive(&mut self, arrival: Arrival) {
        std::hint::cold_path();
        self.arrival = Some(arrival);
        self.deadline = 0;
    }

    #[cold]
    fn raise(&mut self, event: Event) {
        self.event = Some(event);
        self.deadline = 0;
    }
}

/// The board as the CPU sees it. `CODE_IN_MEMORY` promises that the instruction lies wholly in RAM or ROM.
pub(super) struct Wiring<'a, const CODE_IN_MEMORY: bool> {
    pub board: &'a mut Board,
    pub observer: &'a mut dyn Observer,
}

impl<const CODE_IN_MEMORY: bool> cpu::Bus for Wiring<'_, CODE_IN_MEMORY> {
    #[inline(always)]
    fn read(&mut self, address: u16, now: u64, floating: u8) -> u8 {
        if self.board.marks[address] & NOT_MEMORY == 0 {
            self.board.memory[address]
        } else {
            self.board.read(address, now, floating)
        }
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8, now: u64) {
        if self.board.marks[address] & (NOT_RAM | SHOWN | TRAPS_WRITES) == 0 {
            self.board.memory[address] = value;
        } else {
            self.board.write(address, value, now);
        }
    }

    #[inline(always)]
    fn read_code(&mut self, address: u16, now: u64, floating: u8) -> u8 {
        if CODE_IN_MEMORY {
            self.board.memory[address]
        } else {
            self.board.annex_byte(address).unwrap_or_else(|| self.read(address, now, floating))
        }
    }

    #[inline(always)]
    fn read_low(&mut self, address: u16, _now: u64, _floating: u8) -> u8 {
        self.board.memory[address]
    }

    #[inline(always)]
    fn read_data(&mut self, read: Read, floating: u8) -> u8 {
        let (marks, traps) = (self.board.marks[read.address], map::read_traps(read.is_indirect));
        if marks & (NOT_MEMORY | traps) == 0 {
            self.board.memory[read.address]
        } else if marks & traps == 0 {
            self.board.read(read.address, read.cycle, floating)
        } else {
            self.board.read_trapped((read.address, read.pc), (floating, read.is_indirect), read.cycle, self.observer)
        }
    }

    #[inline(always)]
    fn read_unused(&mut self, address: u16, now: u64) {
        // Only a VIA is changed by being read.
        if io::selects_a_via(address) {
            self.board.read(address, now, 0);
        }
    }

    #[inline(always)]
    fn take_nmi(&mut self, now: u64) -> bool {
        let pending = self.board.io.nmi_at() <= now;
        if pending {
            self.board.io.acknowledge_nmi(now);
        }
        pending
    }

    #[inline(always)]
    fn note_jump(&mut self, source: u16, target: u16) {
        self.board.note_jump(source, target);
    }

    #[inline(always)]
    fn note_return(&mut self, target: u16) {
        self.board.note_return(target);
    }

    #[inline(always)]
    fn after_call(&mut self, cpu: &mut Cpu) {
        self.board.skip_empty_calls(cpu);
    }

    #[inline(always)]
    fn after_short_loop(&mut self, cpu: &mut Cpu, offset: i8) {
        self.board.skip_short_loop(cpu, offset);
    }

    #[inline(always)]
    fn note_mask_change(&mut self) {
        self.board.deadline = 0;
    }

    #[inline(always)]
    fn note_jam(&mut self) {
        self.board.raise(Event::Jam);
    }
}
