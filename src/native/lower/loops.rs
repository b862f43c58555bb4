//! FOR and NEXT.

use super::Lowering;
use super::entries::KnownLoop;
use super::lowering::step_value;
use super::values::{CELL, Numeric, Real};
use crate::basic::memory::Loop;
use crate::basic::syntax::{self, Action, Number, Place, ScalarId, StepId, literal_step};
use crate::native::cost;
use crate::native::ir::Operator::{
    Add, And, Equal, FloorDivide, Less, LessOrEqual, Max, Min, Multiply, NotEqual, Or, Subtract,
};
use crate::native::ir::{Bounds, Reason, Value, Width};
use crate::native::runtime::loops::{self, ANY_COUNTER, FINISHED};
use crate::native::runtime::{Field, Frame, helper, word};

impl Lowering<'_> {
    pub(super) fn open_loop(&mut self, counter: ScalarId, start: &Number, limit: &Number, step: Option<&Number>) {
        self.charge(cost::FOR);
        self.make_if_missing(&Place::Scalar(counter));
        let (cell, start) = (self.number_place(&Place::Scalar(counter)), self.number_to_round(start));
        let start = self.convert_for(cell, start);
        // The limit and the step see the counter's new value.
        self.draft.shadows.push((counter, start));
        let limit = self.number(limit);
        let step = step.map_or(Numeric::Whole(1.into()), |step| self.number_to_round(step));
        let step = self.rounded(step);
        let fields = match start {
            Numeric::Real(_) => vec![(Field::Step, self.real(step).bits), (Field::Limit, self.float_limit(limit))],
            _ => self.whole_fields(limit, step),
        };
        self.close_loop_on(counter);
        self.require_room(Loop::BYTES);
        self.commit();
        self.note_loop(start, &fields);
        let counters = self.field(Field::Counters, Width::I64);
        let counters = self.ir.binary(Or, counters, Frame::counter_bit(counter));
        self.push_frame(Loop::BYTES, counters, fields);
        self.put(cell, start);
    }

    fn note_loop(&mut self, start: Numeric, fields: &[(Field, Value)]) {
        let range = if let (Numeric::Whole(start), &[(_, step), (_, bound), _]) = (start, fields) {
            let [start, step, bound] = [start, step, bound].map(|value| self.ir.bounds(value));
            let least = if step.min > 0 { start.min } else { start.min.min(bound.min) };
            let most = if step.max < 0 { start.max } else { start.max.max(bound.max) };
            CELL.intersection(Bounds::new(least, most)).filter(|&range| range != CELL)
        } else {
            None
        };
        // NEXT has no use for an integer's limit, which the 6502 holds in another form.
        let is_used = |field| field != Field::Limit || matches!(start, Numeric::Real(_));
        let fixed = fields.iter().copied().filter(|&(field, value)| is_used(field) && value.as_constant().is_some());
        let fields = [(Field::Origin, step_value(self.draft.step))].into_iter().chain(fixed).collect();
        self.loops.insert(self.draft.step, KnownLoop { fields, range });
    }

    fn close_loop_on(&mut self, counter: ScalarId) {
        let counters = self.field(Field::Counters, Width::I64);
        let may_be_open = self.ir.binary(And, counters, Frame::counter_bit(counter));
        // A search would lose track of the frames around this one, and is hardly ever needed there.
        if !self.path.frames.0.is_empty() && !self.job.guesses.irregular_steps[self.draft.step] {
            let is_closed = self.ir.binary(Equal, may_be_open, 0);
            self.guard(is_closed, Reason::Astray);
        } else {
            self.unwind_if(may_be_open, Reason::Interpret, helper!(loops::without_loop), &[counter as i64]);
        }
    }

    fn whole_fields(&mut self, limit: Numeric, step: Numeric) -> Vec<(Field, Value)> {
        let step = self.exact_whole(step);
        self.guard(step, Reason::WrongGuess);
        let (bound, limit) = match self.whole_or_real(limit) {
            Ok(whole) => (whole, Frame::LIMIT_IS_BOUND.into()),
            Err(_) => {
                let limit = self.float_limit(limit);
                (self.call_pure(helper!(loops::whole_bound), &[limit, step], None), limit)
            }
        };
        vec![(Field::Step, step), (Field::Bound, bound), (Field::Limit, limit)]
    }

    fn float_limit(&mut self, limit: Numeric) -> Value {
        let limit = self.real(limit);
        if limit.is_rounded() { limit.bits } else { self.call_pure(helper!(loops::rounded_limit), &[limit.bits], None) }
    }

    pub(super) fn next(&mut self, named: Option<ScalarId>, likely_for: Option<StepId>) {
        self.charge(cost::NEXT + named.map_or(0, |counter| self.search_cycles(counter)));
        let named = named.map_or(ANY_COUNTER, |counter| counter as i64);
        match likely_for.map(|head| (head, &self.job.program.steps[head].action)) {
            Some((head, Action::For { counter, step, .. })) if !self.is_cautious() => {
                let origin = self.field(Field::Origin, Width::I32);
                let is_other = self.ir.binary(NotEqual, origin, head as i64);
                self.unwind_if(is_other, Reason::WrongGuess, helper!(loops::at_loop), &[named, head as i64]);
                self.step_known_loop(head, *counter, literal_step(step.as_deref()));
            }
            _ => self.step_any_loop(named),
        }
    }

    fn step_known_loop(&mut self, head: StepId, counter: ScalarId, literal_step: Option<i32>) {
        let (after, goes_on) = match self.scalar(counter) {
            Numeric::Real(before) => self.step_float(before),
            before => self.step_whole(before.word(), literal_step),
        };
        // On the way round, the bound has already shown that the counter fits its cell.
        let draft = self.draft.clone();
        for (way, is_finished) in self.fork(goes_on).into_iter().zip([false, true]) {
            self.draft.clone_from(&draft);
            if self.resume(way) {
                if let Numeric::Whole(after) = after {
                    self.narrow(after, CELL, Reason::Interpret);
                }
                self.commit();
                self.put_scalar(counter, after);
                match (after, literal_step) {
                    _ if is_finished => self.path.pop(Loop::BYTES),
                    (Numeric::Whole(after), Some(step @ 1..)) if self.is_bare_delay(head) => {
                        self.report_pause();
                        self.skip_rounds(counter, after, step.into());
                        self.go_on_at(head + 1, true);
                    }
                    _ => self.go_to(head + 1),
                }
            }
        }
    }

    /// Whether the loop is only this NEXT, and nobody counts the starts of its line.
    fn is_bare_delay(&self, head: StepId) -> bool {
        let is_counted = self.job.options.profile || self.starts_stop_line();
        self.draft.step == head + 1 && !is_counted && self.job.outline.entries.contains_key(&self.draft.step)
    }

    /// Passes at once the rounds of a delay that would neither end it nor use up the time.
    fn skip_rounds(&mut self, counter: ScalarId, now: Value, step: i64) {
        let (cycles, bound) = (i64::from(self.draft.cycles), self.field(Field::Bound, Width::I32));
        let must_stop = self.load(word!(floor), Width::I64);
        let time = self.ir.select(must_stop, 0, self.path.budget.plus(-1));
        let distance = self.ir.binary(Subtract, bound, now);
        let [by_time, by_bound] = [(time, cycles), (distance, step)].map(|(total, each)| {
            let total = self.ir.binary(Max, total, 0);
            let total = self.ir.binary(Min, total, CELL.max);
            self.ir.binary(FloorDivide, total, each)
        });
        let rounds = self.ir.binary(Min, by_time, by_bound);
        let [spent, advance] = [cycles, step].map(|each| self.ir.binary(Multiply, rounds, each));
        self.spend(spent);
        let after = self.ir.binary(Add, now, advance);
        let after = self.ir.fit(after, Width::I32);
        self.put_scalar(counter, Numeric::Whole(after));
    }

    /// The counter's next value, and whether the loop goes on.
    fn step_whole(&mut self, before: Value, literal_step: Option<i32>) -> (Numeric, Value) {
        let step = literal_step.map_or_else(|| self.field(Field::Step, Width::I32), |step| i64::from(step).into());
        let (after, bound) = (self.ir.binary(Add, before, step), self.field(Field::Bound, Width::I32));
        let rises = self.ir.binary(Less, 0, step);
        let (low, high) = (self.ir.select(rises, after, bound), self.ir.select(rises, bound, after));
        (Numeric::Whole(after), self.ir.binary(LessOrEqual, low, high))
    }

    fn step_float(&mut self, before: Real) -> (Numeric, Value) {
        let [step, limit] = [Field::Step, Field::Limit].map(|field| Real::rounded(self.field(field, Width::I64)));
        let after = self.float_arithmetic(syntax::Operator::Add, before, step, true);
        let [value, limit] = self.ranks([after, limit]);
        let goes_on = match step.bits.as_constant() {
            Some(1..) => self.ir.binary(LessOrEqual, value, limit),
            Some(..=-1) => self.ir.binary(LessOrEqual, limit, value),
            _ => {
                let (is_below, is_above) = (self.ir.binary(Less, value, limit), self.ir.binary(Less, limit, value));
                let (side, direction) = (self.ir.binary(Subtract, is_above, is_below), self.signum(step.bits));
                self.ir.binary(NotEqual, side, direction)
            }
        };
        (after.into(), goes_on)
    }

    fn step_any_loop(&mut self, named: i64) {
        self.path.forget(&mut self.ir);
        let target = self.call_free(helper!(loops::next), &[self.path.top, named.into()], None);
        self.path.top = self.load(word!(stack_pointer), Width::U8);
        self.commit();
        let [goes_on, finished] = self.fork(target.plus(-FINISHED));
        if self.resume(goes_on) {
            let program = self.job.program;
            self.report_pause();
            self.go_to_computed(target, |entry| entry > 0 && program.counter_of(entry - 1).is_some());
        }
        self.resume(finished);
    }
}
