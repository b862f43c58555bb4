//! The probe: it hears of each statement and trap as the run goes forward, and decides whether to stop there.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::aim::Aim;
use super::journal::Entry;
use super::stack::call_depth;
use super::trail::Trail;
use super::{Halt, Point, PointId, Statement, Target};
use crate::basic::evaluate::evaluate;
use crate::basic::syntax::Tree;
use crate::firmware::{entry, ram};
use crate::machine::{Event, Machine, Trap, WideTraps};
use crate::session::{BasicError, Session, jumps_to_statement, runs_machine_code};

/// The [`Lookout::effort`] of hearing an event, ruling out a condition without the 6502, having BASIC work it out,
/// finding a watched variable and reading a value.
const HEARING: u64 = 60;
const GLANCE: u64 = 100;
const CONDITION: u64 = 7_000;
const FINDING: u64 = 600;
const READING: u64 = 10;

#[derive(Default)]
pub struct Lookout {
    pub points: Vec<Point>,
    pub last_id: PointId,
    pub ignores_errors: bool,
    pub aim: Aim,
    pub halt: Option<Halt>,
    /// Absent while the past is searched.
    pub trail: Option<Trail>,
    /// The time that its work has taken, as the cycles that a replay with no probe would have run in that time.
    pub effort: u64,
    /// The run has already stopped for whatever happens up to this moment.
    after: u64,
    /// A program has been running since the last prompt.
    has_run: bool,
    tree: Option<Tree>,
}

impl Lookout {
    pub fn lock(shared: &Mutex<Self>) -> MutexGuard<'_, Self> {
        shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes `lookout` the session's probe, with the traps that it needs now.
    pub fn probe(lookout: &Arc<Mutex<Self>>, session: &mut Session) {
        let (shared, traps) = (Arc::clone(lookout), Self::lock(lookout).traps(session));
        let probe = move |event, machine: &Machine, now| Self::lock(&shared).hear(event, machine, now);
        session.set_probe(Box::new(probe), traps);
    }

    pub fn start_trail(&mut self, session: &mut Session) {
        self.trail = Some(Trail::new(session));
        self.points.iter_mut().for_each(|point| point.met_since = (0, Vec::new()));
    }

    pub fn present(&self) -> u64 {
        self.trail.as_ref().map_or(0, |trail| trail.present)
    }

    /// The run has been changed at this moment, and has no future any more.
    pub fn go_on_from(&mut self, session: &mut Session) {
        self.points.iter_mut().for_each(|point| point.met_since.0 = point.met_since.0.min(session.now()));
        if let Some(trail) = &mut self.trail {
            trail.go_on_from(session);
        }
    }

    pub fn set_off(&mut self, aim: Aim, session: &Session) {
        (self.aim, self.after, self.halt) = (aim, session.now(), None);
        self.has_run = !session.is_at_prompt() && session.current_line().is_some();
        self.points.iter_mut().for_each(|point| point.seen = point.target.read(session.machine()));
    }

    pub fn is_overdue(&self, now: u64) -> bool {
        self.aim.deadline.is_some_and(|deadline| now >= deadline)
    }

    /// Looks at the watches without waiting for the end of the statement.
    pub fn look_within_statement(&mut self, machine: &Machine) -> Option<Halt> {
        self.has_run.then(|| self.look(machine, Target::is_watch))?
    }

    fn traps(&self, session: &Session) -> WideTraps {
        let at = |trap, address| (trap, address..=address);
        let boundaries = session.statement_jumps().iter().copied().chain([entry::HANDLE_ERROR, entry::PROMPT]);
        let mut traps: Vec<_> = boundaries.map(|address| at(Trap::Execute, address)).collect();
        traps.extend(self.points.iter().filter_map(|point| match point.target {
            Target::Code(address) => Some(at(Trap::Execute, address)),
            Target::Byte(address) => Some(at(Trap::Write, address)),
            _ => None,
        }));
        let code = if self.aim.enters_rom { 0..=u16::MAX } else { 0x0100..=0xBFFF };
        traps.extend(self.aim.instruction.map(|_| (Trap::Execute, code)));
        traps
    }

    fn hear(&mut self, event: Event, machine: &Machine, now: u64) -> bool {
        self.effort += HEARING;
        let halt = match event {
            Event::Breakpoint => self.before_instruction(machine, now),
            // The ROMs finish their statement first.
            Event::Written { address, .. } if runs_machine_code(machine) => {
                self.look(machine, |target| *target == Target::Byte(address))
            }
            _ => None,
        };
        let halt = halt.filter(|_| now > self.after);
        let stops = halt.is_some();
        self.halt = halt.or(self.halt.take());
        stops
    }

