//! The order of the steps, the guards, and the counting of cycles and lines.
//!
//! The code for a step first does all that can go wrong, behind guards that leave the function. It then commits, and
//! only after that changes a variable or jumps.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use super::Job;
use super::entries::{Contract, KnownLoop};
use super::path::Path;
use super::values::Numeric;
use super::ways::Way;
use crate::basic::syntax::{ScalarId, Start, StepId};
use crate::native::cost;
use crate::native::ir::{Builder, ExitId, Function, Operator, Reason, Value, Width};
use crate::native::plan::Reliance;
use crate::native::runtime::word;

pub(super) struct Lowering<'a> {
    pub ir: Builder,
    pub job: Job<'a>,
    pub reliance: Reliance,
    /// What holds at the end of the current block, if that can be reached and is still open.
    pub path: Path,
    pub is_reachable: bool,
    /// The jumps to each step that has not been reached yet.
    pub waiting: BTreeMap<StepId, Vec<Way>>,
    /// The jumps whose target is worked out at run time, and the entries that they are likely to lead to.
    pub computed_jumps: Vec<Way>,
    pub computed_targets: BTreeSet<StepId>,
    /// Of the entries that have been opened.
    pub contracts: Vec<Contract>,
    /// By the step of their FOR.
    pub loops: BTreeMap<StepId, KnownLoop>,
    /// For each step that a RETURN comes back to, the origins of the frames that were open at the call.
    pub loops_at_calls: BTreeMap<StepId, Vec<StepId>>,
    pub draft: Draft,
}

/// The step being compiled.
#[derive(Clone, Default)]
pub(super) struct Draft {
    pub step: StepId,
    pub cycles: u32,
    /// The cycles that depend on the operands.
    varying: Value,
    /// A helper may have added cycles.
    pub may_have_spent: bool,
    /// Scalars that the rest of the step sees with another value, such as the parameter of a function.
    pub shadows: Vec<(ScalarId, Numeric)>,
}

impl<'a> Lowering<'a> {
    pub fn new(job: Job<'a>) -> Self {
        Self {
            ir: Builder::new(job.outline.entries.keys().copied()),
            job,
            reliance: Reliance::default(),
            path: Path::default(),
            is_reachable: false,
            waiting: BTreeMap::new(),
            computed_jumps: Vec::new(),
            computed_targets: BTreeSet::new(),
            contracts: Vec::new(),
            loops: BTreeMap::new(),
            loops_at_calls: BTreeMap::new(),
            draft: Draft::default(),
        }
    }

    pub fn steps(&mut self, mut steps: &[StepId]) {
        while let Some(&step) = steps.split_off_first() {
            self.step(step);
            if let Some(unrolled) = self.job.outline.unrolled.get(&step) {
                let body = steps.split_off(..unrolled.length).expect("the body is in the region");
                (0..unrolled.trips).for_each(|_| self.steps(body));
            }
        }
    }

    pub fn finish(mut self) -> (Function, Reliance) {
        self.dispatch_computed_jumps();
        for (step, ways) in mem::take(&mut self.waiting) {
            for way in ways {
                self.resume([way]);
                self.leave(Reason::Elsewhere, step_value(step));
            }
        }
        (self.ir.finish(), self.reliance)
    }

    /// The way out for a step that is abandoned here.
    pub fn exit(&mut self, reason: Reason) -> ExitId {
        self.ir.exit(self.path.exit(reason, step_value(self.draft.step)))
    }

    /// Abandons the step unless `condition` holds.
    pub fn guard(&mut self, condition: Value, reason: Reason) {
        self.guard_at(condition, reason, step_value(self.draft.step));
    }

    /// Leaves for `step` unless `condition` holds.
    pub fn guard_at(&mut self, condition: Value, reason: Reason, step: Value) {
        if self.ir.verdict(condition) != Some(true) {
            let exit = self.ir.exit(self.path.exit(reason, step));
            self.ir.guard(condition, exit);
        }
    }

    pub fn leave(&mut self, reason: Reason, step: Value) {
        let exit = self.ir.exit(self.path.exit(reason, step));
        self.ir.leave(exit);
        self.is_reachable = false;
    }

    pub fn is_cautious(&self) -> bool {
        self.job.guesses.cautious_steps[self.draft.step]
    }

    pub fn charge(&mut self, cycles: u32) {
        self.draft.cycles += cycles;
    }

    pub fn charge_varying(&mut self, cycles: Value) {
        self.draft.varying = self.ir.binary(Operator::Add, self.draft.varying, cycles);
    }

    /// Takes cycles from the budget at once.
    pub fn spend(&mut self, cycles: impl Into<Value>) {
        let cycles = cycles.into();
        self.path.budget = self.ir.binary(Operator::Subtract, self.path.budget, cycles);
        self.tally(word!(line_cycles), cycles);
    }

    /// From here on the step is certain to happen.
    pub fn commit(&mut self) {
        self.pay_helpers();
        self.spend(self.draft.varying.plus(self.draft.cycles.into()));
        if self.job.program.starts_line(self.draft.step) {
            self.tally(word!(line_starts), 1.into());
        }
        if self.starts_stop_line() {
            self.increase(word!(starts_to_stop), (-1).into());
        }
    }

    /// What helpers have done can no longer be undone after this.
    pub fn pay_helpers(&mut self) {
        if mem::take(&mut self.draft.may_have_spent) {
            let spent = self.load(word!(spent), Width::I64);
            self.store(word!(spent), 0.into());
            self.spend(spent);
        }
    }

    /// For a word that the path never holds.
    pub fn load(&mut self, address: usize, width: Width) -> Value {
        self.ir.load(Value::constant(address as i64), width)
    }

    pub fn store(&mut self, address: usize, value: Value) {
        self.ir.store(Value::constant(address as i64), value);
    }

    fn step(&mut self, id: StepId) {
        if !self.arrive_at(id) {
            return;
        }
        let (program, step) = (self.job.program, &self.job.program.steps[id]);
        self.path.trim(&mut self.ir);
        self.draft = Draft { step: id, cycles: cost::read_step(program, step), ..Draft::default() };
        if step.start == Start::Statement {
            self.charge(cost::STATEMENT + if program.starts_line(id) { cost::LINE } else { 0 });
        }
        if self.starts_stop_line() {
            let starts = self.load(word!(starts_to_stop), Width::I64);
            self.guard(starts.plus(-1), Reason::Interpret);
        }
        self.statement();
        if self.is_reachable {
            self.go_to(id + 1);
        }
    }

    pub fn starts_stop_line(&self) -> bool {
        let (program, step) = (self.job.program, self.draft.step);
        program.starts_line(step) && self.job.options.stop_line == Some(program.line_of(step).number)
    }

    fn tally(&mut self, table: usize, amount: Value) {
        if self.job.options.profile {
            self.increase(table + self.job.program.steps[self.draft.step].line, amount);
        }
    }

    fn increase(&mut self, address: usize, amount: Value) {
        let before = self.load(address, Width::I64);
        let after = self.ir.binary(Operator::Add, before, amount);
        self.store(address, after);
    }
}

pub(super) fn step_value(step: StepId) -> Value {
    Value::constant(step as i64)
}
