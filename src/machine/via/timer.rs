//! The two interval timers, advanced by arithmetic instead of by ticks.

/// Wrapping from $FF to $FE is the same as reloading this.
const WRAPPING: u16 = 0xFE;

/// A counter that goes N, N-1, .. 0, -1 and then reloads, so its period is the reload value plus two.
#[derive(Clone, Copy)]
pub struct Countdown(pub i32);

impl Countdown {
    /// A counter written in this cycle, which shows `value` in the next.
    fn loading(value: u16) -> Self {
        Self(i32::from(value) + 1)
    }

    fn is_underflowing(self) -> bool {
        self.0 < 0
    }

    /// Cycles until it next shows -1.
    fn until_underflow(self, reload: u16) -> u64 {
        if self.is_underflowing() { period(reload) } else { self.0 as u64 + 1 }
    }

    /// Returns the number of underflows on the way.
    #[inline(always)]
    fn advance(&mut self, cycles: u64, reload: u16) -> u64 {
        if cycles == 0 {
            return 0;
        }
        let until = self.until_underflow(reload);
        let Some(past) = cycles.checked_sub(until) else {
            self.0 = (until - cycles) as i32 - 1;
            return 0;
        };
        let phase = (past % period(reload)) as i32;
        self.0 = if phase == 0 { -1 } else { i32::from(reload) + 1 - phase };
        1 + past / period(reload)
    }
}

fn period(reload: u16) -> u64 {
    u64::from(reload) + 2
}

/// Timer 1. It reloads from its latch in both modes; one-shot mode only silences it after the first time-out.
#[derive(Clone, Copy)]
pub struct Timer1 {
    pub(super) counter: Countdown,
    pub latch: [u8; 2],
    pub(super) armed: bool,
    pub pb7: bool,
}

impl Timer1 {
    pub fn new() -> Self {
        Self { counter: Countdown(0xFFFF), latch: [0xFF; 2], armed: false, pb7: true }
    }

    pub fn counter(&self) -> [u8; 2] {
        (self.counter.0 as u16).to_le_bytes()
    }

    pub fn start(&mut self) {
        self.counter = Countdown::loading(self.reload());
        self.armed = true;
        self.pb7 = false;
    }

    /// Returns whether it timed out.
    pub fn advance(&mut self, cycles: u64, free_running: bool) -> bool {
        let underflows = self.counter.advance(cycles, self.reload());
        if underflows == 0 || !self.armed {
            return false;
        }
        self.armed = free_running;
        self.pb7 ^= !free_running || underflows % 2 == 1;
        true
    }

    pub fn until_time_out(&self) -> Option<u64> {
        self.armed.then(|| self.counter.until_underflow(self.reload()))
    }

    fn reload(&self) -> u16 {
        u16::from_le_bytes(self.latch)
    }
}

/// Timer 2: two 8-bit counters. The low one wraps, or reloads from its latch while it clocks the shift register.
#[derive(Clone, Copy)]
pub struct Timer2 {
    pub(super) low: Countdown,
    pub(super) high: u8,
    pub latch: u8,
    pub(super) armed: bool,
    pub reloads: bool,
}

/// What timer 2 did while it advanced.
pub struct Timer2Events {
    pub low_underflows: u64,
    pub timed_out: bool,
}

impl Timer2 {
    pub fn new() -> Self {
        Self { low: Countdown(0xFF), high: 0xFF, latch: 0xFF, armed: false, reloads: false }
    }

    pub fn counter(&self) -> [u8; 2] {
        [self.low.0 as u8, self.high]
    }

    pub fn start(&mut self, high: u8) {
        self.low = Countdown::loading(self.latch.into());
        self.high = high;
        self.armed = true;
    }

    pub fn advance(&mut self, counts: u64) -> Timer2Events {
        // With a constant period there is no division to wait for.
        let low_underflows =
            if self.reloads { self.low.advance(counts, self.reload()) } else { self.low.advance(counts, WRAPPING) };
        let timed_out = self.armed && low_underflows > u64::from(self.high);
        self.armed &= !timed_out;
        self.high = self.high.wrapping_sub(low_underflows as u8);
        Timer2Events { low_underflows, timed_out }
    }

    /// Counts until the low byte has underflowed `times` more times.
    pub fn until_low_underflow(&self, times: u64) -> u64 {
        self.low.until_underflow(self.reload()) + (times - 1) * period(self.reload())
    }

    /// Counts since the low byte last underflowed.
    pub fn since_low_underflow(&self) -> u64 {
        period(self.reload()) - self.until_low_underflow(1)
    }

    pub fn until_time_out(&self) -> Option<u64> {
        self.armed.then(|| self.until_low_underflow(u64::from(self.high) + 1))
    }

    fn reload(&self) -> u16 {
        if self.reloads { self.latch.into() } else { WRAPPING }
    }
}
