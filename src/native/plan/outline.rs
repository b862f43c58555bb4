//! The shape of a region's code: where it can be entered, which loops are written out, and what stays in registers.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::steps::{can_idle, is_interpreted};
use super::{Guesses, Region};
use crate::basic::Type;
use crate::basic::flow::Flow;
use crate::basic::syntax::{Action, Number, Place, ScalarId, Start, StepId, Tree, Walk, literal_step};

/// Enough for the neighbours of a cell or the four directions.
const MOST_TRIPS: i64 = 4;
const MOST_UNROLLED_STEPS: usize = 200;
const MOST_CARRIED: usize = 4;

pub struct Outline {
    /// The steps at which the code can be entered, or gone back to. Each has the scalars that go round its loop in
    /// registers. Nothing else is known at an entry, so there are as few as will do.
    pub entries: BTreeMap<StepId, Vec<ScalarId>>,
    /// By the step of their FOR.
    pub unrolled: BTreeMap<StepId, Unrolled>,
    /// The other loops, likewise.
    pub bodies: BTreeMap<StepId, Body>,
}

pub struct Body {
    pub steps: RangeInclusive<StepId>,
    /// The scalars that it reads, with its counter.
    pub reads: BTreeSet<ScalarId>,
    /// How many FORs it has.
    pub loops: usize,
}

pub struct Unrolled {
    pub trips: usize,
    /// The steps from after the FOR to its last NEXT.
    pub length: usize,
}

impl Outline {
    pub fn of(program: &Tree, flow: &Flow, guesses: &Guesses, region: &Region) -> Self {
        let has_rewritten_jump = guesses.rewritten_jumps.iter().any(|&step| region.contains(step));
        let is_needed = |&id: &StepId| {
            let step = &program.steps[id];
            // The bodies of loops are dealt with below.
            let is_next = |from: StepId| matches!(program.steps[from].action, Action::Next { .. });
            let is_plainly_reached = |&from: &StepId| (from < id || is_next(from)) && region.contains(from);
            let mut ways_in = flow.predecessors[id].iter().chain(&flow.callers[id]).peekable();
            let is_reached_from_afar =
                || has_rewritten_jump || ways_in.peek().is_none() || !ways_in.all(is_plainly_reached);
            step.start == Start::Statement
                && (is_come_back_to(program, id)
                    || can_idle(step)
                    || program.starts_line(id) && { is_reached_from_afar }())
        };
        let mut entries: BTreeSet<_> =
            region.steps.iter().copied().filter(is_needed).chain(region.arrivals.clone()).collect();
        let (mut unrolled, mut copies, mut bodies) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
        // Inner loops first.
        for &head in region.steps.iter().rev().filter(|&&step| program.counter_of(step).is_some()) {
            let ends_within =
                |body: &RangeInclusive<StepId>, (inner, it): (&StepId, &Unrolled)| inner + it.length <= *body.end();
            let plan = trips(program, guesses, head).zip(loop_at(flow, head + 1)).filter(|(trips, body)| {
                let is_work = |&step: &StepId| !matches!(program.steps[step].action, Action::Nothing);
                let size: usize = body.clone().filter(is_work).map(|step| copies.get(&step).unwrap_or(&1)).sum();
                size * trips <= MOST_UNROLLED_STEPS
                    && body.clone().all(|step| region.contains(step) && !entries.contains(&step))
                    && unrolled.range(body.clone()).all(|inner| ends_within(body, inner))
            });
            if let Some((trips, body)) = plan {
                unrolled.insert(head, Unrolled { trips, length: body.end() - head });
                body.for_each(|step| *copies.entry(step).or_insert(1) *= trips);
            } else if region.contains(head + 1) && program.steps[head + 1].start == Start::Statement {
                entries.insert(head + 1);
                bodies.extend(loop_at(flow, head + 1).map(|steps| (head, Body::of(program, region, steps))));
            }
        }
        let is_innermost = |body: &RangeInclusive<StepId>| entries.range(body.clone()).nth(1).is_none();
        let carried =
            |entry| loop_at(flow, entry).filter(is_innermost).map_or(Vec::new(), |body| carried(program, body));
        Self { entries: entries.iter().map(|&entry| (entry, carried(entry))).collect(), unrolled, bodies }
    }
}

impl Body {
    fn of(program: &Tree, region: &Region, steps: RangeInclusive<StepId>) -> Self {
        let (mut reads, mut loops) = (BTreeSet::from_iter(program.counter_of(steps.start() - 1)), 0);
        for &step in region.steps.iter().filter(|step| steps.contains(step)) {
            loops += usize::from(program.counter_of(step).is_some());
            program.steps[step].action.walk(&mut |part| {
                if let Some(&Number::Variable(Place::Scalar(scalar))) = part.number() {
                    reads.insert(scalar);
                }
            });
        }
        Self { steps, reads, loops }
    }
}

/// Whether RETURN or the 6502 arrives at this step.
fn is_come_back_to(program: &Tree, step: StepId) -> bool {
    step.checked_sub(1).is_some_and(|previous| {
        let action = &program.steps[previous].action;
        let is_left = matches!(action, Action::Sys(_) | Action::Define(_) | Action::Input { .. } | Action::Command(..));
        action.is_call() || (is_left || is_interpreted(program, previous)) && !action.leaves_line()
    })
}

/// From `start` to the last step that jumps back to it.
fn loop_at(flow: &Flow, start: StepId) -> Option<RangeInclusive<StepId>> {
    flow.predecessors[start].iter().max().filter(|&&end| end >= start).map(|&end| start..=end)
}

/// How often the loop runs, if its FOR says so and that is only a few times.
fn trips(program: &Tree, guesses: &Guesses, head: StepId) -> Option<usize> {
    let Action::For { counter, start, limit, step } = &program.steps[head].action else { return None };
    let distance = i64::from(limit.literal_integer()?) - i64::from(start.literal_integer()?);
    let trips = distance.checked_div(literal_step(step.as_deref())?.into())?.max(0) + 1;
    (trips <= MOST_TRIPS && !guesses.float_scalars[*counter]).then_some(trips as usize)
}

/// The numbers that one trip leaves for the next.
fn carried(program: &Tree, body: RangeInclusive<StepId>) -> Vec<ScalarId> {
    let (mut read_first, mut written) = (Vec::new(), BTreeSet::new());
    for action in program.steps[body].iter().map(|step| &step.action) {
        let mut note_read = |scalar| {
            if !written.contains(&scalar) && !read_first.contains(&scalar) {
                read_first.push(scalar);
            }
        };
        action.walk(&mut |part| {
            if let Some(&Number::Variable(Place::Scalar(scalar))) = part.number() {
                note_read(scalar);
            }
        });
        let target = match *action {
            Action::Assign(Place::Scalar(scalar), _) | Action::For { counter: scalar, .. } => Some(scalar),
            Action::Next { likely_for: Some(head), .. } => program.counter_of(head).inspect(|&it| note_read(it)),
            _ => None,
        };
        written.extend(target);
    }
    read_first.retain(|scalar| written.contains(scalar) && program.scalars[*scalar].of() != Type::Text);
    read_first.truncate(MOST_CARRIED);
    read_first
}
