//! The native engine as a session sees it: before each statement, it may take over from the 6502 for a while.

use std::collections::BTreeSet;
use std::mem;
use std::num::NonZeroU8;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::HandOver;
use super::admission::admit;
use super::cache::CodeId;
use super::hooks::Hooks;
use super::ir::Reason;
use super::plan::{DEEP_STACK, loses_cursor};
use super::runtime::Jiffies;
use super::scratch::{Replay, restore_leftovers};
use super::unit::{LEAST_TURN, Unit};
use crate::basic::syntax::{Start, StepId};
use crate::firmware::{entry, ram};
use crate::machine::{BASIC_START, KERNAL_START, Machine, Memory, Observer};

/// Emulating this many cycles takes about as long as parsing a program, and each byte of it.
const PARSE_CYCLES: u64 = 30_000;
const PARSE_CYCLES_PER_BYTE: u64 = 5;
/// A statement that takes longer is waiting, which compiling it would not shorten.
const LONGEST_STATEMENT: u64 = 200_000;
/// A review drops the code that was compiled before all of its variables existed. The first comes this many cycles
/// after compiling a region, for each of its steps.
const REVIEW_CYCLES_PER_STEP: u64 = 100_000;
/// Each wait for a review is this many times the last.
const REVIEW_GROWTH: u64 = 32;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The line whose starts count towards [`Host::starts_to_stop`].
    pub stop_line: Option<u16>,
    pub profile: bool,
    /// Makes host code of each line when it is first reached, however little it runs.
    pub compile_at_once: bool,
}

/// Hears of what compiled code does in place of the firmware.
pub trait Host: Observer {
    /// `tab_stop` is the argument of the TAB that printed them, if one did.
    fn printed(&mut self, petscii: &[u8], tab_stop: Option<NonZeroU8>, machine: &Machine);

    /// An INPUT has taken this from the key buffer.
    fn line_entered(&mut self, petscii: &[u8], machine: &Machine);

    /// Whether this is a file on the drive that is open for writing from start to end.
    fn is_writing(&self, device: u8, secondary: u8) -> bool;
    fn write_file(&mut self, secondary: u8, bytes: &[u8]);
    /// What is still to be read of a file on the drive.
    fn rest_of_file(&self, device: u8, secondary: u8) -> Option<&[u8]>;
    fn skip_in_file(&mut self, secondary: u8, count: usize);

    /// Called before each turn of a program that may read scratch memory. Returns the cycle by which to call again.
    fn keep_checkpoint(&mut self, machine: &Machine) -> u64;
    /// Uses up the checkpoints, for a replay that leads to cycle `now`.
    fn take_replay(&mut self, now: u64) -> Option<Box<dyn Replay>>;

    /// Counts down as the stop line starts. Compiled code leaves the last start to the 6502.
    fn starts_to_stop(&mut self) -> Option<&mut u64>;

    fn line_ran(&mut self, line: u16, starts: u64, cycles: u64);

    /// The text pointers of the statements that [`Self::paused`] is to hear of.
    fn pauses(&self) -> Arc<BTreeSet<u16>>;
    /// The turn that ends in cycle `now` has been round a pause.
    fn paused(&mut self, now: u64);
    fn stops_at_pause(&self) -> bool;
    /// Asked after each access to a chip or a trapped address. The turn then ends at its next jump back.
    fn wants_turn_to_end(&mut self, machine: &Machine) -> bool;
}

/// What follows an offer of a turn.
enum Next {
    /// Compiled code may get the next statement too.
    Open,
    Interpreted(StepId),
    /// The 6502 runs the step and all that follows, which reads scratch memory for this reason.
    StaleRead(StepId, HandOver),
}

/// A clone shares the compiled code, and goes on exactly as the original would.
#[derive(Clone, Default)]
pub struct Engine {
    options: Options,
    unit: Option<Unit>,
    hooks: Hooks,
    /// Cycles that statements have taken, less those that have paid for compiling.
    credit: u64,
    last_seen_at: u64,
    /// Compiled code has left the next statement to the 6502.
    is_yielding: bool,
    /// Where time ran out. Going on in the same code gives the same cycle count however a run is sliced.
    paused: Option<(CodeId, StepId)>,
    /// The cycle of the next review, and the length of the wait for it.
    review: Option<(u64, u64)>,
    /// The data pointer before a READ that the 6502 has been left to finish.
    read_start: Option<u16>,
    handed_over: Option<HandOver>,
    is_handed_over: bool,
    /// The cycle until which a hand-over lasts, at least.
    retry_at: u64,
    /// Cycles that compiled code has spent past an interrupt. They pass bit by bit, so that none is lost or late.
    arrears: u64,
    cycles: u64,
    compile_time: Duration,
}

impl Engine {
    /// Starts afresh, but for the counts.
    pub fn restart(&mut self, options: Options) {
        *self = Self { options, cycles: self.cycles, compile_time: self.compile_time, ..Self::default() };
    }

