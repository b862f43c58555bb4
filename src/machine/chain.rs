//! The fastest way to run the CPU, for code that needs nothing but plain memory.
//!
//! Each opcode has a function, which ends by calling that of the next. The compiler makes jumps of those calls, and the
//! host foresees them far better than one jump that all opcodes share. An instruction that needs anything else is
//! undone, and left to the caller.

use super::bus::Board;
use super::cpu::opcodes::{BRK, JSR};
use super::cpu::{Bus, Cpu, Pulse, likely_after};
use super::idle::SHORTEST_LOOP;
use super::map::{self, NOT_MEMORY, NOT_RAM, SHOWN, TRAPS_WRITES};
use super::{Read, io};

/// In cycles. Rust does not promise those jumps, and so many calls still fit on the stack.
pub(super) const LONGEST: u64 = if cfg!(debug_assertions) { 256 } else { 4096 };

/// Takes the parts of [`Pulse`], and says whether the chain has run to its deadline or to special code.
type Link = fn(&mut Board, u32, u64, u32) -> bool;

macro_rules! links {
    ($($row:literal)*) => {[$(links!($row: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)),*]};
    ($row:literal: $($column:literal)*) => {[$(link::<{ 16 * $row + $column }> as Link),*]};
}

static LINKS: [[Link; 16]; 16] = links!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);

/// Runs from an instruction that is not special code. False if it has stopped before one that it cannot run.
#[inline]
pub(super) fn run(cpu: &mut Cpu, board: &mut Board) -> bool {
    board.chained = *cpu;
    let has_finished = go_on(board, board.memory[cpu.pc], cpu.pulse());
    *cpu = board.chained;
    has_finished
}

#[inline(always)]
fn go_on(board: &mut Board, opcode: u8, Pulse { pc, cycles, result }: Pulse) -> bool {
    LINKS.as_flattened()[usize::from(opcode)](board, pc, cycles, result)
}

#[inline(never)]
fn link<const OPCODE: u8>(board: &mut Board, pc: u32, cycles: u64, result: u32) -> bool {
    let mut cpu = board.chained;
    cpu.set_pulse(Pulse { pc, cycles, result });
    // An NMI can take over a BRK.
    let mut bus = PlainMemory { board, is_enough: OPCODE != BRK, overwritten: None, may_wait: false };
    cpu.step_known::<OPCODE>(&mut bus);
    let PlainMemory { is_enough, overwritten, may_wait, .. } = bus;
    if !is_enough {
        if let Some((address, byte)) = overwritten {
            board.memory[address] = byte;
        }
        return end::<false>(board, pc, cycles, result);
    }
    board.chained.take_rest_from(&cpu);
    let Pulse { pc, cycles, result } = cpu.pulse();
    if board.must_stop(&cpu) {
        return end::<true>(board, pc, cycles, result);
    }
    if may_wait {
        return if OPCODE == JSR {
            skip_wait::<true>(board, pc, cycles, result)
        } else {
            skip_wait::<false>(board, pc, cycles, result)
        };
    }
    // A test and a direct jump are quicker than a jump through the table.
    let next = board.memory[cpu.pc];
    macro_rules! try_likely {
        ($($rank:literal)*) => {$(
            if let Some(likely) = const { likely_after(OPCODE)[$rank] }
                && next == likely
            {
                return go_on(board, likely, cpu.pulse());
            }
        )*};
    }
    try_likely!(0 1 2);
    go_on(board, next, cpu.pulse())
}

/// Apart from the links, which would otherwise all need a frame for it.
#[inline(never)]
fn skip_wait<const IS_CALL: bool>(board: &mut Board, pc: u32, cycles: u64, result: u32) -> bool {
    let mut cpu = board.chained;
    cpu.set_pulse(Pulse { pc, cycles, result });
    if IS_CALL {
        board.skip_empty_calls(&mut cpu)
    } else {
        board.skip_counting(&mut cpu)
    }
    board.chained.take_rest_from(&cpu);
    let Pulse { pc, cycles, result } = cpu.pulse();
    if board.must_stop(&cpu) {
        end::<true>(board, pc, cycles, result)
    } else {
        go_on(board, board.memory[cpu.pc], cpu.pulse())
    }
}

#[cold]
#[inline(never)]
fn end<const HAS_FINISHED: bool>(board: &mut Board, pc: u32, cycles: u64, result: u32) -> bool {
    board.chained.set_pulse(Pulse { pc, cycles, result });
    // Otherwise the compiler would have each caller return the constant itself, after a real call.
    std::hint::black_box(HAS_FINISHED)
}

/// It calls nothing, so that a link needs no frame.
struct PlainMemory<'a> {
    board: &'a mut Board,
    is_enough: bool,
    /// The first byte that the instruction has written, as it was.
    overwritten: Option<(u16, u8)>,
    /// The instruction has led to what may only pass time.
    may_wait: bool,
}

impl Bus for PlainMemory<'_> {
    #[inline(always)]
    fn read(&mut self, address: u16, now: u64, floating: u8) -> u8 {
        self.read_data(Read { address, cycle: now, pc: 0, is_indirect: false }, floating)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8, _now: u64) {
        self.is_enough = self.is_enough && self.board.marks[address] & (NOT_RAM | SHOWN | TRAPS_WRITES) == 0;
        if self.is_enough {
            let old = std::mem::replace(&mut self.board.memory[address], value);
            self.overwritten.get_or_insert((address, old));
        }
    }

    #[inline(always)]
    fn read_code(&mut self, address: u16, _now: u64, _floating: u8) -> u8 {
        self.board.memory[address]
    }

    #[inline(always)]
    fn read_low(&mut self, address: u16, _now: u64, _floating: u8) -> u8 {
        self.board.memory[address]
    }

    #[inline(always)]
    fn read_data(&mut self, Read { address, is_indirect, .. }: Read, _floating: u8) -> u8 {
        self.is_enough &= self.board.marks[address] & (NOT_MEMORY | map::read_traps(is_indirect)) == 0;
        self.board.memory[address]
    }

    #[inline(always)]
    fn read_unused(&mut self, address: u16, _now: u64) {
        self.is_enough &= !io::selects_a_via(address);
    }

    #[inline(always)]
    fn note_jump(&mut self, source: u16, target: u16) {
        if self.is_enough {
            self.board.note_jump(source, target);
        }
    }

    #[inline(always)]
    fn note_return(&mut self, target: u16) {
        if self.is_enough {
            self.board.note_return(target);
        }
    }

    #[inline(always)]
    fn after_call(&mut self, cpu: &mut Cpu) {
        self.may_wait = self.board.memory[cpu.pc] == JSR;
    }

    #[inline(always)]
    fn after_short_loop(&mut self, _cpu: &mut Cpu, offset: i8) {
        self.may_wait = offset == SHORTEST_LOOP;
    }

    #[inline(always)]
    fn note_mask_change(&mut self) {
        self.board.deadline = 0;
    }

    #[inline(always)]
    fn note_jam(&mut self) {
        self.is_enough = false;
    }
}
