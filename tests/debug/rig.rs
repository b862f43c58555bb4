//! A debugger on a player, with no front end.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::Duration;

use vicrun::debug::{Back, Debugger, Forward, Halt};
use vicrun::front::Player;
use vicrun::front::pace::Speed;
use vicrun::session::Options;

use crate::common::sessions::{fingerprint, send_script, start};

/// A player that is told so keeps its steps as short as a real host would have them.
const STEP_TIME: Duration = Duration::from_millis(3);

pub struct Rig {
    pub debugger: Debugger,
    pub player: Player,
}

impl Rig {
    /// Stopped at the first statement.
    pub fn new(text: &str, script: &str) -> Self {
        let mut session = start(text, Options::default());
        send_script(&mut session, script);
        let mut player = Player::new(session, Speed::Max);
        let mut rig = Self { debugger: Debugger::attach(&mut player, None), player };
        rig.go(Forward::Step);
        rig
    }

    pub fn go(&mut self, forward: Forward) -> Halt {
        self.debugger.set_off(&mut self.player, forward);
        let time = Cell::new(Duration::ZERO);
        loop {
            self.player.start_frame();
            let stop = self.player.step(&|| time.replace(time.get() + STEP_TIME));
            if let Some(halt) = self.debugger.halt(&mut self.player, stop) {
                return halt;
            }
        }
    }

    /// Also returns how many legs of the past were replayed.
    pub fn search(&mut self, back: Back) -> (Halt, usize) {
        let (mut progress, mut legs) = (self.debugger.set_off_back(&mut self.player, back), 0);
        loop {
            match progress {
                ControlFlow::Break(halt) => return (halt, legs),
                ControlFlow::Continue(search) => progress = self.debugger.search_on(&mut self.player, search),
            }
            legs += 1;
        }
    }

    /// Going back, a SYS is one statement, so a step that has entered one must finish it.
    pub fn leave_code(&mut self, after: Forward) {
        if after == Forward::Step && self.debugger.is_in_machine_code(self.player.shown()) {
            self.go(Forward::Out);
        }
    }

    pub fn state(&self) -> (u64, String, u64) {
        fingerprint(self.player.shown())
    }
}
