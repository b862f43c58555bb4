//! One debugger, for the console and for editors: breakpoints, watches and stepping, forwards and backwards.
//!
//! It works on a [`Player`]. Going forward, the caller plays the run as ever, and a probe in the session stops it. Going
//! back replays the player's history, guided by a trail of what ran and what changed when, and a journal of the values.
//!
//! A *moment* is a count of cycles. The trail cuts the run into *stretches* of equal length, and a search of the past
//! replays them in *legs*: the spans of moments that it takes in one go.

mod aim;
mod arguments;
mod backwards;
mod condition;
mod disassembly;
mod estimate;
mod evidence;
mod journal;
mod known;
mod labels;
mod lookout;
mod places;
mod points;
mod scene;
mod search;
mod sieve;
mod stack;
mod trail;
mod values;
mod variables;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use aim::Aim;
pub use backwards::Back;
pub use condition::Condition;
pub use disassembly::Instruction;
pub use labels::Labels;
use lookout::Lookout;
pub use places::{Location, SourcePosition, Statement};
pub use points::{Point, PointId, Target};
pub use search::Search;
pub use stack::OpenFrame;
pub use variables::Shown;

use crate::basic::evaluate::Failure;
use crate::basic::{Name, Value};
use crate::front::Player;
use crate::listing::Listing;
use crate::session::{BasicError, Stop};

/// How far to go forward, unless a breakpoint, a watch or an error comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forward {
    Continue,
    /// To the next statement, or into the machine code that SYS calls. In machine code, one instruction of it.
    Step,
    /// The same, but over a GOSUB, a SYS or a JSR.
    Next,
    /// Out of this subroutine.
    Out,
    /// One instruction, even within the ROMs.
    Instruction,
    /// To the next statement if one comes soon, and otherwise wherever the run is then.
    BreakIn,
}

/// Why the run has stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    Arrived,
    Breakpoint(PointId),
    /// The condition of a breakpoint could not be worked out.
    BadCondition(PointId, Error),
    Changed {
        point: PointId,
        what: String,
        old: Value,
        new: Value,
    },
    /// BASIC is about to report it, and has not yet cleared its stack.
    Error(BasicError),
    /// BASIC is back at READY.
    Ended,
    /// Going back, there was nothing to find.
    Beginning,
    Stopped(Stop),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Basic(BasicError),
    #[error("cannot read `{0}` as BASIC")]
    NotBasic(String),
    #[error("that is longer than a line of BASIC")]
    TooLong,
    #[error("BASIC gives no answer in this state")]
    NoAnswer,
    #[error("there is no line {0}")]
    NoLine(u16),
    #[error("line {0} has no statement {1}")]
    NoStatement(u16, usize),
    #[error("`{0}` is not a variable, an element, an array or an address")]
    NotWatchable(String),
    #[error("`{0}` is no address or label")]
    NoAddress(String),
    #[error("there is no breakpoint or watch {0}")]
    NoPoint(PointId),
    #[error("variables can be set only between statements; step first")]
    MidStatement,
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Error(number) => Self::Basic(BasicError { number, line: None }),
            Failure::TooLong => Self::TooLong,
            Failure::NoAnswer => Self::NoAnswer,
        }
    }
}

pub struct Debugger {
    pub labels: Labels,
    listing: Option<Listing>,
    /// The listing's own spelling of each scalar and array.
    names: HashMap<(Name, bool), String>,
    /// Shared with the probe.
    lookout: Arc<Mutex<Lookout>>,
}

impl Debugger {
    /// The player's session must be on the emulated engine.
    pub fn attach(player: &mut Player, listing: Option<Listing>) -> Self {
        let names = listing.as_ref().map(Listing::variable_names).unwrap_or_default();
        let debugger = Self { labels: Labels::of(player.shown().machine()), listing, names, lookout: Arc::default() };
        debugger.follow(player);
        debugger
    }

    /// Call after the player has been given another session, which then runs on until something stops it.
    pub fn follow(&self, player: &mut Player) {
        if !player.shown().has_probe() {
            player.keep_whole_history();
            self.lookout().start_trail(player.session_mut());
            self.set_off(player, Forward::Continue);
        }
    }

    /// Says how far to go. Then play the run, and give its stop to [`Self::halt`].
    pub fn set_off(&self, player: &mut Player, forward: Forward) {
        let aim = Aim::of(forward, player.shown());
        self.lookout().set_off(aim, player.shown());
        Lookout::probe(&self.lookout, player.session_mut());
    }

    /// Whether the run has come to a halt. Call it after each frame or step of the player.
    pub fn halt(&self, player: &mut Player, stop: Option<Stop>) -> Option<Halt> {
        let mut lookout = self.lookout();
        lookout.trail.iter_mut().for_each(|trail| trail.keep_up(player.session_mut()));
        let is_late = lookout.is_overdue(player.shown().now());
        lookout.halt.take().or(stop.map(Halt::Stopped)).or(is_late.then_some(Halt::Arrived))
    }

    /// Whether an error stops the run, as it does at first.
    pub fn set_stops_at_errors(&self, stops: bool) {
        self.lookout().ignores_errors = !stops;
    }

    fn lookout(&self) -> MutexGuard<'_, Lookout> {
        Lookout::lock(&self.lookout)
    }
}
