//! Skipping time in which the CPU only waits. Memory, registers and the cycle count end up as if it had run.
//!
//! A skip ends before the deadline and passes no trap, so no interrupt and no observer can tell.

use super::bus::Board;
use super::cpu::opcodes::*;
use super::cpu::{Bus, Cpu, STACK_PAGE};
use super::io::RASTER_REGISTERS;
use super::map::{self, GUARDED, NO_RETURN, NOT_MEMORY, NOT_RAM, SHOWN, SPECIAL_CODE, TRAPS_READS, TRAPS_WRITES};
use super::{BASIC_START, Observer, Read};

const EMPTY_CALL_CYCLES: u64 = 12;
/// The offset of a branch back over one byte.
pub(super) const SHORTEST_LOOP: i8 = -3;
/// A step of an index register, and a branch back to it within a page.
const COUNT_CYCLES: u64 = 5;
/// The cycles before the read of an instruction with an absolute address.
const READ_DELAY: u64 = 3;
/// The most instructions in a loop that only polls.
const LONGEST_POLL: usize = 12;
/// Rounds of such a loop that still run before the deadline, so that an observer hears of the latest reads.
const LAST_ROUNDS: u64 = 3;

impl Board {
    /// Calls of a bare RTS, with which the firmware keeps its pace.
    #[inline(always)]
    pub(super) fn skip_empty_calls(&mut self, cpu: &mut Cpu) {
        while self.memory[cpu.pc] == JSR {
            let [last_byte, next] = [2, 3].map(|offset| cpu.pc.wrapping_add(offset));
            let callee = self.memory.word(cpu.pc.wrapping_add(1));
            let stack = [cpu.s.wrapping_sub(1), cpu.s].map(|pointer| STACK_PAGE | u16::from(pointer));
            let can_skip = self.memory[callee] == RTS
                && cpu.pc >= BASIC_START
                && cpu.cycles + EMPTY_CALL_CYCLES < self.deadline
                && (self.marks[cpu.pc] | self.marks[callee]) & SPECIAL_CODE == 0
                && (self.marks[stack[0]] | self.marks[stack[1]]) & (SHOWN | TRAPS_WRITES) == 0
                && self.marks[last_byte] & TRAPS_READS == 0
                && self.marks[next] & NO_RETURN != NO_RETURN;
            if !can_skip {
                return;
            }
            [self.memory[stack[0]], self.memory[stack[1]]] = last_byte.to_le_bytes();
            (cpu.pc, cpu.cycles) = (next, cpu.cycles + EMPTY_CALL_CYCLES);
        }
    }

    /// Call after a branch back within its page. Other loops are left to [`Self::polling_time`].
    #[inline(always)]
    pub(super) fn skip_short_loop(&self, cpu: &mut Cpu, offset: i8) {
        if offset == SHORTEST_LOOP {
            self.skip_counting(cpu);
        } else if RASTER_REGISTERS.contains(&self.memory.word(cpu.pc.wrapping_add(1))) {
            cpu.cycles += self.raster_waiting_time(cpu.pc, offset, cpu.cycles);
        }
    }

    /// The cycles that can be skipped of a loop that reads the raster, perhaps compares or masks that, and branches.
    /// Until the raster line ends, each round leaves the same registers and flags.
    #[inline(never)]
    fn raster_waiting_time(&self, start: u16, offset: i8, now: u64) -> u64 {
        let at = |offset| start.wrapping_add(offset);
        let round = match (offset, self.memory[start], self.memory[at(3)]) {
            (
                -5,
                LDA_ABSOLUTE | LDX_ABSOLUTE | LDY_ABSOLUTE | CMP_ABSOLUTE | CPX_ABSOLUTE | CPY_ABSOLUTE | BIT_ABSOLUTE,
                _,
            ) => 7,
            (-7, LDA_ABSOLUTE, CMP_IMMEDIATE | AND_IMMEDIATE) => 9,
            _ => return 0,
        };
        let is_plain =
            [0, 3, offset.unsigned_abs() - 2].iter().all(|&it| self.marks[at(it.into())] & SPECIAL_CODE == 0)
                && self.marks[self.memory.word(at(1))] & TRAPS_READS == 0
                && self.raster_read_at + round == now + READ_DELAY;
        let end = self.io.raster_line_end().min(self.deadline).saturating_sub(READ_DELAY + 1);
        if is_plain { end.saturating_sub(now) / round * round } else { 0 }
    }