    /// Call when the 6502 is about to start a statement. If this returns true, compiled code has run on from there,
    /// at most a little past cycle `until`, and all of BASIC's state is back in the machine.
    pub fn take_turn(&mut self, machine: &mut Machine, host: &mut dyn Host, until: u64) -> bool {
        let now = machine.cycles();
        self.credit += (now - self.last_seen_at).min(LONGEST_STATEMENT);
        self.read_start = None;
        if let Some(unit) = &mut self.unit {
            unit.watch_for_restarts(machine.memory());
        }
        let is_direct = machine.memory()[ram::CURRENT_LINE + 1] == ram::DIRECT_MODE;
        let has_run = self.pay_arrears(machine)
            || !(mem::take(&mut self.is_yielding) || self.retry_at == u64::MAX || is_direct) && {
                if let Err(reason) = self.offer_statement(machine, host, until) {
                    self.hand_over(reason, machine);
                }
                machine.cycles() > now
            };
        self.last_seen_at = machine.cycles();
        self.cycles += self.last_seen_at - now;
        self.credit += self.last_seen_at - now;
        has_run
    }

    /// Notices a hook that keeps the 6502 from ever reaching [`Self::take_turn`].
    pub fn look_for_hook(&mut self, machine: &Machine) {
        let is_in_basic = (BASIC_START..KERNAL_START).contains(&machine.cpu.pc) && self.last_seen_at > 0;
        if is_in_basic && machine.memory().word(ram::STATEMENT_VECTOR) != entry::NEXT_STATEMENT {
            self.hand_over(HandOver::Hooked, machine);
        }
    }

    /// A READ that fails takes no items at all, even if compiled code did its first ones.
    pub fn at_error(&mut self, memory: &mut Memory) {
        if let Some(pointer) = self.read_start.take() {
            memory.set_word(ram::DATA_POINTER, pointer);
        }
    }

    /// What is typed at the prompt gets a fresh chance.
    pub fn at_prompt(&mut self) {
        (self.is_yielding, self.paused, self.read_start) = (false, None, None);
        (self.retry_at, self.arrears) = (0, 0);
    }

    /// The reason for the first hand-over, if there has been one.
    pub fn handed_over(&self) -> Option<&HandOver> {
        self.handed_over.as_ref()
    }

    /// Whether no compiled code has run since the last hand-over.
    pub fn is_handed_over(&self) -> bool {
        self.is_handed_over
    }

    /// The cycles that compiled code has stood for.
    pub fn cycles(&self) -> u64 {
        self.cycles
    }

    pub fn compile_time(&self) -> Duration {
        self.compile_time
    }

    fn hand_over(&mut self, reason: HandOver, machine: &Machine) {
        (self.is_handed_over, self.retry_at) = (true, self.retry_at.max(reason.retry_at(machine.cycles())));
        self.handed_over.get_or_insert(reason);
    }

    fn pay_arrears(&mut self, machine: &mut Machine) -> bool {
        if self.arrears == 0 {
            return false;
        }
        let Ok(Some(jiffies)) = Jiffies::of(machine) else { return false };
        self.arrears = jiffies.pass(machine, machine.cycles() + self.arrears.max(LEAST_TURN));
        true
    }

    /// Lets compiled code run from the 6502's statement if it can, and looks ahead at what is left to the 6502.
    fn offer_statement(&mut self, machine: &mut Machine, host: &mut dyn Host, until: u64) -> Result<(), HandOver> {
        let paused = self.paused.take();
        let may_take_over = machine.cycles() >= self.retry_at;
        let Some(step) = self.find_step(machine.memory(), may_take_over)? else { return Ok(()) };
        // Scratch memory stays stale during a hand-over.
        let outcome = may_take_over.then(|| self.try_turn(step, paused, machine, host, until));
        let outcome = outcome.and_then(|it| it.map_err(|reason| self.hand_over(reason, machine)).ok());
        let outcome = outcome.unwrap_or(Next::Interpreted(step));
        let Some(unit) = &mut self.unit else { return Ok(()) };
        let (step, reason) = match outcome {
            Next::StaleRead(step, reason) => (step, reason),
            Next::Interpreted(step) if loses_cursor(&unit.program, step, machine.memory()) => {
                (step, HandOver::CursorOffScreen)
            }
            Next::Interpreted(step) if unit.foresees_stale_read(step, machine) => (step, HandOver::ReadsScratch),
            Next::Interpreted(_) | Next::Open => return Ok(()),
        };
        if let Some(mut replay) = host.take_replay(machine.cycles()) {
            restore_leftovers(&mut *replay, machine, &unit.program, step);
        }
        Err(reason)
    }

