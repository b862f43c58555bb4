//! Going back: finding the last moment at which the run would have stopped, by replaying the stretches that may have one.

use std::iter;
use std::ops::{ControlFlow, Range};

use super::aim::Aim;
use super::search::{LONGEST_INSTRUCTION, Search};
use super::sieve::Sieve;
use super::trail::Stretch;
use super::{Debugger, Halt, Point, Target};
use crate::front::Player;
use crate::session::{Session, runs_machine_code};

/// Neighbouring stretches are replayed in one go, up to so many cycles.
const LONGEST_LEG: u64 = 1 << 23;
/// Most statements are shorter, so the one before is first looked for within so many cycles.
const USUAL_STATEMENT: u64 = 100_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Back {
    /// To the statement before, or in machine code to the instruction before.
    Step,
    Instruction,
    /// To where a breakpoint was last met, or a watch last changed.
    Continue,
    /// To just before the statement or instruction that last changed it.
    Change(Target),
}

impl Debugger {
    /// Goes back, however long the search takes.
    pub fn go_back(&self, player: &mut Player, back: Back) -> Halt {
        let mut progress = self.set_off_back(player, back);
        loop {
            match progress {
                ControlFlow::Break(halt) => return halt,
                ControlFlow::Continue(search) => progress = self.search_on(player, search),
            }
        }
    }

    /// Takes a step back at once. Any other way back gives a search for [`Self::search_on`], and leaves the run as it is.
    pub fn set_off_back(&self, player: &mut Player, back: Back) -> ControlFlow<Halt, Search> {
        let now = player.shown().now();
        if now >= self.lookout().present() {
            self.lookout().go_on_from(player.session_mut());
        }
        let shown = player.shown();
        let moment = match back {
            Back::Step => self.step_before(player, now, runs_machine_code(shown.machine())),
            Back::Instruction => instruction_before(player, now),
            Back::Continue => return ControlFlow::Continue(self.search_for(shown, self.points())),
            Back::Change(target) => {
                return ControlFlow::Continue(self.search_for(shown, vec![self.point_on(shown, target)]));
            }
        };
        ControlFlow::Break(self.arrive(player, moment.map(|moment| (moment, Halt::Arrived))))
    }

    /// Searches for a few hundredths of a second, and goes back if that ends the search.
    pub fn search_on(&self, player: &mut Player, mut search: Search) -> ControlFlow<Halt, Search> {
        // The user has rewound or restarted the run meanwhile.
        if player.shown().now() != search.limit {
            return ControlFlow::Break(Halt::Arrived);
        }
        let found = match search.try_leg(player) {
            Some((at, halt @ Halt::Changed { .. })) => {
                self.step_before(player, at, runs_machine_code(player.run_from(at).machine())).map(|at| (at, halt))
            }
            None if !search.is_over() => return ControlFlow::Continue(search),
            found => found,
        };
        ControlFlow::Break(self.arrive(player, found))
    }

    fn arrive(&self, player: &mut Player, found: Option<(u64, Halt)>) -> Halt {
        let (moment, halt) = found.unwrap_or_else(|| (first_step(player), Halt::Beginning));
        player.visit(moment.min(player.shown().now()));
        halt
    }

    /// Where a step forward to `moment` came from.
    fn step_before(&self, player: &Player, moment: u64, is_in_code: bool) -> Option<u64> {
        let aim = Aim { instruction: is_in_code.then_some(0), ..Aim::NEXT_STATEMENT };
        let recent = moment.saturating_sub(USUAL_STATEMENT).max(player.first_moment());
        let mut legs = self.legs_before(recent, |moments, stretch| {
            (!stretch.lines.is_clear() || is_in_code && stretch.has_machine_code()).then_some(moments.end)
        });
        legs.push(recent..moment);
        let mut search = Search { points: Vec::new(), aim, legs, limit: moment };
        iter::from_fn(|| (!search.is_over()).then(|| search.try_leg(player))).flatten().next().map(|(at, _)| at)
    }

    fn search_for(&self, shown: &Session, points: Vec<Point>) -> Search {
        let sieve = |point| Sieve::of(point, shown, self.lookout().trail.as_ref().map(|trail| &trail.journal));
        let sieves: Vec<_> = points.iter().map(sieve).collect();
        let mut was_cleared_since = false;
        let legs = self.legs_before(shown.now(), |moments, stretch| {
            was_cleared_since |= stretch.was_cleared;
            sieves.iter().filter_map(|sieve| sieve.last_chance(moments, stretch, was_cleared_since)).max()
        });
        Search { points, aim: Aim::default(), legs, limit: shown.now() }
    }

    /// The parts of the run to replay, in order of time. `last_wanted` is asked of the latest stretch first.
    fn legs_before(
        &self,
        moment: u64,
        mut last_wanted: impl FnMut(&Range<u64>, &Stretch) -> Option<u64>,
    ) -> Vec<Range<u64>> {
        let (lookout, mut legs) = (self.lookout(), Vec::<Range<u64>>::new());
        let stretches = lookout.trail.iter().flat_map(|trail| trail.before(moment));
        let wanted =
            stretches.filter_map(|(all, stretch)| Some(all.start..all.end.min(last_wanted(&all, stretch)? + 1)));
        for moments in wanted {
            match &mut legs[..] {
                // Most searches end in the latest leg, so that stays short.
                [_, .., leg] if leg.start == moments.end && leg.end - moments.start <= LONGEST_LEG => {
                    leg.start = moments.start;
                }
                _ => legs.push(moments.start..moments.end.min(moment)),
            }
        }
        legs.reverse();
        legs
    }
}

/// The run's first statement, if BASIC comes to one soon. Otherwise its first instruction.
fn first_step(player: &Player) -> u64 {
    let start = player.first_moment();
    let search = Search { points: Vec::new(), aim: Aim::NEXT_STATEMENT, legs: Vec::new(), limit: u64::MAX };
    let statements = search.replay(player, start..start + USUAL_STATEMENT).unwrap_or_default();
    let is_in_basic = !runs_machine_code(player.run_from(start).machine());
    statements.first().filter(|_| is_in_basic).map_or(start, |&(at, _)| at)
}

fn instruction_before(player: &Player, moment: u64) -> Option<u64> {
    let mut session = player.run_from(moment.saturating_sub(LONGEST_INSTRUCTION).max(player.first_moment()));
    let mut before = None;
    while session.now() < moment {
        before = Some(session.now());
        session.run(1);
    }
    before
}