    fn before_instruction(&mut self, machine: &Machine, now: u64) -> Option<Halt> {
        let (pc, memory) = (machine.cpu.pc, machine.memory());
        let line = Some(memory.word(ram::CURRENT_LINE)).filter(|line| line.to_be_bytes()[0] != ram::DIRECT_MODE);
        let is_between = jumps_to_statement(memory, pc);
        let starting = line.filter(|_| is_between);
        if let Some((trail, line)) = self.trail.as_mut().zip(starting) {
            trail.note_statement(line, machine, now);
        }
        self.has_run |= starting.is_some();

        let is_boundary = is_between || matches!(pc, entry::HANDLE_ERROR | entry::PROMPT);
        if let Some(trail) = self.trail.as_mut().filter(|_| is_boundary) {
            let place = starting.map_or(Entry::NO_STATEMENT, |line| (line, memory.word(ram::TEXT_POINTER)));
            trail.journal.note(place, machine, now);
        }
        let changed = is_boundary.then(|| self.look(machine, Target::is_watch)).flatten();
        let met = self.meet_breakpoints(machine, starting, now);
        let failed = (pc == entry::HANDLE_ERROR && line.is_some() && !self.ignores_errors)
            .then_some(Halt::Error(BasicError { number: machine.cpu.x, line }));
        let ended = (pc == entry::PROMPT && std::mem::take(&mut self.has_run)).then_some(Halt::Ended);
        failed.or(changed).or(met).or(ended).or_else(|| self.has_arrived(machine, starting).then_some(Halt::Arrived))
    }

    fn has_arrived(&mut self, machine: &Machine, starting: Option<u16>) -> bool {
        let Aim { statement, instruction, enters_rom, .. } = self.aim;
        let is_within = |depth| {
            depth == usize::MAX
                || tree_in(&mut self.tree, machine).is_none_or(|tree| call_depth(tree, machine) <= depth)
        };
        instruction.is_some_and(|stack| machine.cpu.s >= stack && (enters_rom || runs_machine_code(machine)))
            || starting.is_some() && statement.is_some_and(is_within)
    }

    /// Looks at all of these watches, and gives the first that has changed.
    fn look(&mut self, machine: &Machine, is_due: impl Fn(&Target) -> bool) -> Option<Halt> {
        let change = |point: &mut Point| {
            self.effort += FINDING + READING * point.seen.len() as u64;
            let (what, old, new) = point.look(machine)?;
            holds(point, machine, self.trail.is_none(), &mut self.effort)?.err().or(Some(Halt::Changed {
                point: point.id,
                what,
                old,
                new,
            }))
        };
        self.points.iter_mut().filter(|point| is_due(&point.target)).filter_map(change).reduce(|first, _| first)
    }

    fn meet_breakpoints(&mut self, machine: &Machine, starting: Option<u16>, now: u64) -> Option<Halt> {
        let meet = |point: &mut Point| {
            let is_here = match point.target {
                Target::Code(address) => address == machine.cpu.pc,
                Target::Statement(statement) if Some(statement.line) == starting => {
                    Statement::current(tree_in(&mut self.tree, machine)?, machine) == Some(statement)
                }
                _ => false,
            };
            let halt = is_here
                .then(|| holds(point, machine, self.trail.is_none(), &mut self.effort))??
                .err()
                .unwrap_or(Halt::Breakpoint(point.id));
            point.met_since.1.push(now);
            Some(halt)
        };
        self.points.iter_mut().filter_map(meet).reduce(|first, _| first)
    }
}

/// `None` if the point has a condition that is false. One that fails is a reason to stop too.
fn holds(point: &Point, machine: &Machine, is_searching: bool, effort: &mut u64) -> Option<Result<(), Halt>> {
    let Some(condition) = &point.condition else { return Some(Ok(())) };
    *effort += GLANCE;
    (!is_searching || condition.verdict(machine) != Some(false)).then_some(())?;
    *effort += CONDITION;
    match evaluate(machine, &condition.tokens) {
        Ok(value) => value.is_true().then_some(Ok(())),
        Err(failure) => Some(Err(Halt::BadCondition(point.id, failure.into()))),
    }
}

/// Parses the program again only if it has changed.
fn tree_in<'a>(tree: &'a mut Option<Tree>, machine: &Machine) -> Option<&'a Tree> {
    if !tree.as_ref().is_some_and(|tree| tree.is_in(machine.memory())) {
        *tree = Tree::in_memory(machine.memory());
    }
    tree.as_ref()
}
