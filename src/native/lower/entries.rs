//! What an entry takes for granted: which loops are open, their fixed steps and bounds, and the ranges of their counters.
//!
//! That is whatever holds on the ways that reach the entry from earlier in the text. Every jump to it, and its door,
//! checks what it cannot prove of that.

use super::Lowering;
use super::lowering::step_value;
use super::open_frames::OpenFrame;
use super::path::{Carried, Path};
use crate::basic::memory::Loop;
use crate::basic::syntax::{ScalarId, StepId};
use crate::native::ir::{Bounds, Operator, Reason, Value};
use crate::native::runtime::{Field, word};

/// An entry makes sure of room on the stack for so many, so that each FOR need not.
const MOST_INNER_LOOPS: usize = 2;

/// A FOR that has been compiled.
#[derive(Clone)]
pub(super) struct KnownLoop {
    /// Those fields of its frame that are the same each time, the origin first.
    pub fields: Vec<(Field, Value)>,
    /// For an integer counter, what it is while the loop goes round.
    pub range: Option<Bounds>,
}

#[derive(Clone)]
pub(super) struct Contract {
    /// The innermost last.
    loops: Vec<OpenFrame>,
    carried: Vec<Carried>,
    /// Of the stack pointer.
    top: Bounds,
}

impl Lowering<'_> {
    /// Settles the contract, completes the jumps that have waited for it, and goes on in the entry.
    pub(super) fn open_entry(&mut self, entry: usize, step: StepId) {
        let ways = self.waiting.remove(&step).unwrap_or_default();
        let after_call = self.loops_at_calls.remove(&step);
        let heads = ways.iter().map(|way| way.path.frames.origins()).chain(after_call).reduce(|mut shared, other| {
            shared.truncate(shared.iter().zip(&other).take_while(|(one, other)| one == other).count());
            shared
        });
        let contract = self.contract(step, heads.unwrap_or_default());
        self.reliance.scalars.extend(contract.carried.iter().map(|it| it.address - word!(cells)));
        self.ir.open_entry(entry, &Path::parameters(contract.top, &contract.carried));
        self.contracts.push(contract.clone());
        for way in ways {
            self.resume([way]);
            self.jump_to_entry(entry, false);
        }
        self.path = Path::at_door(&mut self.ir, entry);
        self.jump_to_entry(entry, false);
        (self.path, self.is_reachable) = (Path::enter(&mut self.ir, entry, &contract.carried, contract.loops), true);
    }

    /// The entry must be open.
    pub(super) fn jump_to_entry(&mut self, entry: usize, checks_time: bool) {
        let (contract, step) = (self.contracts[entry].clone(), self.ir.entries()[entry].step);
        let Contract { loops, carried, .. } = &contract;
        let variables = self.path.hand_over(&mut self.ir, carried);
        for (depth, frame) in loops.iter().rev().enumerate() {
            for &(field, expected) in &frame.fields {
                let found = self.path.field_of_loop(&mut self.ir, depth, field);
                let is_expected = self.ir.binary(Operator::Equal, found, expected);
                self.guard_at(is_expected, Reason::Astray, step_value(step));
            }
        }
        let ranges = variables.iter().zip(carried).map(|(&value, carried)| (value, carried.bounds));
        for (value, range) in ranges.chain([(self.path.top, contract.top)]) {
            let is_in_range = self.ir.is_within(value, range);
            self.guard_at(is_in_range, Reason::Astray, step_value(step));
        }
        if checks_time {
            self.require_time(Reason::OutOfTime, step_value(step));
        }
        self.ir.jump_to_entry(entry, [self.path.budget, self.path.top].into_iter().chain(variables).collect());
        self.is_reachable = false;
    }

    /// `heads` are the steps that opened the frames on top, the innermost first.
    fn contract(&mut self, step: StepId, mut heads: Vec<StepId>) -> Contract {
        let job = self.job;
        // Code beyond a loop's text is seldom reached only from inside it.
        let is_around = |head: &&StepId| {
            self.loops.contains_key(head) && job.outline.bodies.get(head).is_some_and(|body| body.steps.contains(&step))
        };
        heads.truncate(if job.guesses.irregular_steps[step] { 0 } else { heads.iter().take_while(is_around).count() });
        let range_of = |scalar: ScalarId| {
            heads
                .iter()
                .find(|&&head| job.program.counter_of(head) == Some(scalar))
                .and_then(|head| self.loops[head].range)
        };
        let carry = |scalar: ScalarId, is_stored: bool| {
            let width = job.scalar_format(scalar).width();
            Carried {
                address: word!(cells) + scalar,
                width,
                bounds: range_of(scalar).unwrap_or(width.bounds()),
                is_stored,
            }
        };
        let changing = &job.outline.entries[&step];
        let counters = heads.iter().filter_map(|&head| job.program.counter_of(head)).filter(|counter| {
            !changing.contains(counter)
                && range_of(*counter).is_some()
                && job.outline.bodies[&heads[0]].reads.contains(counter)
        });
        let carried = changing.iter().map(|&scalar| carry(scalar, false)).chain(counters.map(|it| carry(it, true)));
        let frame = |head| OpenFrame::stored(Loop::BYTES, self.loops[head].fields.clone());
        let bytes = |loops: usize| loops as i64 * i64::from(Loop::BYTES);
        let inner_loops = heads.first().map_or(0, |head| job.outline.bodies[head].loops.min(MOST_INNER_LOOPS));
        let lowest =
            if inner_loops == 0 { 0 } else { i64::from(job.guesses.lowest_stack_pointer) + bytes(inner_loops) };
        let top = Bounds::new(lowest, i64::from(u8::MAX) - bytes(heads.len()));
        Contract { carried: carried.collect(), loops: heads.iter().rev().map(frame).collect(), top }
    }
}
