//! Choosing the code for a step by its action, with SYS and WAIT.

use super::Lowering;
use super::lowering::step_value;
use crate::basic::syntax::{Action, Number};
use crate::basic::{Type, token};
use crate::firmware::ram;
use crate::native::cost;
use crate::native::ir::{Operator, Reason, Shortcut};
use crate::native::plan::{EXPRESSION_FLOOR, can_idle, is_clock, stack_demand};
use crate::native::runtime::{bus, helper, input, routines, strings, word};

impl Lowering<'_> {
    pub(super) fn statement(&mut self) {
        let action = &self.job.program.steps[self.draft.step].action;
        match stack_demand(self.draft.step, self.job.program, self.job.layout) {
            _ if self.job.leftovers.feeds_condition[self.draft.step] => self.stop(Reason::Interpret),
            _ if self.job.leftovers.precedes_unseen_call[self.draft.step] => self.stop(Reason::Outdated),
            Some(demand) => {
                if let Some(excess @ 1..) = demand.checked_sub(self.job.guesses.lowest_stack_pointer - EXPRESSION_FLOOR)
                {
                    self.require_room(excess);
                }
                self.action(action);
            }
            None => self.stop(Reason::Interpret),
        }
    }

    fn action(&mut self, action: &Action) {
        match action {
            Action::Run(target) if self.job.guesses.restarts => self.run(target.as_ref()),
            Action::Command(token::CLR, _) if self.job.guesses.restarts => self.clear(false),
            Action::Error | Action::Run(_) | Action::Command(..) => self.stop(Reason::Interpret),
            Action::Dim(place) => self.dimension(place),
            Action::Nothing | Action::Data(_) => self.commit(),
            Action::Define(definition) => self.define(*definition),
            Action::Assign(place, value) if self.job.program.type_of(place) == Type::Integer => {
                self.assign(place, |this| this.number(value));
            }
            Action::Assign(place, value) => self.assign(place, |this| this.number_to_round(value)),
            Action::AssignText(place, value) if is_clock(self.job.program, place) => {
                let text = self.text(value);
                self.call(helper!(strings::set_clock), &[text, self.path.budget]);
                self.commit();
            }
            Action::AssignText(place, value) => {
                self.make_if_missing(place);
                let operands = [self.text_place(place), self.text(value)];
                self.call(helper!(strings::assign), &operands);
                self.commit();
            }
            Action::If(condition) => self.condition(condition),
            Action::Goto(line) => self.jump(line, false),
            Action::Gosub(line) => self.jump(line, true),
            Action::On { selector, targets, gosub, .. } => self.on(selector, targets, *gosub),
            Action::Return => self.return_from_call(),
            Action::For { counter, start, limit, step } => self.open_loop(*counter, start, limit, step.as_deref()),
            Action::Next { counter, likely_for } => self.next(*counter, *likely_for),
            Action::Poke(address, value) => {
                self.charge(cost::POKE);
                let operands = [self.address(address), self.byte(value), self.path.budget];
                let is_setting = |address| address < ram::SYSTEM_END.into() && bus::is_free_to_change(address as u16);
                if operands[0].as_constant().is_some_and(is_setting) {
                    self.call_free(helper!(bus::set_byte), &operands[..2], None);
                } else {
                    self.call_free(helper!(bus::poke), &operands, self.unless_chip(operands[0], Shortcut::Poke));
                }
                self.commit();
            }
            Action::Wait { address, mask, invert } => self.wait(address, mask, invert.as_deref()),
            Action::Sys(address) => self.sys(address),
            Action::Print(item) => {
                self.print(item);
                self.commit();
            }
            Action::PrintFile(file, items) => self.print_file(file, items),
            Action::Input { file: Some(file), places, .. } => self.input_file(file, places),
            Action::Input { file: None, prompt, places } => self.input(prompt.as_deref(), places),
            Action::Read(place) => self.read(place),
            Action::Restore => {
                self.call_free(helper!(input::restore), &[], None);
                self.commit();
            }
            Action::Get(place) => self.get(place),
        }
    }

    pub(super) fn stop(&mut self, reason: Reason) {
        self.leave(reason, step_value(self.draft.step));
    }

    fn sys(&mut self, address: &Number) {
        self.charge(cost::SYS);
        let (address, end) = (self.address(address), self.job.program.steps[self.draft.step].end);
        self.commit();
        self.store(word!(call_address), address);
        // Anything else after the address is for the routine to read.
        if !matches!(self.job.program.text(end..end + 1), [0 | b':']) {
            return self.stop(Reason::Call);
        }
        let has_run = self.call(helper!(routines::sys), &[address, self.path.top, self.path.budget]);
        self.pay_helpers();
        self.guard(has_run, Reason::Call);
    }

    /// While it has to wait, the step lets time pass and starts again.
    fn wait(&mut self, address: &Number, mask: &Number, invert: Option<&Number>) {
        self.charge(cost::POKE);
        let (address, mask) = (self.address(address), self.byte(mask));
        let (invert, byte) = (invert.map_or(0.into(), |invert| self.byte(invert)), self.peek(address));
        let byte = self.ir.binary(Operator::Xor, byte, invert);
        let bits = self.ir.binary(Operator::And, byte, mask);
        if !can_idle(&self.job.program.steps[self.draft.step]) {
            self.guard(bits, Reason::Interpret);
            return self.commit();
        }
        let [done, waiting] = self.fork(bits);
        if self.resume(waiting) {
            let cycles = self.call_free(helper!(bus::idle), &[address, self.path.budget], None);
            self.spend(cycles);
            self.go_to(self.draft.step);
        }
        if self.resume(done) {
            self.commit();
        }
    }
}
