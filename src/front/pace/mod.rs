//! How much of the VIC's time passes in each moment of the viewer's.
//!
//! `auto` keeps real speed while the program [keeps time](Session::keeps_time) with its user. All else is work. The
//! native engine runs work flat out. The emulated engine shows work as a real VIC-20 would, except for its lulls.

mod lull;
mod meter;
mod speed;
mod stride;

use std::time::Duration;

use self::lull::{Forecast, Stillness};
pub use self::meter::SpeedMeter;
pub use self::speed::Speed;
pub use self::stride::Stride;
use crate::machine::Tv;
use crate::session::{Engine, MOST_EMULATED, Session, Stop};

/// The host's time since any fixed moment.
pub type Clock<'a> = &'a dyn Fn() -> Duration;

/// A 20 KB listing takes the screen editor about a minute.
const PASTING_FACTOR: f64 = 100.0;
/// How long the viewer gets to take in the picture of a lull, in real seconds.
const SHOWN_LULL: f64 = 0.12;
/// A fixed speed, so that a recording is the same on any host.
const LULL_FACTOR: f64 = 1000.0;
/// In seconds on the VIC's clock, as are the next two: how far ahead to look for a lull.
const LOOK_AHEAD: f64 = 6.0;
/// Drawing between two lulls is passed over with them if it takes no longer than this, or a tenth of the first.
const QUICK_REDRAW: f64 = 1.5;
/// What `auto` has chosen is reviewed this often, unless the session comes back by itself.
const LONGEST_SLICE: f64 = 0.05;

/// The time that the VIC takes to draw a frame.
pub fn frame_period(tv: Tv) -> Duration {
    Duration::from_secs(tv.cycles_per_frame().into()) / tv.clock_hz()
}

/// How the next step runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gear {
    /// A multiple of a real VIC-20's speed.
    Factor(f64),
    FlatOut,
    /// Through work, until the program keeps time or a lull or the reading of a tape ends.
    Skipping,
}

/// Where the emulated engine is in its work.
#[derive(Clone, Copy)]
enum Phase {
    /// Drawing may be passed over for so many seconds on the way to a lull.
    Undecided {
        redraw: f64,
    },
    /// Work that is shown at real speed.
    Shown {
        until: u64,
    },
    /// Drawing that is passed over, up to a lull.
    Redraw {
        until: u64,
    },
    Lull(Stillness),
    /// The program reads a tape's pulses, on either engine.
    Tape,
}

/// Runs one session at a chosen speed. `auto` needs a session that is [paced](crate::session::Options::paced).
///
/// The caller supplies the viewer's time with [`Self::allow`] and spends it with [`Self::step`].
pub(super) struct Pacer {
    pub speed: Speed,
    pub meter: SpeedMeter,
    phase: Phase,
    stride: Stride,
    /// Seconds of the viewer's time. A slice overruns by a few cycles, which the next one makes up.
    allowance: f64,
}

impl Pacer {
    pub fn new(speed: Speed) -> Self {
        Self {
            speed,
            meter: SpeedMeter::default(),
            phase: Phase::Undecided { redraw: QUICK_REDRAW },
            // Compiled code may slow down in any step. Even the longest stride then takes the host only a fifth of a second.
            stride: Stride::new(Duration::from_millis(2), 1 << 20..=8 * MOST_EMULATED),
            allowance: 0.0,
        }
    }

    /// Starts a frame. What the host was too slow to use of the last one is dropped.
    pub fn allow(&mut self, time: Duration) {
        self.allowance = self.allowance.min(0.0) + time.as_secs_f64();
    }

    pub fn has_time_left(&self) -> bool {
        self.allowance > 0.0
    }

    /// Whether `auto` is showing work at real speed.
    pub fn shows_work(&self) -> bool {
        self.speed == Speed::Auto && matches!(self.phase, Phase::Shown { .. })
    }

