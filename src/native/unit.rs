//! One program text, with all that has been compiled and learned from it, and a turn of its compiled code.

use std::collections::BTreeSet;
use std::mem;
use std::sync::Arc;
use std::time::Duration;

use super::cache::{Cache, CodeId};
use super::code::Code;
use super::ir::{Exit, Reason};
use super::layout::Layout;
use super::lower::{Job, lower};
use super::mirror::stack::{Stack, Underlay};
use super::mirror::{self, Numbers, resume};
use super::plan::{DEEP_STACK, Guesses, Leftovers, Outline, Region, continues_read, rewritten_jump};
use super::runtime::{Context, Jiffies, Kept, Notes, State};
use super::{HandOver, Host, Options, scratch};
use crate::basic::flow::Flow;
use crate::basic::syntax::{Action, Place, StepId, Tree};
use crate::firmware::{entry, ram};
use crate::machine::{Machine, Memory};

/// The fewest cycles that a turn takes. The session only hears of a breakpoint again once time has passed, and for a
/// cycle the 6502 still sees an interrupt that a helper has dealt with.
pub const LEAST_TURN: u64 = 2;

/// After this many clearings of its variables a program is taken to keep restarting. Many clear once, as they begin.
const CLEARINGS_OF_RESTARTS: u32 = 2;

#[derive(Clone)]
pub struct Unit {
    pub program: Arc<Tree>,
    pub flow: Arc<Flow>,
    pub leftovers: Leftovers,
    pub layout: Layout,
    pub guesses: Guesses,
    pub cache: Cache,
    /// `None` when the cells have to be filled afresh.
    numbers: Option<Numbers>,
    /// Where the variables ended at the last look, and how often they have been seen to shrink.
    variables_end: u16,
    clearings: u32,
    kept: Kept,
    underlay: Underlay,
    state: Box<State>,
}

/// How a turn of compiled code ended.
pub struct Turn {
    pub exit: Exit,
    /// The code that ran last.
    pub code: CodeId,
    /// The step is a PEEK at what compiled code does not keep.
    pub reads_leftovers: bool,
    /// Where the data pointer was before a READ that the 6502 is to finish.
    pub read_start: Option<u16>,
    /// The step was given up only because an interrupt comes before it.
    pub is_late: bool,
    /// Cycles that are still to pass, once the 6502 has taken that interrupt.
    pub arrears: u64,
    pub compile_time: Duration,
}

impl Unit {
    pub fn new(program: Tree) -> Self {
        let flow = Flow::of(&program);
        Self {
            leftovers: Leftovers::new(&program, &flow),
            flow: Arc::new(flow),
            underlay: Underlay::default(),
            layout: Layout::default(),
            guesses: Guesses::new(&program),
            cache: Cache::new(&program),
            numbers: None,
            variables_end: 0,
            clearings: 0,
            kept: Kept::new(&program),
            state: bytemuck::zeroed_box(),
            program: Arc::new(program),
        }
    }

    pub fn allow_for_stack(&mut self, pointer: u8) {
        if pointer < self.guesses.lowest_stack_pointer {
            self.guesses.lowest_stack_pointer = DEEP_STACK;
            self.cache.clear();
        }
    }

    /// Call before each statement that the 6502 starts.
    pub fn watch_for_restarts(&mut self, memory: &Memory) {
        let end = memory.word(ram::ARRAYS_END);
        if end < mem::replace(&mut self.variables_end, end) && !self.guesses.restarts {
            self.clearings += 1;
            if self.clearings == CLEARINGS_OF_RESTARTS {
                self.guesses.restarts = true;
                self.cache.clear();
            }
        }
    }

    /// Whether memory still has this program, but for line numbers that compiled code can read as it jumps.
    pub fn keeps_up_with(&mut self, memory: &Memory) -> bool {
        if self.program.is_in(memory) {
            return true;
        }
        let Some(changes) = self.program.changes_in(memory) else { return false };
        let jumps = changes.map(|address| rewritten_jump(&self.program, address, memory[address]));
        // Which steps feed an IF on a string was worked out from the jumps as they were written.
        let Some(jumps) = jumps.collect::<Option<Vec<_>>>().filter(|_| !self.leftovers.feeds_condition.contains(&true))
        else {
            return false;
        };
        for jump in jumps.into_iter().filter(|&jump| self.guesses.rewritten_jumps.insert(jump)) {
            self.cache.drop_line(self.program.steps[jump].line);
        }
        true
    }

