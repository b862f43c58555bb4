//! Forks, joins and jumps. Every way back to an entry checks the budget, so no loop can outlast it.

use std::mem;

use super::Lowering;
use super::lowering::step_value;
use super::path::Path;
use crate::basic::syntax::StepId;
use crate::native::ir::{BlockId, Operator, Reason, Value, Width};
use crate::native::runtime::word;

/// An open block that has been set aside.
pub(super) struct Way {
    block: BlockId,
    pub path: Path,
}

impl Lowering<'_> {
    pub(super) fn set_aside(&mut self) -> Way {
        self.is_reachable = false;
        Way { block: self.ir.current(), path: mem::take(&mut self.path) }
    }

    /// Goes on where the ways meet. False if there are none.
    pub(super) fn resume(&mut self, ways: impl IntoIterator<Item = Way>) -> bool {
        let (blocks, mut paths): (Vec<_>, Vec<_>) = ways.into_iter().map(|way| (way.block, way.path)).unzip();
        match blocks[..] {
            [] => return false,
            [block] => {
                self.ir.switch_to(block);
                self.path = paths.remove(0);
            }
            _ => self.path = Path::join(&mut self.ir, &blocks, paths),
        }
        self.is_reachable = true;
        true
    }

    /// The ways on which the condition holds and does not, if it can.
    pub(super) fn fork(&mut self, condition: Value) -> [Option<Way>; 2] {
        match self.ir.verdict(condition) {
            Some(true) => [Some(self.set_aside()), None],
            Some(false) => [None, Some(self.set_aside())],
            None => {
                let (path, [then, otherwise]) = (self.set_aside().path, self.ir.branch(condition));
                [Some(Way { block: then, path: path.clone() }), Some(Way { block: otherwise, path })]
            }
        }
    }

    /// A way for each of the cases, which rise. Goes on with any other value.
    pub(super) fn switch(&mut self, value: Value, cases: &[u32]) -> Vec<Way> {
        let (blocks, other) = self.ir.switch(value, cases);
        self.ir.switch_to(other);
        blocks.into_iter().map(|block| Way { block, path: self.path.clone() }).collect()
    }

    /// False if nothing leads to the step.
    pub(super) fn arrive_at(&mut self, step: StepId) -> bool {
        if let Some(entry) = self.entry_at(step) {
            self.open_entry(entry, step);
            return true;
        }
        let ways = self.waiting.remove(&step);
        self.resume(ways.into_iter().flatten())
    }

    pub(super) fn go_to(&mut self, target: StepId) {
        if target <= self.draft.step {
            self.report_pause();
        }
        self.go_on_at(target, target <= self.draft.step);
    }

    pub(super) fn go_on_at(&mut self, target: StepId, checks_time: bool) {
        match self.entry_at(target) {
            Some(entry) if entry < self.contracts.len() => self.jump_to_entry(entry, checks_time),
            entry => {
                if checks_time && entry.is_some() {
                    self.require_time(Reason::OutOfTime, step_value(target));
                }
                let way = self.set_aside();
                self.waiting.entry(target).or_default().push(way);
            }
        }
    }

    /// `is_likely` chooses the entries that are reached without leaving the function.
    pub(super) fn go_to_computed(&mut self, target: Value, is_likely: impl Fn(StepId) -> bool) {
        self.computed_targets.extend(self.job.outline.entries.keys().copied().filter(|&step| is_likely(step)));
        self.path.forget(&mut self.ir);
        self.path.write(word!(computed_target), target);
        let way = self.set_aside();
        self.computed_jumps.push(way);
    }

    /// They share one switch, or a region's size would be its RETURNs times its GOSUBs.
    pub(super) fn dispatch_computed_jumps(&mut self) {
        let ways = mem::take(&mut self.computed_jumps);
        if !self.resume(ways) {
            return;
        }
        let target = self.path.take(word!(computed_target)).expect("every way has set it");
        self.require_time(Reason::Elsewhere, target);
        let cases: Vec<u32> = self.computed_targets.iter().map(|&step| step as u32).collect();
        let ways = self.switch(target, &cases);
        self.leave(Reason::Elsewhere, target);
        for (way, step) in ways.into_iter().zip(cases) {
            self.resume([way]);
            self.go_on_at(step as StepId, false);
        }
    }

    /// For a jump back, which in a pause is the end of a round.
    pub(super) fn report_pause(&mut self) {
        let statement = self.job.program.statement_of(self.draft.step);
        if statement.is_some_and(|statement| self.job.pauses.contains(&(statement.pointer as u16))) {
            self.store(word!(has_paused), 1.into());
            let [floor, in_pause] = [word!(floor), word!(floor_in_pause)].map(|word| self.load(word, Width::I64));
            let floor = self.ir.binary(Operator::Or, floor, in_pause);
            self.store(word!(floor), floor);
        }
    }

    pub(super) fn require_time(&mut self, reason: Reason, step: Value) {
        let floor = self.load(word!(floor), Width::I64);
        let has_time = self.ir.binary(Operator::Less, floor, self.path.budget);
        self.guard_at(has_time, reason, step);
    }

    fn entry_at(&self, step: StepId) -> Option<usize> {
        self.ir.entries().binary_search_by_key(&step, |entry| entry.step).ok()
    }
}