    /// Chooses how the next step runs.
    pub fn choose_gear(&mut self, session: &Session) -> Gear {
        let gear = match self.speed {
            Speed::Factor(factor) => Gear::Factor(factor),
            _ if session.is_typing_ahead() && self.speed == Speed::Auto => Gear::Factor(PASTING_FACTOR),
            // Otherwise a tap would last for minutes, and the KERNAL would repeat it.
            _ if session.is_key_down() => Gear::Factor(1.0),
            Speed::Max => Gear::FlatOut,
            Speed::Auto if session.machine().io().is_reading_tape() => {
                self.phase = Phase::Tape;
                return Gear::Skipping;
            }
            Speed::Auto if session.keeps_time() => Gear::Factor(1.0),
            Speed::Auto if session.engine() == Engine::Native => Gear::Skipping,
            Speed::Auto => return self.gear_for_emulated_work(session),
        };
        // A program that has just been started or answered has shown nothing yet that could be an animation.
        self.phase = Phase::Undecided { redraw: if session.is_editing() { QUICK_REDRAW } else { 0.0 } };
        gear
    }

    /// Runs a slice that takes the host a few milliseconds at most, and returns that time too.
    pub fn step(&mut self, session: &mut Session, gear: Gear, clock: Clock) -> (Option<Stop>, Duration) {
        let (tv, start, started) = (session.machine().tv(), session.now(), clock());
        let stop = match (gear, self.phase) {
            (Gear::Factor(factor), _) => {
                let longest = if self.speed == Speed::Auto { LONGEST_SLICE } else { f64::INFINITY };
                let cycles = tv.cycles_in((self.allowance * factor).min(longest));
                session.run_briefly(cycles.clamp(1, self.stride.length()))
            }
            (Gear::FlatOut, _) => session.run_briefly(self.stride.length()),
            (Gear::Skipping, Phase::Redraw { until }) => self.start_lull(session, until),
            (Gear::Skipping, Phase::Lull(stillness)) => self.run_lull(session, stillness),
            (Gear::Skipping, Phase::Tape) => session.run(tv.cycles_in(LONGEST_SLICE)),
            (Gear::Skipping, _) => session.run_work(self.stride.length()),
        };
        let (cycles, now) = (session.now() - start, clock());
        self.stride.note(cycles, now - started);
        self.meter.add(tv.seconds_of(cycles), now);
        self.allowance -= match gear {
            Gear::Factor(factor) => tv.seconds_of(cycles) / factor,
            Gear::Skipping if session.engine() == Engine::Emulated => tv.seconds_of(cycles) / LULL_FACTOR,
            _ => (now - started).as_secs_f64(),
        };
        (stop, now - started)
    }

    fn gear_for_emulated_work(&mut self, session: &Session) -> Gear {
        self.phase = match self.phase {
            Phase::Undecided { redraw } => look_ahead(session, redraw),
            Phase::Shown { until } if session.now() >= until => look_ahead(session, 0.0),
            Phase::Tape => look_ahead(session, 0.0),
            phase => phase,
        };
        if matches!(self.phase, Phase::Shown { .. }) { Gear::Factor(1.0) } else { Gear::Skipping }
    }

    /// The run stands still while the viewer takes in the picture, and then hurries through the lull.
    fn start_lull(&mut self, session: &mut Session, start: u64) -> Option<Stop> {
        let stop = session.run(start.saturating_sub(session.now()));
        self.phase = Phase::Lull(Stillness::of(session));
        self.allowance -= SHOWN_LULL;
        stop
    }

    fn run_lull(&mut self, session: &mut Session, stillness: Stillness) -> Option<Stop> {
        let (stop, has_changed) = stillness.run_through(session, self.stride.length().min(MOST_EMULATED));
        if has_changed {
            let length = session.machine().tv().seconds_of(session.now() - stillness.since);
            self.phase = look_ahead(session, (length / 10.0).max(QUICK_REDRAW));
        }
        // In the same step, or the viewer would see a picture half drawn.
        if let Phase::Redraw { until } = self.phase { self.start_lull(session, until) } else { stop }
    }
}

fn look_ahead(session: &Session, redraw: f64) -> Phase {
    match lull::forecast(session, LOOK_AHEAD) {
        Forecast::LullFrom(until) if until - session.now() <= session.machine().tv().cycles_in(redraw) => {
            Phase::Redraw { until }
        }
        Forecast::LullFrom(until) | Forecast::NoLullBefore(until) => Phase::Shown { until },
    }
}