    /// Brings the layout, the guesses and the cells up to date, and drops any code that this makes wrong.
    pub fn load_variables(&mut self, machine: &Machine) -> Result<(), HandOver> {
        let memory = machine.memory();
        if !self.layout.is_current(memory) {
            let layout = Layout::survey(&self.program, memory).ok_or(HandOver::IrregularMemory)?;
            self.cache.drop_misfits(&layout);
            mirror::mark_plain_pages(machine, layout.in_use(&self.program), &mut self.state);
            (self.layout, self.numbers) = (layout, None);
        }
        if !self.numbers.as_ref().is_some_and(|numbers| numbers.are_current(memory)) {
            self.load_numbers(memory)?;
        }
        let is_heap_in_place =
            (self.layout.extent.end..=self.layout.ceiling).contains(&memory.word(ram::STRINGS_START));
        is_heap_in_place.then_some(()).ok_or(HandOver::IrregularMemory)
    }

    fn load_numbers(&mut self, memory: &Memory) -> Result<(), HandOver> {
        if self.numbers.as_mut().and_then(|numbers| numbers.load(memory, &mut self.state)).is_none() {
            let before = self.guesses.clone();
            self.numbers = Numbers::bind(&self.program, &self.layout, &mut self.guesses, memory, &mut self.state);
            self.cache.drop_belied(&before, &self.guesses);
        }
        self.numbers.as_ref().ok_or(HandOver::StrayZero)?;
        self.cache.drop_unsteady(&self.state.cells, &mut self.guesses);
        Ok(())
    }

    /// Whether the 6502 is about to read leftovers, in `step` or the rest of its statement.
    pub fn foresees_stale_read(&mut self, step: StepId, machine: &Machine) -> bool {
        let routine = (machine.cpu.pc == entry::CALL_ADDRESS).then(|| machine.memory().word(ram::CALL_ADDRESS));
        if self.leftovers.wants_rehearsal(step, routine) {
            let findings = scratch::rehearse(machine);
            if findings.reads_leftovers {
                return true;
            }
            self.leftovers.note_rehearsal(&self.program, &self.flow, step, findings.has_called);
        }
        false
    }

    /// The variables must be loaded.
    pub fn compile(&mut self, region: &Region, options: &Options, pauses: &BTreeSet<u16>) {
        let Self { program, flow, layout, guesses, leftovers, cache, state, .. } = self;
        let layout = if guesses.restarts { &Layout::empty(program) } else { &*layout };
        // This code will set such a variable unchecked, so no later code may take it for a constant.
        for &step in &region.steps {
            if let Action::Assign(Place::Scalar(scalar), _) = program.steps[step].action {
                guesses.steady_scalars[scalar] &= layout.scalars[scalar].is_some();
            }
        }
        let (outline, cells) = (&Outline::of(program, flow, guesses, region), &state.cells);
        let (function, reliance) =
            lower(Job { program, layout, guesses, cells, leftovers, options, region, outline, pauses });
        cache.add(program, layout, region, Code::new(function, options.compile_at_once), reliance);
    }

