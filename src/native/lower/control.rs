//! IF, GOTO, GOSUB, ON and RETURN.

use super::Lowering;
use super::lowering::step_value;
use crate::basic::Type;
use crate::basic::memory::Call;
use crate::basic::syntax::{Expression, Number, Place, StepId, Target};
use crate::native::cost;
use crate::native::ir::{Reason, Width};
use crate::native::plan::stand_in_for_text;
use crate::native::runtime::{Field, Frame, helper, jumps, loops, strings};

impl Lowering<'_> {
    pub(super) fn condition(&mut self, condition: &Expression) {
        let (program, step) = (self.job.program, self.draft.step);
        let holds = match (condition.as_number(), stand_in_for_text(program, step)) {
            (Some(number), _) => self.number(number).word(),
            (None, Some(scalar)) if program.scalars[scalar].of() == Type::Text => {
                let text = self.text_place(&Place::Scalar(scalar));
                self.charge(cost::MEASURE);
                self.call_free(helper!(strings::length), &[text], None)
            }
            (None, scalar) => self.variable(&Place::Scalar(scalar.expect("the step was found compilable"))).word(),
        };
        let next_line = program.line_of(step).steps.end;
        // A false condition skips the rest of the line. Both outcomes are charged half of that.
        let rest = program.steps[next_line - 1].end - program.steps[step].end;
        self.charge(cost::IF + cost::SKIP_BYTE * rest as u32 / 2);
        self.commit();
        let [then, otherwise] = self.fork(holds);
        if self.resume(otherwise) {
            self.go_to(next_line);
        }
        self.resume(then);
    }

    /// GOTO or GOSUB.
    pub(super) fn jump(&mut self, target: &Target, is_call: bool) {
        let (program, step) = (self.job.program, self.draft.step);
        let is_rewritten = self.job.guesses.rewritten_jumps.contains(&step);
        let computed = is_rewritten.then(|| self.call(helper!(jumps::target), &[step_value(step)]));
        if is_call {
            self.require_room(Call::BYTES);
        }
        self.commit();
        if is_call {
            self.push_call();
        }
        match computed {
            Some(target) => self.go_to_computed(target, |entry| program.starts_line(entry)),
            None => self.go_to_line(target),
        }
    }

    pub(super) fn on(&mut self, selector: &Number, lines: &[Target], is_call: bool) {
        let selector = self.byte(selector);
        self.charge(cost::ON);
        if is_call {
            self.require_room(Call::BYTES);
        }
        self.commit();
        let ways = self.switch(selector, &Vec::from_iter(1..=lines.len() as u32));
        let unchosen = self.set_aside();
        for ((index, line), way) in (0..).zip(lines).zip(ways) {
            self.resume([way]);
            self.spend(i64::from(cost::GOTO) * index);
            if is_call {
                self.push_call();
            }
            self.go_to_line(line);
        }
        self.resume([unchosen]);
    }

    pub(super) fn return_from_call(&mut self) {
        self.charge(cost::RETURN);
        let counters = self.field(Field::Counters, Width::I64);
        self.unwind_if(counters, Reason::Interpret, helper!(loops::under_loops), &[]);
        let origin = self.field(Field::Origin, Width::I32);
        self.guard(origin.plus(-Frame::NO_ORIGIN), Reason::Interpret);
        self.commit();
        self.path.pop(Call::BYTES);
        let steps = &self.job.program.steps;
        match origin.plus(1).as_constant() {
            Some(target) => self.go_on_at(target as StepId, true),
            None => {
                self.go_to_computed(origin.plus(1), |entry| steps[..entry].last().is_some_and(|it| it.action.is_call()))
            }
        }
    }

    fn push_call(&mut self) {
        self.loops_at_calls.insert(self.draft.step + 1, self.path.frames.origins());
        self.spend(i64::from(cost::GOSUB));
        self.push_frame(Call::BYTES, 0.into(), []);
    }

    pub(super) fn go_to_line(&mut self, target: &Target) {
        let (program, line) = (self.job.program, target.line.expect("the step was found compilable"));
        self.spend(i64::from(cost::jump(program.steps[self.draft.step].line, line)));
        self.go_to(program.first_step(line));
    }
}
