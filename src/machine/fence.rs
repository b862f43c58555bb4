//! Running a routine apart from the machine's time, as long as it needs nothing but plain memory.

use super::bus::Board;
use super::cpu::{Bus, Cpu, STACK_PAGE};
use super::guard::ANNEX;
use super::map::{self, GUARDED, NO_RETURN, NOT_MEMORY, NOT_RAM, SPECIAL_CODE, TRAPS_WRITES};
use super::{BASIC_START, Machine, Memory, Read};

/// Says which memory a routine may use.
pub(crate) trait Fence {
    fn may_read(&self, address: u16) -> bool;
    /// Asked just before the write.
    fn may_write(&mut self, address: u16, memory: &Memory) -> bool;
}

struct Fenced<'a, F> {
    board: &'a mut Board,
    fence: &'a mut F,
    is_within: bool,
    has_met_guard: bool,
}

impl Machine {
    /// Pushes `return_address` as a JSR in RAM would, and runs `cpu` until it returns there. False, part of the way, if it meets
    /// the fence, a chip or a trap, pulls more than it has pushed, or passes cycle `limit`.
    pub(crate) fn call_within(
        &mut self,
        fence: &mut impl Fence,
        cpu: &mut Cpu,
        return_address: u16,
        limit: u64,
    ) -> bool {
        let (mut running, top) = (*cpu, cpu.s);
        let mut bus = Fenced { board: &mut self.board, fence, is_within: true, has_met_guard: false };
        for byte in return_address.to_be_bytes() {
            bus.write(STACK_PAGE | u16::from(running.s), byte, 0);
            running.s = running.s.wrapping_sub(1);
        }
        bus.note_jump(0, running.pc);
        while running.s < top && running.cycles < limit {
            if bus.has_met_guard {
                let entry = bus.board.guard.as_ref().and_then(|guard| guard.entries.get(&running.pc).copied());
                (running.pc, bus.has_met_guard) = (entry.unwrap_or(running.pc), false);
                bus.is_within &= entry.is_some();
            }
            if !(bus.is_within && bus.may_run(running.pc)) {
                break;
            }
            running.step(&mut bus);
        }
        *cpu = running;
        bus.is_within && (running.s, running.pc) == (top, return_address.wrapping_add(1))
    }
}

impl<F: Fence> Fenced<'_, F> {
    #[inline(always)]
    fn may_run(&self, address: u16) -> bool {
        address >= BASIC_START && self.board.marks[address] & SPECIAL_CODE == 0 || self.may_run_elsewhere(address)
    }

    fn may_run_elsewhere(&self, address: u16) -> bool {
        self.board.annex_byte(address).is_some()
            || self.board.marks[address] & SPECIAL_CODE == 0 && self.fence.may_read(address)
    }
}

impl<F: Fence> Bus for Fenced<'_, F> {
    #[inline(always)]
    fn read(&mut self, address: u16, now: u64, floating: u8) -> u8 {
        self.read_data(Read { address, cycle: now, pc: 0, is_indirect: false }, floating)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8, _now: u64) {
        if self.board.marks[address] & (NOT_RAM | TRAPS_WRITES) == 0
            && self.fence.may_write(address, &self.board.memory)
        {
            self.board.memory[address] = value;
        } else {
            self.is_within = false;
        }
    }

    #[inline(always)]
    fn read_code(&mut self, address: u16, _now: u64, _floating: u8) -> u8 {
        let annex_byte = ANNEX.contains(&address).then(|| self.board.annex_byte(address)).flatten();
        annex_byte.unwrap_or(self.board.memory[address])
    }

    /// Only zero-page pointers are put to the fence. Reads of the stack are not, since every pull also reads a byte
    /// that it does not use.
    #[inline(always)]
    fn read_low(&mut self, address: u16, _now: u64, _floating: u8) -> u8 {
        self.is_within &= address >= STACK_PAGE || self.fence.may_read(address);
        self.board.memory[address]
    }

    #[inline(always)]
    fn read_data(&mut self, Read { address, is_indirect, .. }: Read, _floating: u8) -> u8 {
        let is_plain = self.board.marks[address] & (NOT_MEMORY | map::read_traps(is_indirect)) == 0;
        self.is_within &= is_plain && self.fence.may_read(address);
        self.board.memory[address]
    }

    #[inline(always)]
    fn read_unused(&mut self, _address: u16, _now: u64) {}

    #[inline(always)]
    fn note_jump(&mut self, source: u16, target: u16) {
        self.has_met_guard =
            source < BASIC_START && !ANNEX.contains(&source) && self.board.marks[target] & GUARDED != 0;
    }

    #[inline(always)]
    fn note_return(&mut self, target: u16) {
        self.has_met_guard = self.board.marks[target] & NO_RETURN == NO_RETURN;
    }

    fn note_jam(&mut self) {
        self.is_within = false;
    }
}
