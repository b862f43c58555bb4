//! SYS and USR within a turn. The 6502 runs the routine, fenced off from all that compiled code keeps elsewhere or takes
//! for granted. If it meets the fence it is undone, and left to a turn of the 6502's own.

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::bus::{is_free_to_change, is_written_late};
use super::clock::CLOCK_END;
use super::editor::Editor;
use super::journal::Journal;
use super::{Context, put_bytes};
use crate::basic::float::Accumulator;
use crate::basic::memory::bytes_at;
use crate::firmware::{entry, ram};
use crate::machine::cpu::Cpu;
use crate::machine::{Fence, Memory};
use crate::native::cost;
use crate::native::mirror::stack::STATEMENT_RETURN;
use crate::native::scratch::is_scratch;

/// In cycles. A longer routine gets a turn of the 6502, since storing the state for that then costs little.
const LONGEST_RUN: u64 = 10_000;
/// A call that is undone adds this to its routine's refusals, and one that works takes 1 off. At the square of this the
/// routine is no longer tried.
const PATIENCE: u8 = 8;
/// What the interpreter has on the stack when it calls the routine of a SYS, and at least for that of USR.
const SYS_DEPTH: u8 = 2;
const USR_DEPTH: u8 = 12;
const LEADING_BIT: u8 = 0x80;

/// For each routine's address, how badly it has done of late.
#[derive(Clone, Default)]
pub struct Refusals(FxHashMap<u16, u8>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Closed,
    ReadOnly,
    /// Scratch memory, which only holds what the routine itself has put there.
    Scratch,
    Open,
}

static SYSTEM_ACCESS: LazyLock<[Access; ram::SYSTEM_END as usize]> = LazyLock::new(|| {
    const TEMPORARIES_END: u16 = ram::TEMPORARIES + 8;
    const COLOUR_POINTER_END: u16 = ram::COLOUR_POINTER + 1;
    std::array::from_fn(|address| match address as u16 {
        ram::NEXT_TEMPORARY..=TEMPORARIES_END | ram::JIFFY_CLOCK..=CLOCK_END => Access::Closed,
        address if is_written_late(address) => Access::Closed,
        address if is_scratch(address) => Access::Scratch,
        ram::LINE_POINTER..=ram::LAST_PRINTED | ram::COLOUR_POINTER..=COLOUR_POINTER_END => Access::Open,
        address if is_free_to_change(address) => Access::Open,
        _ => Access::ReadOnly,
    })
});

/// The bytes of the zero page and the stack that a routine has been given or has written.
#[derive(Clone, Copy, Default)]
struct Fresh([u64; 8]);

impl Fresh {
    #[inline(always)]
    fn contains(&self, address: u16) -> bool {
        self.0[usize::from(address / 64) % 8] >> (address % 64) & 1 != 0
    }

    #[inline(always)]
    fn insert(&mut self, address: u16) {
        self.0[usize::from(address / 64) % 8] |= 1 << (address % 64);
    }
}

struct Limits<'a> {
    access: &'a [Access; ram::SYSTEM_END as usize],
    fresh: Fresh,
    in_use: Range<u16>,
    variables: &'a Range<u16>,
    journal: &'a mut Journal,
}

impl Fence for Limits<'_> {
    #[inline(always)]
    fn may_read(&self, address: u16) -> bool {
        match self.access.get(usize::from(address)) {
            None => !self.variables.contains(&address),
            Some(Access::Scratch) => self.fresh.contains(address),
            Some(&access) => access != Access::Closed,
        }
    }

    #[inline(always)]
    fn may_write(&mut self, address: u16, memory: &Memory) -> bool {
        let is_open = match self.access.get(usize::from(address)) {
            None => !self.in_use.contains(&address),
            // Nothing that is compiled reads it, so there is nothing to undo.
            Some(Access::Scratch) => {
                self.fresh.insert(address);
                return true;
            }
            Some(&access) => access == Access::Open,
        };
        if is_open {
            self.journal.keep_byte(memory, address);
        }
        is_open
    }
}

