//! The stack of open loops and subroutines.

use super::Lowering;
use super::lowering::step_value;
use crate::native::ir::{Call, Operator, Reason, Value, Width};
use crate::native::runtime::{Field, Helper};

impl Lowering<'_> {
    pub(super) fn field(&mut self, field: Field, width: Width) -> Value {
        self.path.field(&mut self.ir, field, width)
    }

    pub(super) fn push_frame(&mut self, bytes: u8, counters: Value, others: impl IntoIterator<Item = (Field, Value)>) {
        let first = [(Field::Origin, step_value(self.draft.step)), (Field::Counters, counters)];
        self.path.push(bytes, first.into_iter().chain(others).collect());
    }

    /// Abandons the step unless `bytes` more can be pushed.
    pub(super) fn require_room(&mut self, bytes: u8) {
        let needed = i64::from(self.job.guesses.lowest_stack_pointer) + i64::from(bytes);
        let has_room = self.ir.binary(Operator::LessOrEqual, needed, self.path.top);
        self.guard(has_room, Reason::Interpret);
    }

    /// Drops the frames that the step is bound to drop. It does no harm if the interpreter then runs the step.
    ///
    /// `search` takes the stack pointer and the `operands`, and gives the new stack pointer.
    pub(super) fn unwind_if(&mut self, condition: Value, on_failure: Reason, search: Helper, operands: &[i64]) {
        let [unwinding, unchanged] = self.fork(condition);
        let unwound = self.resume(unwinding).then(|| {
            self.path.forget_frames(&mut self.ir);
            let operand = |index| operands.get(index).copied().unwrap_or(0).into();
            let (arguments, exit) = ([self.path.top, operand(0), operand(1)], Some(self.exit(on_failure)));
            self.path.top = self.ir.call(Call { helper: search, arguments, shortcut: None, exit });
            self.set_aside()
        });
        self.resume(unchanged.into_iter().chain(unwound));
    }
}
