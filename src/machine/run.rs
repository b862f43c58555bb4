//! The loop that runs the CPU, takes its interrupts and stops at breakpoints.

use super::bus::{Board, Wiring};
use super::copies::COPIES;
use super::cpu::Cpu;
use super::cpu::opcodes::{BEQ, BNE};
use super::{Event, Machine, Observer, Trap, chain, map};

/// A chain that is shorter than so many cycles has not paid for starting it.
const SHORT_CHAIN: u64 = 200;
const LONGEST_UNCHAINED: u64 = 1 << 14;

impl Machine {
    /// Runs to the first instruction boundary at or after cycle `until`, or to an event.
    pub fn run(&mut self, until: u64, observer: &mut dyn Observer) -> Option<Event> {
        let mut may_poll = true;
        while self.board.event.is_none() && self.cpu.cycles < until {
            self.leave_footprint();
            let (cpu, board) = (&mut self.cpu, &mut *self.board);
            board.plan(until, cpu.status.interrupts_masked);
            let here = Some((cpu.pc, cpu.cycles));
            let marks = board.marks[cpu.pc];
            let resuming = self.reported_breakpoint == here;
            if !resuming && cpu.poll().is_some_and(|poll| board.wants_interrupt(&poll)) {
                self.note_interrupt();
                self.cpu.interrupt(&mut Wiring::<false> { board: &mut self.board, observer });
            } else if !resuming && marks & map::SPECIAL_CODE != 0 && self.traps.has(Trap::Execute, cpu.pc) {
                if self.has_trap(COPIES, Trap::Execute, self.cpu.pc) {
                    self.board.event = self.try_suspect().map(|original| Event::CopiedCode { original });
                    continue;
                }
                self.reported_breakpoint = here;
                return Some(Event::Breakpoint);
            } else if marks & map::SPECIAL_CODE != 0 {
                step_special_code(cpu, board, observer);
            } else {
                cpu.cycles += if may_poll { board.polling_time(*cpu, observer) } else { 0 };
                run_to_deadline(cpu, board, observer);
            }
            // Looking for a poll after each trap would be in vain.
            may_poll = marks & map::SPECIAL_CODE == 0;
            self.inspect();
        }
        self.board.event.take()
    }
}

/// Stops at special code too. Chains run the code, except where it keeps using the chips.
fn run_to_deadline(cpu: &mut Cpu, board: &mut Board, observer: &mut dyn Observer) {
    // In a browser each link would be a real call.
    if cfg!(target_family = "wasm") {
        return run_plain_code(cpu, board, observer);
    }
    let deadline = board.deadline;
    loop {
        let start = cpu.cycles;
        board.deadline = deadline.min(start + chain::LONGEST);
        if !chain::run(cpu, board) {
            let is_short = cpu.cycles - start < SHORT_CHAIN;
            board.unchained_cycles = if is_short { LONGEST_UNCHAINED.min(2 * board.unchained_cycles + 8) } else { 1 };
            board.deadline = deadline.min(cpu.cycles + board.unchained_cycles);
            run_plain_code(cpu, board, observer);
        }
        if board.deadline != 0 {
            board.deadline = deadline;
        }
        if board.must_stop(cpu) {
            return;
        }
    }
}

/// It works on a copy of the CPU, which the compiler can then keep in host registers.
#[inline(never)]
fn run_plain_code(cpu: &mut Cpu, board: &mut Board, observer: &mut dyn Observer) {
    let mut running = *cpu;
    let mut wiring = Wiring::<true> { board, observer };
    loop {
        running.step(&mut wiring);
        if wiring.board.must_stop(&running) {
            break;
        }
        // The indirect jump on the opcode is what limits the speed, and a plain test saves it for these two.
        if matches!(wiring.board.memory[running.pc], BEQ | BNE) {
            running.step_beq_or_bne(&mut wiring);
            if wiring.board.must_stop(&running) {
                break;
            }
        }
    }
    *cpu = running;
}

#[inline(never)]
fn step_special_code(cpu: &mut Cpu, board: &mut Board, observer: &mut dyn Observer) {
    cpu.step(&mut Wiring::<false> { board, observer });
}
