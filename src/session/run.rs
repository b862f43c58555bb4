//! The loop that runs the machine, delivers its input and hears of its traps.

use super::looks::Looks;
use super::watcher::Request;
use super::{Session, Stop};
use crate::machine::Event;

/// VICE's test cartridge ends a run on a write here.
pub(super) const DEBUG_CART_REGISTER: u16 = 0x910F;
/// How often a run of work alone looks for sound and machine code, in cycles.
const GLANCE_INTERVAL: u64 = 4_000;

/// A brief run ends once the 6502 itself has run so many cycles, which take the host about a fifth of a second.
pub(crate) const MOST_EMULATED: u64 = 1 << 28;

/// How far a call may run.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub until: u64,
    pub only_work: bool,
}

impl Session {
    /// Runs for about `cycles` more cycles, unless a stop comes first.
    pub fn run(&mut self, cycles: u64) -> Option<Stop> {
        self.run_within(Limit { until: self.machine.cycles().saturating_add(cycles), only_work: false }, u64::MAX)
    }

    /// Like [`Self::run`], but comes back early if the native engine leaves much of that time to the 6502.
    pub fn run_briefly(&mut self, cycles: u64) -> Option<Stop> {
        self.run_within(Limit { until: self.machine.cycles().saturating_add(cycles), only_work: false }, MOST_EMULATED)
    }

    /// Like [`Self::run_briefly`], but also comes back as soon as the program [keeps time](Self::keeps_time).
    pub fn run_work(&mut self, cycles: u64) -> Option<Stop> {
        self.run_within(Limit { until: self.machine.cycles().saturating_add(cycles), only_work: true }, MOST_EMULATED)
    }

    /// Runs until a stop comes, which is never for an endless program with no limit in its options.
    pub fn run_to_stop(&mut self) -> Stop {
        loop {
            if let Some(stop) = self.run(u64::MAX) {
                return stop;
            }
        }
    }

    fn run_within(&mut self, limit: Limit, mut emulated_left: u64) -> Option<Stop> {
        let mut stop = None;
        while stop.is_none()
            && self.machine.cycles() < limit.until.min(self.last_cycle())
            && emulated_left > 0
            && !(limit.only_work && self.keeps_time())
        {
            stop = self.run_to_event(limit, &mut emulated_left);
            self.watcher.rhythm.glance(&self.machine);
        }
        self.machine.catch_up();
        #[cfg(feature = "native")]
        self.look_for_hook();
        stop.or((self.machine.cycles() >= self.last_cycle()).then_some(Stop::Seconds))
    }

    pub(super) fn run_to_event(&mut self, limit: Limit, emulated_left: &mut u64) -> Option<Stop> {
        let (now, due) = (self.machine.cycles(), self.watcher.door.next_due());
        if due <= now {
            return self.deliver_input();
        }
        let until = limit.until.min(self.last_cycle()).min(due);
        let stretch = if limit.only_work { GLANCE_INTERVAL } else { *emulated_left };
        let event = self.machine.run(until.min(now.saturating_add(stretch)), &mut self.watcher);
        *emulated_left = emulated_left.saturating_sub(self.machine.cycles() - now);
        let event = event?;
        if let Some(witness) = &mut self.watcher.witness {
            witness.note_event(event, &mut self.machine);
        }
        let for_probe = self.tell_probe(event);
        self.act_on(event, Limit { until, ..limit }).or(for_probe)
    }

    fn act_on(&mut self, event: Event, limit: Limit) -> Option<Stop> {
        let address = self.machine.cpu.pc;
        match event {
            Event::Breakpoint => self.at_breakpoint(limit),
            Event::Observed => match self.watcher.request.take()? {
                Request::Starved => Some(if self.waits_for_command() { Stop::Ready } else { Stop::Input }),
                Request::FirstLook(source) => {
                    Looks::spare_machine_code(source, &mut self.machine);
                    None
                }
            },
            Event::Forbidden => {
                let is_served = self.storage.as_mut().is_some_and(|storage| storage.stand_in(&mut self.machine));
                (!is_served).then_some(Stop::UnsupportedRom { address })
            }
            Event::CopiedCode { original } => Some(Stop::CopiedRom { original }),
            Event::Written { address, value } => (address == DEBUG_CART_REGISTER).then_some(Stop::DebugCart(value)),
            Event::Jam => Some(Stop::Jam { address, opcode: self.machine.peek(address) }),
        }
    }

    fn last_cycle(&self) -> u64 {
        self.options.cycle_limit.map_or(u64::MAX, |limit| self.start_cycle.saturating_add(limit))
    }
}
