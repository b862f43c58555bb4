//! The compiled regions of a program, and the choice of when to add one.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;

use super::code::Code;
use super::layout::Layout;
use super::plan::{Guesses, Region, Reliance};
use crate::basic::flow::Flow;
use crate::basic::syntax::{StepId, Tree};

/// How often the 6502 runs a statement before its loop is considered.
const HOT: u8 = 4;
/// Emulating this many cycles takes about four times as long as compiling a step.
const CYCLES_PER_STEP: u64 = 15_000;

pub type CodeId = u64;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Coverage {
    #[default]
    None,
    /// A larger region may compile the line again.
    Compiled,
    /// The line is in a region of the largest size.
    Settled,
}

#[derive(Clone, Copy, Default)]
struct Spot {
    code: Option<CodeId>,
    heat: u8,
    /// The 6502 keeps arriving here, so compiled code must be able to start here too.
    needs_entry: bool,
}

#[derive(Clone)]
struct Compiled {
    code: Arc<Code>,
    reliance: Reliance,
    lines: Vec<usize>,
    coverage: Coverage,
    /// The variables that it takes for granted.
    layout: Layout,
}

#[derive(Clone)]
pub struct Cache {
    codes: BTreeMap<CodeId, Compiled>,
    next_id: CodeId,
    spots: Vec<Spot>,
    lines: Vec<Coverage>,
    /// The credit that the last region lacked, so that it is not worked out again and again.
    awaited_credit: u64,
    /// It doubles once code has had to be dropped. Any dearer, and a run of wrong guesses would take too long to end.
    cycles_per_step: u64,
    /// The 6502 is running compiled lines until it meets an entry. Only the first of those steps may need a new one.
    is_between_entries: bool,
}

impl Cache {
    pub fn new(program: &Tree) -> Self {
        Self {
            codes: BTreeMap::new(),
            next_id: 0,
            awaited_credit: 0,
            cycles_per_step: CYCLES_PER_STEP,
            is_between_entries: false,
            spots: vec![Spot::default(); program.steps.len()],
            lines: vec![Coverage::None; program.lines.len()],
        }
    }

    /// The newest code that can start at `step`.
    #[inline]
    pub fn entry(&self, step: StepId) -> Option<CodeId> {
        self.spots[step].code
    }

    #[inline]
    pub fn code(&self, id: CodeId) -> Option<&Code> {
        self.codes.get(&id).map(|compiled| &*compiled.code)
    }

    /// Counts a visit to a step that no code can start at. If it is time for a region, pays for that from `credit`.
    /// `at_once` is [`Options::compile_at_once`](super::Options::compile_at_once).
    pub fn consider(
        &mut self,
        program: &Tree,
        flow: &Flow,
        guesses: &Guesses,
        step: StepId,
        credit: &mut u64,
        at_once: bool,
    ) -> Option<Region> {
        let line = program.steps[step].line;
        let (spot, is_compiled) = (&mut self.spots[step], self.lines[line] != Coverage::None);
        let was_between_entries = mem::replace(&mut self.is_between_entries, is_compiled && spot.code.is_none());
        if spot.code.is_some() || is_compiled && was_between_entries {
            return None;
        }
        spot.heat = (spot.heat + 1) % HOT;
        let is_due = spot.heat == 0 && *credit >= self.awaited_credit || at_once && !is_compiled;
        if !is_due {
            return None;
        }
        spot.needs_entry |= is_compiled || at_once;
        let mut region = Region::around(program, flow, guesses, line, |line| self.lines[line] == Coverage::Settled);
        if !at_once {
            self.awaited_credit = self.cycles_per_step * region.steps.len() as u64;
            *credit = credit.checked_sub(self.awaited_credit)?;
        }
        region.arrivals.extend(region.steps.iter().filter(|&&step| self.spots[step].needs_entry));
        Some(region)
    }

    pub fn add(&mut self, program: &Tree, layout: &Layout, region: &Region, code: Code, reliance: Reliance) {
        region.steps.iter().for_each(|&step| self.spots[step].heat = 0);
        let mut lines: Vec<usize> = region.steps.iter().map(|&step| program.steps[step].line).collect();
        lines.dedup();
        let coverage = if region.is_full() { Coverage::Settled } else { Coverage::Compiled };
        self.codes
            .insert(self.next_id, Compiled { code: Arc::new(code), reliance, lines, coverage, layout: layout.clone() });
        (self.next_id, self.awaited_credit, self.is_between_entries) = (self.next_id + 1, 0, false);
        self.index();
        let is_used = |id, code: &Code| code.entries().any(|step| self.spots[step].code == Some(id));
        self.codes.retain(|&id, compiled| is_used(id, &compiled.code));
    }

    /// Drops the code that takes a variable for granted which has gone.
    pub fn drop_misfits(&mut self, layout: &Layout) {
        self.keep(|compiled| layout.extends(&compiled.layout));
    }

    /// Drops the code that still checks for variables which have since been made.
    pub fn drop_outgrown(&mut self, layout: &Layout) {
        self.keep(|compiled| compiled.layout.extends(layout));
    }

    /// Drops the code that relies on a guess which has changed.
    pub fn drop_belied(&mut self, before: &Guesses, after: &Guesses) {
        self.keep(|compiled| compiled.reliance.survives(before, after));
    }

    /// Drops the code that takes for a constant what has changed, and notes that it can change.
    pub fn drop_unsteady(&mut self, cells: &[i64], guesses: &mut Guesses) {
        self.keep(|compiled| {
            let changed = compiled.reliance.constants.iter().filter(|&(&scalar, &word)| cells[scalar] != word);
            changed.inspect(|&(&scalar, _)| guesses.steady_scalars[scalar] = false).count() == 0
        });
    }

    pub fn drop_line(&mut self, line: usize) {
        self.keep(|compiled| !compiled.lines.contains(&line));
    }

    pub fn clear(&mut self) {
        self.keep(|_| false);
    }

    fn keep(&mut self, mut is_good: impl FnMut(&Compiled) -> bool) {
        let before = self.codes.len();
        self.codes.retain(|_, compiled| is_good(compiled));
        if self.codes.len() < before {
            self.cycles_per_step = 2 * CYCLES_PER_STEP;
            self.index();
        }
    }

    fn index(&mut self) {
        self.lines.fill(Coverage::None);
        self.spots.iter_mut().for_each(|spot| spot.code = None);
        for (&id, compiled) in &self.codes {
            compiled.code.entries().for_each(|step| self.spots[step].code = Some(id));
            compiled.lines.iter().for_each(|&line| self.lines[line] = compiled.coverage);
        }
    }
}
