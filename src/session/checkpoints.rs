//! Earlier moments of a native run, from which the 6502 can work out what compiled code has not kept.

use std::sync::Arc;

use super::run::Limit;
use super::{Input, LongPrompts, Options, Session, Storage, Watcher};
use crate::machine::Machine;
use crate::native::Replay;

/// Cycles between checkpoints. A replay of so many takes under a second, and compiled code hardly notices the copying.
const INTERVAL: u64 = 500_000_000;
/// A replay starts at least this many cycles back, so that it writes over the checkpoint's own stale bytes.
const SHORTEST_REPLAY: u64 = 5_000_000;
/// From an older checkpoint the 6502 has had the run for long, and has written over them itself.
const LONGEST_REPLAY: u64 = 3 * INTERVAL;

#[derive(Clone)]
struct Checkpoint {
    machine: Arc<Machine>,
    /// With all the input that has been sent since.
    watcher: Watcher,
    /// A copy changes none of the user's files.
    storage: Option<Storage>,
}

/// The moments before some earlier statements, the latest last.
#[derive(Clone, Default)]
pub(super) struct Checkpoints([Option<Checkpoint>; 2]);

impl Checkpoints {
    /// Returns the cycle at which the next one is due.
    pub fn keep_up(&mut self, machine: &Machine, watcher: &Watcher, storage: &Option<Storage>) -> u64 {
        let due = self.0[1].as_ref().map_or(0, |latest| latest.machine.cycles() + INTERVAL);
        if machine.cycles() < due {
            return due;
        }
        let latest =
            Checkpoint { machine: Arc::new(machine.clone()), watcher: watcher.clone(), storage: storage.clone() };
        self.0 = [self.0[1].take(), Some(latest)];
        machine.cycles() + INTERVAL
    }

    pub fn send(&mut self, at: u64, inputs: &[Input]) {
        for checkpoint in self.0.iter_mut().flatten() {
            checkpoint.watcher.door.schedule(at, inputs.iter().cloned().collect());
        }
    }

    pub fn replay_to(self, now: u64, long_prompts: LongPrompts) -> Option<impl Replay + use<>> {
        let age = |checkpoint: &Checkpoint| now - checkpoint.machine.cycles();
        let [earlier, latest] = self.0.map(|checkpoint| checkpoint.filter(|it| age(it) <= LONGEST_REPLAY));
        let start = latest.clone().filter(|it| age(it) >= SHORTEST_REPLAY).or(earlier).or(latest)?;
        // The estimate of time may be short.
        let end = now + age(&start) / 2 + SHORTEST_REPLAY;
        let Checkpoint { machine, watcher, storage } = start;
        let mut session = Session { watcher, storage, long_prompts, ..Session::on(Arc::unwrap_or_clone(machine)) };
        // A paced session stops at every statement.
        session.adopt(Options { paced: true, ..Options::default() });
        session.set_drawing(false);
        session.set_sample_rate(None);
        Some(Emulated { session, end })
    }
}

struct Emulated {
    session: Session,
    end: u64,
}

impl Replay for Emulated {
    fn machine(&self) -> &Machine {
        &self.session.machine
    }

    fn run_on(&mut self, mut cycles: u64) -> Option<()> {
        (self.machine().cycles() < self.end).then_some(())?;
        self.session.run_to_event(Limit { until: self.end, only_work: false }, &mut cycles);
        Some(())
    }
}
