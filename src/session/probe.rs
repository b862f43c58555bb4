//! Lets a debugger hear of traps of its own, and stop the run there.

use fixedbitset::FixedBitSet;

use super::{Session, Stop};
use crate::machine::{Event, IsRough, Machine, Spans, WideTraps};

/// Hears of each event, with [`Session::now`], and says whether to stop with [`Stop::Probe`]. It may hear of traps that
/// are not its own.
pub(crate) type Probe = Box<dyn FnMut(Event, &Machine, u64) -> bool + Send>;

/// A clone of a session has no probe.
#[derive(Default)]
pub(super) struct ProbeSlot(Option<Probe>);

impl Clone for ProbeSlot {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl Session {
    /// Replaces any earlier probe, and its traps.
    pub(crate) fn set_probe(&mut self, probe: Probe, traps: WideTraps) {
        self.machine.set_wide_traps(traps);
        self.probe.0 = Some(probe);
    }

    pub(crate) fn has_probe(&self) -> bool {
        self.probe.0.is_some()
    }

    pub(crate) fn take_footprints(&mut self) -> FixedBitSet {
        self.machine.take_footprints()
    }

    pub(crate) fn take_spans(&mut self, is_rough: IsRough) -> Option<Box<Spans>> {
        self.machine.take_spans(is_rough)
    }

    pub(crate) fn take_probe_from(&mut self, other: &mut Self) {
        if let Some(probe) = other.probe.0.take() {
            self.set_probe(probe, other.machine.wide_traps().clone());
        }
    }

    pub(super) fn remove_probe_traps(&mut self) {
        self.machine.set_wide_traps(Vec::new());
    }

    pub(super) fn tell_probe(&mut self, event: Event) -> Option<Stop> {
        let now = self.now();
        self.probe.0.as_mut()?(event, &self.machine, now).then_some(Stop::Probe)
    }
}