    fn try_turn(
        &mut self,
        step: StepId,
        paused: Option<(CodeId, StepId)>,
        machine: &mut Machine,
        host: &mut dyn Host,
        until: u64,
    ) -> Result<Next, HandOver> {
        let Some(unit) = &mut self.unit else { return Ok(Next::Open) };
        if let Some((_, wait)) = self.review.filter(|&(at, _)| at <= machine.cycles()) {
            if !unit.guesses.restarts {
                unit.cache.drop_outgrown(&unit.layout);
            }
            let wait = wait.saturating_mul(REVIEW_GROWTH);
            self.review = Some((machine.cycles().saturating_add(wait), wait));
        }
        let at_once = self.options.compile_at_once;
        let region = unit.cache.consider(&unit.program, &unit.flow, &unit.guesses, step, &mut self.credit, at_once);
        if region.is_none() && unit.cache.entry(step).is_none() {
            return Ok(Next::Interpreted(step));
        }
        if machine.memory()[ram::CURSOR_ROW] >= ram::ROWS {
            return Ok(Next::StaleRead(step, HandOver::CursorOffScreen));
        }
        let Some(jiffies) = self.prepare(machine)? else { return Ok(Next::Interpreted(step)) };
        let Some(unit) = &mut self.unit else { return Ok(Next::Open) };
        if let Some(region) = region {
            let started = Instant::now();
            unit.compile(&region, &self.options, &host.pauses());
            self.compile_time += started.elapsed();
            let wait = REVIEW_CYCLES_PER_STEP * region.steps.len() as u64;
            self.review = Some((machine.cycles() + wait, wait));
        }
        let resumed = paused.filter(|&(code, at)| at == step && unit.cache.code(code).is_some());
        let Some(start) = resumed.or(unit.cache.entry(step).map(|code| (code, step))) else {
            return Ok(Next::Interpreted(step));
        };
        let checkpoint_at = unit.leftovers.may_be_read.then(|| host.keep_checkpoint(machine));
        let until = [self.review.map(|(at, _)| at), checkpoint_at].into_iter().flatten().fold(until, u64::min);
        let turn = unit.run(start, machine, host, jiffies, until);
        if self.options.profile {
            unit.report_lines(host);
        }
        (self.read_start, self.is_handed_over) = (turn.read_start, false);
        self.arrears += turn.arrears;
        self.compile_time += turn.compile_time;
        let is_statement = unit.program.steps[turn.exit.step].start == Start::Statement;
        let is_left = match turn.exit.reason {
            Reason::OutOfTime => {
                self.paused = Some((turn.code, turn.exit.step));
                false
            }
            Reason::Interpret | Reason::WrongGuess | Reason::Astray | Reason::Outdated => {
                self.is_yielding = is_statement && !turn.is_late;
                self.is_yielding || !is_statement
            }
            Reason::Elsewhere => false,
            Reason::Call => true,
        };
        Ok(match turn.exit.step {
            step if turn.reads_leftovers => Next::StaleRead(step, HandOver::ReadsScratch),
            step if is_left => Next::Interpreted(step),
            _ => Next::Open,
        })
    }

    /// The statement that the 6502 is about to run. The program is only parsed once that has been paid for.
    fn find_step(&mut self, memory: &Memory, may_parse: bool) -> Result<Option<StepId>, HandOver> {
        let size = memory.word(ram::VARIABLES_START).saturating_sub(memory.word(ram::PROGRAM_START));
        let is_due =
            self.options.compile_at_once || self.credit > PARSE_CYCLES + PARSE_CYCLES_PER_BYTE * u64::from(size);
        if self.unit.is_none() && is_due && may_parse {
            let started = Instant::now();
            self.unit = Some(Unit::new(admit(memory)?));
            self.compile_time += started.elapsed();
        }
        let Some(Unit { program, .. }) = &self.unit else { return Ok(None) };
        let step = program.statement_at(memory.word(ram::TEXT_POINTER));
        let step = step.filter(|&step| program.line_of(step).number == memory.word(ram::CURRENT_LINE));
        if step.is_none() {
            self.forget_changed_program(memory);
        }
        Ok(step)
    }

    fn forget_changed_program(&mut self, memory: &Memory) {
        if self.unit.take_if(|unit| !unit.keeps_up_with(memory)).is_some() {
            self.credit = 0;
        }
    }

    /// Loads the variables, unless the machine is in a state that compiled code does not cover.
    fn prepare(&mut self, machine: &Machine) -> Result<Option<Jiffies>, HandOver> {
        let memory = machine.memory();
        if !self.hooks.are_stock(memory) {
            return Err(HandOver::Hooked);
        }
        let is_usual = machine.cpu.s >= DEEP_STACK
            && !machine.cpu.status.decimal
            && u16::from(memory[ram::NEXT_TEMPORARY]) == ram::TEMPORARIES;
        let Some(jiffies) = Jiffies::of(machine)?.filter(|_| is_usual) else { return Ok(None) };
        self.forget_changed_program(memory);
        let Some(unit) = &mut self.unit else { return Ok(None) };
        unit.allow_for_stack(machine.cpu.s);
        unit.load_variables(machine)?;
        let is_in_ram = [unit.program.extent().start, unit.layout.ceiling - 1].iter().all(|&end| machine.is_ram(end));
        is_in_ram.then_some(Some(jiffies)).ok_or(HandOver::IrregularMemory)
    }
}