/// Says whether the routine has run.
pub fn sys(context: &mut Context, address: u16, pointer: u8, budget: i64) -> bool {
    let ([low, high], mut cpu) = (address.to_le_bytes(), Cpu::default());
    let arguments = [(ram::CALL_ADDRESS, low), (ram::CALL_ADDRESS + 1, high)];
    let flags;
    [cpu.a, cpu.x, cpu.y, flags] = bytes_at(context.memory(), ram::SYS_REGISTERS);
    cpu.status.load(flags);
    (cpu.pc, cpu.s) = (address, pointer.saturating_sub(SYS_DEPTH));
    let has_run = call(context, address, (&mut cpu, entry::SAVE_SYS_REGISTERS - 1), &arguments, budget).is_some();
    if has_run {
        context.spend(cost::PASS_REGISTERS);
        put_bytes(context.memory_mut(), ram::SYS_REGISTERS, &[cpu.a, cpu.x, cpu.y, cpu.status.to_byte()]);
    }
    has_run
}

pub fn usr(context: &mut Context, argument: Accumulator, pointer: u8, budget: i64) -> Option<Accumulator> {
    let [.., first, second, third, fourth, extra] = argument.fraction().to_be_bytes();
    let sign = if argument.is_negative() { 0xFF } else { 0 };
    let at = |offset| ram::FAC_EXPONENT + offset;
    let arguments = [
        (ram::VALUE_TYPE, 0),
        (at(0), argument.exponent()),
        (at(1), first),
        (at(2), second),
        (at(3), third),
        (at(4), fourth),
        (at(5), sign),
        (ram::FAC_EXTRA, extra),
    ];
    // What else a zero holds depends on how the interpreter came by it.
    let known = if argument.is_zero() { 2 } else { arguments.len() };
    let (address, mut cpu) = (context.memory().word(ram::USR_JUMP + 1), Cpu::default());
    (cpu.pc, cpu.s) = (ram::USR_JUMP, pointer.checked_sub(USR_DEPTH)?);
    let fresh = call(context, address, (&mut cpu, STATEMENT_RETURN), &arguments[..known], budget)?;
    let [exponent, first, second, third, fourth, sign] = bytes_at(context.memory(), ram::FAC_EXPONENT);
    let fraction = u64::from_be_bytes([0, 0, 0, first, second, third, fourth, context.memory()[ram::FAC_EXTRA]]);
    let is_whole = exponent == 0 || arguments.iter().all(|&(address, _)| fresh.contains(address));
    let is_regular =
        if exponent == 0 { !fresh.contains(at(5)) || sign & LEADING_BIT == 0 } else { first & LEADING_BIT != 0 };
    (is_whole && is_regular && context.memory()[ram::VALUE_TYPE] == 0)
        .then(|| Accumulator::new(sign & LEADING_BIT != 0, exponent, fraction))
}

/// Runs `cpu` for the routine at `address`.
fn call(
    context: &mut Context,
    address: u16,
    (cpu, return_address): (&mut Cpu, u16),
    arguments: &[(u16, u8)],
    budget: i64,
) -> Option<Fresh> {
    let refusals = context.kept.refusals.0.get(&address).copied().unwrap_or(0);
    (refusals < PATIENCE * PATIENCE && context.time_at(budget) < context.jiffies.handler_at).then_some(())?;
    context.spend(cost::ENTER_ROUTINE);
    let mark = context.kept.journal.mark();
    let mut limits = Limits {
        access: &SYSTEM_ACCESS,
        fresh: Fresh::default(),
        in_use: context.layout.in_use(context.program),
        variables: &context.layout.extent,
        journal: &mut context.kept.journal,
    };
    for &(address, value) in arguments {
        limits.may_write(address, context.machine.memory());
        context.machine.memory_mut()[address] = value;
    }
    let has_returned = context.machine.call_within(&mut limits, cpu, return_address, LONGEST_RUN);
    let (fresh, editor) = (limits.fresh, Editor::new(context.machine));
    let is_orderly = has_returned && !cpu.status.interrupts_masked && !cpu.status.decimal && editor.is_on_screen();
    context.notes.output_is_plain &= editor.points_at_colours();
    context.notes.cursor_is_sound = false;
    if !is_orderly || refusals > 0 {
        context.kept.refusals.0.insert(address, if is_orderly { refusals - 1 } else { refusals + PATIENCE });
    }
    if !is_orderly {
        context.kept.journal.undo(mark, context.machine.memory_mut());
        return None;
    }
    context.spend(cpu.cycles as u32);
    Some(fresh)
}
