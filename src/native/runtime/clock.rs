//! Letting time pass. An interrupt that only counts a jiffy is stood in for, and the 6502 takes any other.

use super::put_bytes;
use crate::basic::memory::read_clock;
use crate::firmware::{entry, ram};
use crate::machine::Machine;
use crate::native::HandOver;

// VIA 2.
const KEYBOARD_COLUMNS: u16 = 0x9120;
const TIMER_LOW: u16 = 0x9124;
const TIMER_LATCH: [u16; 2] = [0x9126, 0x9127];
const AUXILIARY_CONTROL: u16 = 0x912B;
const INTERRUPT_ENABLE: u16 = 0x912E;
const TIMER_RUNS_FREELY: u8 = 0x40;
const ONLY_TIMER_ENABLED: u8 = 0xC0;
const STOP_COLUMN: u8 = 0xF7;

/// The 6502 takes an interrupt that has been pending for this many cycles.
const INTERRUPT_DELAY: u64 = 2;
/// What makes the interpreter break.
const STOP_IS_DOWN: u8 = 0xFE;
const NO_KEY: u8 = 64;
/// What the handler leaves when no key is down.
const IDLE_KEYBOARD: [(u16, u8); 5] = [
    (ram::LAST_KEY, NO_KEY),
    (ram::CURRENT_KEY, NO_KEY),
    (ram::SHIFT_KEYS, 0),
    (ram::LAST_SHIFT_KEYS, 0),
    (ram::STOP_KEY_ROW, 0xFF),
];
/// The last of the clock's three bytes.
pub(super) const CLOCK_END: u16 = ram::JIFFY_CLOCK + 2;
/// The clock shows 24:00:00 for one jiffy.
const CLOCK_VALUES: u64 = 24 * 60 * 60 * 60 + 1;
/// With a faster timer the handler would take a noticeable share of the time.
const SHORTEST_PERIOD: u64 = 2000;

/// The interrupts, as they are set up when a turn starts.
#[derive(Clone, Copy)]
pub struct Jiffies {
    /// The cycle of the next one that the 6502 has to take.
    pub handler_at: u64,
    stand_in: Option<StandIn>,
}

/// The jiffy interrupt, while all that it does is count: the time, and the wait for the cursor's next blink.
#[derive(Clone, Copy)]
struct StandIn {
    period: u64,
    counts: bool,
    is_blinking: bool,
}

impl Jiffies {
    /// `None` while the STOP key is down or an interrupt is pending.
    pub fn of(machine: &Machine) -> Result<Option<Self>, HandOver> {
        let io = machine.io();
        if machine.cpu.status.interrupts_masked {
            return Err(HandOver::Interrupts);
        }
        if machine.memory()[ram::STOP_KEY_ROW] == STOP_IS_DOWN {
            return Ok(None);
        }
        let stand_in = StandIn::of(machine);
        let handler_at = io.nmi_at().min(stand_in.map_or(io.irq_at(), |stand_in| stand_in.lasts_until(machine)));
        Ok((handler_at > machine.cycles()).then_some(Self { handler_at, stand_in }))
    }

    #[inline]
    pub fn advance(self, machine: &mut Machine, now: u64) {
        let last_quiet = now.max(machine.cycles()).min(self.handler_at - 1);
        machine.skip(last_quiet.saturating_sub(machine.cycles()));
        if let Some(stand_in) = self.stand_in.filter(|_| machine.io().irq_at() <= last_quiet) {
            stand_in.handle(machine);
        }
        machine.skip(now.saturating_sub(machine.cycles()));
    }

    /// Advances to cycle `end`, or until the 6502 takes an interrupt. Returns the cycles that are left.
    pub fn pass(self, machine: &mut Machine, end: u64) -> u64 {
        self.advance(machine, if end < self.handler_at { end } else { self.handler_at + INTERRUPT_DELAY });
        end.saturating_sub(machine.cycles())
    }
}

impl StandIn {
    fn of(machine: &Machine) -> Option<Self> {
        let memory = machine.memory();
        let handler = memory.word(ram::IRQ_VECTOR);
        let only_counts = [entry::IRQ_HANDLER, entry::IRQ_AFTER_CLOCK].contains(&handler)
            && !machine.io().is_any_key_down()
            && IDLE_KEYBOARD.iter().all(|&(address, idle)| memory[address] == idle)
            && machine.peek(INTERRUPT_ENABLE) == ONLY_TIMER_ENABLED
            && machine.peek(AUXILIARY_CONTROL) & TIMER_RUNS_FREELY != 0;
        only_counts.then_some(())?;
        let period = u64::from(u16::from_le_bytes(TIMER_LATCH.map(|latch| machine.peek(latch)))) + 2;
        let (counts, is_blinking) = (handler == entry::IRQ_HANDLER, memory[ram::CURSOR_HIDDEN] == 0);
        let blinks_next = is_blinking && memory[ram::BLINK_COUNTDOWN] == 1;
        (period >= SHORTEST_PERIOD && !blinks_next).then_some(Self { period, counts, is_blinking })
    }

    /// The cycle of the interrupt that blinks the cursor.
    fn lasts_until(self, machine: &Machine) -> u64 {
        let quiet_jiffies = u64::from(machine.memory()[ram::BLINK_COUNTDOWN].wrapping_sub(1));
        if self.is_blinking { machine.io().irq_at().saturating_add(quiet_jiffies * self.period) } else { u64::MAX }
    }

    fn handle(self, machine: &mut Machine) {
        let first = machine.io().irq_at();
        machine.write(KEYBOARD_COLUMNS, STOP_COLUMN);
        machine.read(TIMER_LOW, &mut ());
        let ticks = (machine.io().irq_at().saturating_sub(first) + self.period / 2) / self.period;
        if self.is_blinking {
            let countdown = &mut machine.memory_mut()[ram::BLINK_COUNTDOWN];
            *countdown = countdown.wrapping_sub(ticks as u8);
        }
        if self.counts && ticks > 0 {
            let after_one =
                Some(u64::from(read_clock(machine.memory())) + 1).filter(|&clock| clock < CLOCK_VALUES).unwrap_or(0);
            let [_, clock @ ..] = (((after_one + ticks - 1) % CLOCK_VALUES) as u32).to_be_bytes();
            put_bytes(machine.memory_mut(), ram::JIFFY_CLOCK, &clock);
        }
    }
}
