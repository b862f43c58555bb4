//! Working out what the interpreter would have left, by letting a copy of the 6502 run the last stretch again.

use std::ops::Range;

use super::is_scratch;
use crate::basic::Type;
use crate::basic::memory::Variables;
use crate::basic::syntax::{StepId, Tree};
use crate::firmware::{entry, ram};
use crate::machine::{Machine, Memory};

/// A copy of the run from an earlier statement on, with no compiled code.
pub trait Replay {
    fn machine(&self) -> &Machine;
    /// Runs on for at most `cycles`, and no further than the next statement. Returns `None` once it has gone on for
    /// well over the time that the run took.
    fn run_on(&mut self, cycles: u64) -> Option<()>;
}

/// Mends the memory for a 6502 that is about to run `step`. The replay has its own timing, so it may never get there,
/// and then nothing changes.
pub fn restore_leftovers(replay: &mut dyn Replay, machine: &mut Machine, program: &Tree, step: StepId) -> Option<()> {
    let statement = program.statement_of(step)?;
    let telling_bytes = telling_bytes(machine.memory());
    run_until(replay, u64::MAX, |replay| {
        replay.cpu.pc == entry::NEXT_STATEMENT
            && usize::from(replay.memory().word(ram::TEXT_POINTER)) == statement.pointer
            && telling_bytes.iter().all(|&address| replay.memory()[address] == machine.memory()[address])
    })?;
    let is_within = machine.cpu.pc != entry::NEXT_STATEMENT;
    let text = program.steps[step].pointer + 1..=program.steps[step].end;
    run_until(replay, 1, |replay| match machine.cpu.pc {
        entry::RUN_STATEMENT => text.contains(&replay.memory().word(ram::TEXT_POINTER).into()),
        pc => replay.cpu.pc == pc,
    })?;

    // Within a statement the replay may hold a temporary string that compiled code is done with.
    let is_in_use = |address| is_within && (ram::NEXT_TEMPORARY..ram::TEMPORARIES).contains(&address);
    let scratch = (0..ram::SYSTEM_END).filter(|&address| is_scratch(address) && !is_in_use(address));
    for address in scratch.chain(unused_bytes_of_zeros(machine.memory()).into_iter().flatten()) {
        machine.memory_mut()[address] = replay.machine().memory()[address];
    }
    Some(())
}

/// Asks `has_arrived` at each statement, and at least once in `stride` cycles.
fn run_until(replay: &mut dyn Replay, stride: u64, has_arrived: impl Fn(&Machine) -> bool) -> Option<()> {
    while !has_arrived(replay.machine()) {
        replay.run_on(stride)?;
    }
    Some(())
}

/// The addresses that tell one visit to a statement from another: the variables, and the pointers around them.
fn telling_bytes(memory: &Memory) -> Vec<u16> {
    let mut is_unused = vec![false; memory.0.len()];
    unused_bytes_of_zeros(memory).into_iter().flatten().for_each(|address| is_unused[usize::from(address)] = true);
    let variables = memory.word(ram::VARIABLES_START)..memory.word(ram::ARRAYS_END);
    (ram::VARIABLES_START..ram::STRINGS_START).chain(variables).filter(|&at| !is_unused[usize::from(at)]).collect()
}

fn unused_bytes_of_zeros(memory: &Memory) -> Vec<Range<u16>> {
    let (variables, bytes) = (Variables::in_memory(memory), Type::Real.bytes());
    let reals = variables.iter().filter(|variable| variable.name.of() == Type::Real);
    let numbers = reals.flat_map(|variable| variable.value.clone().step_by(bytes.into()));
    numbers.filter(|&exponent| memory[exponent] == 0).map(|exponent| exponent + 1..exponent + bytes).collect()
}
