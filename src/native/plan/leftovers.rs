//! The steps that the 6502 runs because a later one reads, or may read, what they leave in scratch memory.

use std::collections::BTreeSet;

use super::steps::{is_temporary, stand_in_for_text};
use crate::basic::flow::{Flow, reach};
use crate::basic::syntax::{Action, Expression, Function, Number, Start, Step, StepId, Tree, Walk};
use crate::firmware::{entry, ram};
use crate::machine::Memory;

/// PLOT takes the row in X, and sets the cursor if the carry is clear.
const SYS_X: u16 = ram::SYS_REGISTERS + 1;
const SYS_FLAGS: u16 = ram::SYS_REGISTERS + 3;
const CARRY: u8 = 1;

/// A statement is rehearsed this many times, and after that whenever its count doubles.
const FIRST_REHEARSALS: u32 = 8;

#[derive(Clone)]
pub struct Leftovers {
    /// The steps that can be the last to use the accumulator before an IF on a string, which tests it.
    pub feeds_condition: Vec<bool>,
    /// The steps from the last assignment up to a call of machine code that has not been rehearsed yet.
    pub precedes_unseen_call: Vec<bool>,
    /// Whether the program calls machine code, PEEKs at addresses that it computes, or may lose the cursor.
    pub may_be_read: bool,
    unseen_calls: BTreeSet<StepId>,
    /// Where compiled code has sent SYS.
    routines: BTreeSet<u16>,
    /// For each step from which the statement can still call machine code or PEEK, how often the 6502 has been there.
    visits: Vec<Option<u32>>,
}

impl Leftovers {
    pub fn new(program: &Tree, flow: &Flow) -> Self {
        let steps = || 0..program.steps.len();
        let is_condition = |&step: &StepId| {
            matches!(program.steps[step].action, Action::If(Expression::Text(_)))
                && stand_in_for_text(program, step).is_none()
        };
        let feeds_condition = reach(program, steps().filter(is_condition), |step| {
            if sets_accumulator(&program.steps[step].action) { Vec::new() } else { all_ways_in(program, flow, step) }
        });
        let may_look = |step| rest_of_statement(program, step).any(|step| may_look(&program.steps[step].action));
        let unseen_calls = steps().filter(|&step| calls_machine_code(&program.steps[step].action)).collect();
        Self {
            feeds_condition,
            may_be_read: steps().any(may_look) || program.steps.iter().any(|step| pokes_cursor(&step.action)),
            routines: BTreeSet::new(),
            precedes_unseen_call: lead_up(program, flow, &unseen_calls),
            unseen_calls,
            visits: steps().map(|step| may_look(step).then_some(0)).collect(),
        }
    }

    /// Counts a visit by the 6502, and says whether to rehearse the statement from there. `routine` is what a
    /// compiled SYS is about to call.
    pub fn wants_rehearsal(&mut self, step: StepId, routine: Option<u16>) -> bool {
        self.visits[step].as_mut().is_some_and(|visits| {
            *visits = visits.saturating_add(1);
            routine.is_some_and(|routine| self.routines.insert(routine))
                || *visits <= FIRST_REHEARSALS
                || visits.is_power_of_two()
        })
    }

    /// A rehearsal from `step` has read no leftovers. A call behind an IF only counts if it was made.
    pub fn note_rehearsal(&mut self, program: &Tree, flow: &Flow, step: StepId, has_called: bool) {
        let before = self.unseen_calls.len();
        for seen in rest_of_statement(program, step).filter(|&seen| has_called || seen == step) {
            self.unseen_calls.remove(&seen);
        }
        if self.unseen_calls.len() != before {
            self.precedes_unseen_call = lead_up(program, flow, &self.unseen_calls);
        }
    }
}

fn rest_of_statement(program: &Tree, step: StepId) -> impl Iterator<Item = StepId> {
    let is_within = |later: &&Step| matches!(later.start, Start::Within(_));
    step..=step + program.steps[step + 1..].iter().take_while(is_within).count()
}

/// Takes in only steps that are bound to lead to a call, and so never a loop that comes before one.
fn lead_up(program: &Tree, flow: &Flow, calls: &BTreeSet<StepId>) -> Vec<bool> {
    let action = |step: StepId| &program.steps[step].action;
    reach(program, calls.iter().copied(), |step| {
        let assigns = matches!(action(step), Action::Assign(..) | Action::AssignText(..) | Action::For { .. });
        let has_one_way = |&from: &StepId| {
            flow.successors[from].len() == 1 && !action(from).is_call() && !matches!(action(from), Action::Next { .. })
        };
        let callers = flow.callers[step].iter().copied().filter(|&from| matches!(action(from), Action::Gosub(_)));
        let ways_in = flow.predecessors[step].iter().copied().filter(has_one_way).chain(callers);
        if assigns && !calls.contains(&step) { Vec::new() } else { ways_in.collect() }
    })
}

/// Only the stack knows where RETURN and NEXT go, so any of them may come back to a GOSUB or a FOR.
fn all_ways_in(program: &Tree, flow: &Flow, step: StepId) -> Vec<StepId> {
    let previous = program.steps[..step].last().map(|previous| &previous.action);
    let comes_back = |&from: &StepId| match program.steps[from].action {
        Action::Return => previous.is_some_and(Action::is_call),
        Action::Next { .. } => matches!(previous, Some(Action::For { .. })),
        _ => false,
    };
    let written = flow.predecessors[step].iter().chain(&flow.callers[step]).copied();
    written.chain((0..program.steps.len()).filter(comes_back)).collect()
}

fn sets_accumulator(action: &Action) -> bool {
    matches!(action, Action::Next { .. } | Action::Read(_) | Action::Get(_))
        || action.has(|part| part.text().is_none_or(is_temporary))
}

/// The KERNAL knows nothing of BASIC's scratch memory.
fn calls_machine_code(action: &Action) -> bool {
    let is_kernal = |address: &Number| address.literal_integer().is_some_and(|at| at >= entry::SECOND.into());
    matches!(action, Action::Sys(address) if !is_kernal(address))
        || action.has(|part| matches!(part.number(), Some(Number::Opaque(..))))
}

/// With a row, a column and links that disagree, the editor can take the cursor far below the screen. So can PLOT.
fn pokes_cursor(action: &Action) -> bool {
    let Action::Poke(address, value) = action else { return false };
    let is_row = value.literal_integer().is_some_and(|row| row < ram::ROWS.into());
    address.literal_integer().and_then(|address| u16::try_from(address).ok()).is_some_and(|address| {
        (ram::LINE_POINTER..=ram::LINE_LINKS + u16::from(ram::ROWS)).contains(&address) || address == SYS_X && !is_row
    })
}

/// Whether the rest of the statement has PLOT put the cursor below the screen, and look for that row's link.
pub fn loses_cursor(program: &Tree, step: StepId, memory: &Memory) -> bool {
    let is_plot = |step: StepId| matches!(&program.steps[step].action, Action::Sys(address) if address.literal_integer() == Some(entry::PLOT.into()));
    memory[SYS_X] >= ram::ROWS && memory[SYS_FLAGS] & CARRY == 0 && rest_of_statement(program, step).any(is_plot)
}

fn may_look(action: &Action) -> bool {
    calls_machine_code(action)
        || action.has(|part| match part.number() {
            Some(Number::Function(Function::Peek, address)) => address.literal_integer().is_none(),
            number => matches!(number, Some(Number::Call(..))),
        })
}