    /// Runs from `start`, and leaves the machine ready for the 6502 to go on. The variables must be loaded.
    pub fn run(
        &mut self,
        start: (CodeId, StepId),
        machine: &mut Machine,
        host: &mut dyn Host,
        jiffies: Jiffies,
        until: u64,
    ) -> Turn {
        let Self { program, layout, guesses, state, .. } = self;
        Stack { program, layout, guesses }.load(machine.memory(), machine.cpu.s, state);
        self.underlay.before_turn(machine);
        state.stack_pointer = machine.cpu.s.into();
        state.budget = i64::try_from(until.min(jiffies.handler_at) - machine.cycles()).unwrap_or(i64::MAX);
        (state.floor, state.floor_in_pause) = (0, if host.stops_at_pause() { State::STOP_SOON } else { 0 });
        state.starts_to_stop = host.starts_to_stop().map_or(0, |starts| *starts as i64);
        let deadline = machine.cycles() + state.budget as u64;
        let (kept, cursors, notes) = (&mut self.kept, mirror::load_cursors(machine.memory()), Notes::default());
        let mut context =
            Context { state, machine, host, program, layout, guesses, kept, cursors, jiffies, deadline, notes };
        let (exit, code) = follow(&self.cache, &mut context, start);
        context.roll_back();
        mirror::store_cursors(&context.cursors, context.machine.memory_mut());
        let now = context.time_at(context.state.budget).max(context.machine.cycles());
        let Notes { reads_leftovers, is_late, read_start, compile_time, .. } = context.notes;
        let arrears = jiffies.pass(machine, now + if exit.reason == Reason::OutOfTime { 0 } else { LEAST_TURN });
        self.underlay.after_turn(machine, state.stack_pointer as u8);
        Stack { program, layout, guesses }.store(state, machine.memory_mut());
        self.write_back(machine, exit);
        self.report(host, machine.cycles());
        self.learn_from(exit);
        let read_start = continues_read(&self.program, exit.step).then_some(read_start);
        Turn { exit, code, reads_leftovers, read_start, is_late, arrears, compile_time }
    }

    /// Passes on what each line has cost since the last call.
    pub fn report_lines(&mut self, host: &mut dyn Host) {
        let tallies = self.state.line_starts.iter_mut().zip(&mut self.state.line_cycles);
        for (line, (starts, cycles)) in self.program.lines.iter().zip(tallies).filter(|(_, (_, cycles))| **cycles > 0) {
            host.line_ran(line.number, mem::take(starts) as u64, mem::take(cycles) as u64);
        }
    }

    fn write_back(&mut self, machine: &mut Machine, exit: Exit) {
        let (Self { program, layout, guesses, state, numbers, .. }, memory) = (&mut *self, machine.memory_mut());
        match numbers {
            Some(numbers) if layout.is_as_surveyed() => numbers.store(state, memory),
            _ => mirror::store_every_number(program, layout, guesses, state, memory),
        }
        self.variables_end = self.layout.extent.end;
        machine.cpu.s = self.state.stack_pointer as u8;
        match exit.reason {
            Reason::Call => resume::in_call(machine, &self.program, exit.step, self.state.call_address as u16),
            _ => resume::at_step(machine, &self.program, exit.step),
        }
    }

    fn report(&mut self, host: &mut dyn Host, now: u64) {
        if let Some(starts) = host.starts_to_stop() {
            *starts = self.state.starts_to_stop as u64;
        }
        if mem::take(&mut self.state.has_paused) != 0 {
            host.paused(now);
        }
    }

    fn learn_from(&mut self, exit: Exit) {
        match exit.reason {
            Reason::WrongGuess if !self.guesses.cautious_steps[exit.step] => {
                let before = self.guesses.clone();
                self.guesses.cautious_steps[exit.step] = true;
                self.guesses.infer(&self.program);
                self.numbers = None;
                self.cache.drop_belied(&before, &self.guesses);
            }
            Reason::Astray => self.guesses.irregular_steps[exit.step] = true,
            Reason::Outdated => {}
            _ => return,
        }
        self.cache.drop_line(self.program.steps[exit.step].line);
    }
}

/// Goes from region to region until the 6502 is needed or the time is up.
fn follow(cache: &Cache, context: &mut Context, (mut id, mut step): (CodeId, StepId)) -> (Exit, CodeId) {
    loop {
        let Some(code) = cache.code(id) else { return (Exit { reason: Reason::Interpret, step }, id) };
        let exit = code.run(context, step);
        // Staying in the same code gives the same cycle count wherever time runs out.
        let next = || if code.has_entry(exit.step) { Some(id) } else { cache.entry(exit.step) };
        match (exit.reason == Reason::Elsewhere).then(next).flatten() {
            Some(next) if context.state.budget <= context.state.floor => {
                return (Exit { reason: Reason::OutOfTime, ..exit }, next);
            }
            Some(next) => (id, step) = (next, exit.step),
            None => return (exit, id),
        }
    }
}
