//! The string operators and functions. Each allocates and releases in the interpreter's order, which FRE can see.

use super::heap::{Handle, Span};
use super::{Context, bus, put_bytes};
use crate::basic::float::{self, Accumulator, Float, NumberText};
use crate::basic::memory::{DIGIT_JIFFIES, clock_digits};
use crate::firmware::ram;
use crate::native::cost;

#[inline(always)]
pub fn join(context: &mut Context, left: Handle, right: Handle) -> Option<Handle> {
    let (first, second) = (context.open(left)?, context.open(right)?);
    let length = first.length.checked_add(second.length)?;
    let (joined, [first, second]) = context.allocate(length, [(left, first), (right, second)])?;
    // Neither has text that is the lowest in the heap now.
    context.drop_temporary(right);
    context.drop_temporary(left);
    context.copy(first, joined.address);
    context.copy(second, joined.address + u16::from(first.length));
    context.temporary(joined)
}

/// At most `count` characters from `start`, which counts from 0.
#[inline(always)]
pub fn middle(context: &mut Context, source: Handle, start: u8, count: u8) -> Option<Handle> {
    cut(context, source, |_| start, count)
}

#[inline(always)]
pub fn right(context: &mut Context, source: Handle, count: u8) -> Option<Handle> {
    cut(context, source, |length| length.saturating_sub(count), count)
}

#[inline(always)]
fn cut(context: &mut Context, source: Handle, start: impl FnOnce(u8) -> u8, count: u8) -> Option<Handle> {
    let whole = context.open(source)?;
    let start = start(whole.length);
    let (piece, [whole]) = context.allocate(count.min(whole.length.saturating_sub(start)), [(source, whole)])?;
    context.close(source, whole);
    context.copy(Span { address: whole.address.wrapping_add(start.into()), ..piece }, piece.address);
    context.temporary(piece)
}

/// CHR$.
#[inline(always)]
pub fn character(context: &mut Context, code: u8) -> Option<Handle> {
    context.new_string(&[code])
}

/// The two forms in which compiled code has a number.
pub trait Written {
    fn written(self) -> Option<NumberText>;
}

impl Written for Accumulator {
    #[inline(always)]
    fn written(self) -> Option<NumberText> {
        self.format().ok()
    }
}

impl Written for i32 {
    #[inline(always)]
    fn written(self) -> Option<NumberText> {
        NumberText::of_short_integer(self).or_else(|| Float::from_i32(self).load().written())
    }
}

/// STR$.
#[inline(always)]
pub fn format<Number: Written>(context: &mut Context, number: Number) -> Option<Handle> {
    let text = number.written()?;
    context.spend(cost::format_number(&text));
    context.new_string(&text)
}

/// TI$.
pub fn clock(context: &mut Context, budget: i64) -> Option<Handle> {
    let digits = clock_digits(bus::clock(context, budget)? as u32);
    context.new_string(&digits)
}

/// Assigning TI$. Anything but six digits is left to the 6502.
pub fn set_clock(context: &mut Context, string: Handle, budget: i64) -> Option<()> {
    context.spend(cost::SET_CLOCK);
    let span = context.release(string)?;
    let digits = Some(context.text(span)).filter(|text| text.len() == DIGIT_JIFFIES.len())?;
    let worth = |(&digit, worth): (_, u32)| Some(char::from(digit).to_digit(10)? * worth);
    let [_, jiffies @ ..] = digits.iter().zip(DIGIT_JIFFIES).map(worth).sum::<Option<u32>>()?.to_be_bytes();
    context.catch_up(budget)?;
    put_bytes(context.memory_mut(), ram::JIFFY_CLOCK, &jiffies);
    Some(())
}

/// LEN. It needs no checkpoint, since making a temporary has taken one.
#[inline(always)]
pub fn length(context: &mut Context, string: Handle) -> Option<u8> {
    Some(context.release(string)?.length)
}

/// ASC.
#[inline(always)]
pub fn first_code(context: &mut Context, string: Handle) -> Option<u8> {
    let span = context.release(string)?;
    context.text(span).first().copied()
}

/// VAL.
#[inline(always)]
pub fn value(context: &mut Context, string: Handle) -> Option<Accumulator> {
    let span = context.release(string)?;
    let (number, used) = float::parse(context.text(span)).ok()?;
    let text = &context.text(span)[..used];
    context.spend(cost::read_text(text) + cost::parse_number(text));
    Some(number)
}

/// The sign of `right` minus `left`.
#[inline(always)]
pub fn compare(context: &mut Context, left: Handle, right: Handle) -> Option<i64> {
    context.spend(cost::COMPARE_TEXT);
    let (right, left) = (context.release(right)?, context.release(left)?);
    let (right, left) = (context.text(right), context.text(left));
    let alike = right.iter().zip(left).take_while(|(one, other)| one == other).count();
    let order = right.get(alike).cmp(&left.get(alike));
    context.spend(cost::COMPARE_BYTE * alike as u32);
    Some(order as i64)
}

/// Text in the program is shared and a temporary's is taken over, but another variable's is copied.
#[inline(always)]
pub fn assign(context: &mut Context, target: Handle, value: Handle) -> Option<()> {
    (target.0 != 0).then_some(())?;
    context.spend(cost::ASSIGN_TEXT);
    let mut span = context.open(value)?;
    if !context.drop_temporary(value) && span.address >= context.cursors.strings.now {
        let (copy, [original]) = context.allocate(span.length, [(value, span)])?;
        context.copy(original, copy.address);
        span = copy;
    }
    context.set_descriptor(target.address(), span);
    Some(())
}