    /// For a loop that only counts X or Y to zero. The last round is left to run, and sets the flags.
    #[inline(always)]
    pub(super) fn skip_counting(&self, cpu: &mut Cpu) {
        let branch = cpu.pc.wrapping_add(1);
        if self.memory[branch] != BNE || (self.marks[cpu.pc] | self.marks[branch]) & SPECIAL_CODE != 0 {
            return;
        }
        let spare = self.deadline.saturating_sub(cpu.cycles + 1) / COUNT_CYCLES;
        let skip = |counter: u8, step: u8| {
            let rounds = spare.min(counter.wrapping_mul(step.wrapping_neg()).wrapping_sub(1).into());
            (counter.wrapping_add(step.wrapping_mul(rounds as u8)), rounds)
        };
        let rounds;
        match self.memory[cpu.pc] {
            opcode @ (DEX | INX) => (cpu.x, rounds) = skip(cpu.x, if opcode == INX { 1 } else { u8::MAX }),
            opcode @ (DEY | INY) => (cpu.y, rounds) = skip(cpu.y, if opcode == INY { 1 } else { u8::MAX }),
            _ => return,
        }
        cpu.cycles += rounds * COUNT_CYCLES;
    }

    /// Tries a round of the loop that the CPU may be in. If that changes nothing, neither will those that follow.
    /// Returns the cycles that can be skipped.
    pub(super) fn polling_time(&self, cpu: Cpu, observer: &dyn Observer) -> u64 {
        let (mut trial, mut bus) = (cpu, Unchanging { board: self, observer, holds: true });
        for _ in 0..LONGEST_POLL {
            bus.holds &= self.marks[trial.pc] & SPECIAL_CODE == 0;
            trial.step(&mut bus);
            if !bus.holds {
                break;
            }
            if trial.has_registers_of(&cpu) {
                let round = trial.cycles - cpu.cycles;
                return (self.deadline.saturating_sub(cpu.cycles) / round).saturating_sub(LAST_ROUNDS) * round;
            }
        }
        0
    }
}

/// A bus that tells whether the same accesses would find the same bytes again, and change none.
struct Unchanging<'a> {
    board: &'a Board,
    observer: &'a dyn Observer,
    holds: bool,
}

impl Bus for Unchanging<'_> {
    fn read(&mut self, address: u16, now: u64, floating: u8) -> u8 {
        let Board { memory, marks, io, .. } = self.board;
        if marks[address] & NOT_MEMORY == 0 {
            return memory[address];
        }
        self.holds &= io.is_steady_port(address);
        if self.holds { io.peek(address, now, memory, floating) } else { floating }
    }

    fn read_data(&mut self, read: Read, floating: u8) -> u8 {
        let is_trapped = self.board.marks[read.address] & map::read_traps(read.is_indirect) != 0;
        self.holds &= !is_trapped || self.observer.can_miss_reads();
        self.read(read.address, read.cycle, floating)
    }

    fn write(&mut self, address: u16, value: u8, _now: u64) {
        self.holds &= self.board.marks[address] & (NOT_RAM | TRAPS_WRITES) == 0 && self.board.memory[address] == value;
    }

    fn note_jump(&mut self, source: u16, target: u16) {
        self.holds &= source >= BASIC_START || self.board.marks[target] & GUARDED == 0;
    }

    fn note_return(&mut self, target: u16) {
        self.holds &= self.board.marks[target] & NO_RETURN != NO_RETURN;
    }

    fn note_mask_change(&mut self) {
        self.holds = false;
    }

    fn note_jam(&mut self) {
        self.holds = false;
    }
}
