//! PEEK, POKE, WAIT and the clock. `budget` tells each helper what time it is.

use super::clock::CLOCK_END;
use super::{Context, jumps};
use crate::basic::memory::read_clock;
use crate::firmware::ram;
use crate::machine::{CONTROLS, IO_SPACE};
use crate::native::scratch::{is_scratch, may_be_stale};

const LINE_POINTER_END: u16 = ram::LINE_POINTER + 1;
const STRINGS_PAGE: u16 = ram::STRINGS_START + 1;
const TOP_PAGE: u16 = ram::BASIC_TOP + 1;
const LAST_LINK: u16 = ram::LINE_LINKS + ram::ROWS as u16;
/// WAIT looks again after this many cycles, a little over a jiffy, even if no interrupt comes.
const LONGEST_IDLE: u64 = 20_000;

/// Whether it is interpreter state that is only written when compiled code stops.
pub(super) fn is_written_late(address: u16) -> bool {
    // The string heap's pointer, the line numbers and pointers of CONT and READ, the text pointer, and RND's seed.
    matches!(address, 0x33..=0x34 | 0x39..=0x42 | 0x7A..=0x7B | 0x8B..=0x8F)
}

/// Whether compiled code assumes nothing about this byte of the first four pages.
pub fn is_free_to_change(address: u16) -> bool {
    let settings = [ram::KEY_COUNT, ram::REVERSE_MODE, ram::QUOTE_MODE, ram::TEXT_COLOUR, ram::REPEAT_MODE];
    // The USR jump, the key buffer, the registers of SYS, and what the firmware leaves to programs.
    settings.contains(&address)
        || matches!(address, 0..=2 | 0xFB..=0xFE | 0x277..=0x280 | 0x2A1..=0x2FF | 0x30C..=0x30F | 0x334..)
}

/// Whether a write to this VIA register leaves the interrupts as they were: it is a port or its direction. The
/// direction of the key rows is left out, since it can make the interrupt see keys.
fn is_plain_port(address: u16) -> bool {
    matches!(address, 0x9110..=0x9113 | 0x911F | 0x9120 | 0x9122)
}

#[inline]
pub fn peek(context: &mut Context, address: u16, budget: i64) -> Option<u8> {
    let is_plain =
        address >= ram::SYSTEM_END && context.machine.is_ram(address) && !context.layout.extent.contains(&address);
    if is_plain { Some(context.memory()[address]) } else { peek_system(context, address, budget) }
}

/// Chips, and addresses with nothing behind them, answer by the time.
#[inline(never)]
fn peek_system(context: &mut Context, address: u16, budget: i64) -> Option<u8> {
    if is_scratch(address) || is_written_late(address) || context.layout.extent.contains(&address) {
        context.notes.reads_leftovers = may_be_stale(address, context.memory());
        return None;
    }
    context.catch_up(budget)?;
    if IO_SPACE.contains(&address) {
        context.dither();
    }
    Some(context.read(address))
}

/// The cycles for which a WAIT on `address` has nothing new to see. It fails for one that changes by the cycle.
pub fn idle(context: &mut Context, address: u16, budget: i64) -> Option<i64> {
    (context.machine.is_ram(address) || CONTROLS.contains(&address)).then_some(())?;
    context.catch_up(budget)?;
    let next_interrupt = context.jiffies.handler_at.min(context.machine.io().irq_at());
    let cycles = next_interrupt.saturating_sub(context.time_at(budget)).min(LONGEST_IDLE);
    Some(cycles.max(context.machine.cycles() + 1 - context.time_at(budget)) as i64)
}

#[inline]
pub fn poke(context: &mut Context, address: u16, value: u8, budget: i64) -> Option<()> {
    match address {
        0x9400..=0x97FF => context.machine.io_mut().colour_ram_mut()[usize::from(address - 0x9400)] = value & 0x0F,
        _ => return poke_elsewhere(context, address, value, budget),
    }
    Some(())
}

/// POKE, for an address that is known to be [free to change](is_free_to_change).
#[inline]
pub fn set_byte(context: &mut Context, address: u16, value: u8) {
    context.memory_mut()[address] = value;
}

#[inline(never)]
fn poke_elsewhere(context: &mut Context, address: u16, value: u8, budget: i64) -> Option<()> {
    match address {
        ..ram::SYSTEM_END => return poke_system(context, address, value, budget),
        // The VIC's registers, at addresses that select neither VIA, and the VIAs' ports.
        0x9000..=0x93FF if address & 0x330 == 0 || is_plain_port(address) => {
            context.catch_up(budget)?;
            context.machine.write(address, value);
            context.heed_host();
        }
        // The rest of the VIAs, which can change what the interrupt does.
        0x9000..=0x93FF => return None,
        _ if context.layout.in_use(context.program).contains(&address) => {
            return jumps::rewrite(context, address, value);
        }
        _ if context.machine.is_ram(address) => context.memory_mut()[address] = value,
        _ => {}
    }
    Some(())
}

fn poke_system(context: &mut Context, address: u16, value: u8, budget: i64) -> Option<()> {
    match address {
        ram::JIFFY_CLOCK..=CLOCK_END => context.catch_up(budget)?,
        // A program that keeps the top of memory for itself does so again each time that it starts afresh.
        ram::BASIC_TOP | TOP_PAGE => (context.memory()[address] == value).then_some(())?,
        ram::STRINGS_START | STRINGS_PAGE => {
            let unchanged =
                context.cursors.strings.now.to_le_bytes()[usize::from(address - ram::STRINGS_START)] == value;
            unchanged.then_some(())?;
        }
        ram::CURSOR_ROW if value >= ram::ROWS => return None,
        ram::LINE_POINTER..=LINE_POINTER_END | ram::CURSOR_COLUMN | ram::CURSOR_ROW => {
            context.notes.cursor_is_sound = false
        }
        ram::LINE_LINKS..=LAST_LINK => (context.notes.output_is_plain, context.notes.cursor_is_sound) = (false, false),
        _ => is_free_to_change(address).then_some(())?,
    }
    context.memory_mut()[address] = value;
    Some(())
}

/// TI.
pub fn clock(context: &mut Context, budget: i64) -> Option<i32> {
    peek_system(context, ram::JIFFY_CLOCK, budget)?;
    Some(read_clock(context.memory()) as i32)
}

/// ST. Reading it clears the RS-232 device's.
pub fn status(context: &mut Context) -> Option<i16> {
    let memory = context.memory();
    (memory[ram::CURRENT_DEVICE] != ram::RS232_DEVICE).then(|| (memory[ram::IO_STATUS] as i8).into())
}
