//! How compiled code stops.

use super::Value;
use crate::basic::syntax::StepId;
use crate::native::runtime::State;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The step is not one of the region's entries.
    Elsewhere,
    /// The budget is spent. The step is an entry.
    OutOfTime,
    /// The 6502 has to run the step.
    Interpret,
    /// The same, because a number was not the integer, or a loop not the one, that it was taken for.
    WrongGuess,
    /// The same, because other loops are open than on the usual way there, or a counter is out of its range.
    Astray,
    /// The same, because it needs something that did not exist, or had not been seen, at compile time.
    Outdated,
    /// The step is a SYS whose operand has been evaluated.
    Call,
}

#[derive(Clone, Copy, Debug)]
pub struct Exit {
    pub reason: Reason,
    pub step: StepId,
}

/// A way out of a function, with the stores that have been put off on the way to it.
#[derive(Clone, PartialEq, Eq)]
pub struct ExitMap {
    pub reason: Reason,
    pub step: Value,
    /// Addresses and values.
    pub stores: Vec<(Value, Value)>,
}

impl ExitMap {
    pub fn take(&self, registers: &[i64], state: &mut State) -> Exit {
        for (address, value) in &self.stores {
            state.words()[address.within(registers) as usize] = value.within(registers);
        }
        Exit { reason: self.reason, step: self.step.within(registers) as StepId }
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.stores.iter_mut().flat_map(|(address, value)| [address, value]).chain([&mut self.step])
    }
}
