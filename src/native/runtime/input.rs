//! READ, RESTORE and GET.

use super::data::Item;
use super::files::KEYBOARD_DEVICE;
use super::heap::Handle;
use super::{Context, put_bytes, strings};
use crate::basic::float::Accumulator;
use crate::firmware::{entry, ram};
use crate::machine::Memory;
use crate::native::cost;

#[inline(always)]
fn next_datum(context: &mut Context, is_first: bool) -> Option<Item> {
    if is_first {
        context.notes.read_start = context.cursors.data_pointer.now;
    }
    let (&datum, end) = context.kept.data.after(context.cursors.data_pointer.now, context.machine.memory())?;
    context.spend(cost::READ + datum.search_cycles);
    let cursors = &mut context.cursors;
    (cursors.data_pointer.now, cursors.data_line.now) = (end, datum.line.unwrap_or(cursors.data_line.now));
    Some(datum)
}

/// `is_first` is for the first item of a READ.
#[inline]
pub fn read_number(context: &mut Context, is_first: bool) -> Option<Accumulator> {
    let datum = next_datum(context, is_first)?;
    context.spend(datum.number_cycles);
    datum.number
}

#[inline]
pub fn read_text(context: &mut Context, is_first: bool, target: Handle) -> Option<()> {
    let Item { length, address, .. } = next_datum(context, is_first)?;
    context.spend(cost::TEXT_LITERAL + cost::SKIP_BYTE * u32::from(length));
    strings::assign(context, target, Handle::of_program_text(address, length))
}

pub fn restore(context: &mut Context) {
    context.cursors.data_pointer.now = context.program.extent().start - 1;
}

/// GET into a string, from the keyboard.
pub fn get_text(context: &mut Context, target: Handle, budget: i64) -> Option<()> {
    let key = next_key(context, budget)?;
    let string = context.new_string(&[key][..usize::from(key != 0)])?;
    strings::assign(context, target, string)?;
    finish_get(context, key);
    Some(())
}

/// GET of a number. Any other key than a digit is left to the 6502.
pub fn get_digit(context: &mut Context, budget: i64) -> Option<u8> {
    let key = next_key(context, budget)?;
    let digit = if key == 0 { 0 } else { char::from(key).to_digit(10)? };
    finish_get(context, key);
    Some(digit as u8)
}

/// The oldest key in the buffer, or 0.
fn next_key(context: &mut Context, budget: i64) -> Option<u8> {
    let memory = context.memory();
    let is_plain = memory[ram::INPUT_DEVICE] == KEYBOARD_DEVICE
        && memory[ram::CHANNEL] == 0
        && memory.word(ram::GETIN_VECTOR) == entry::GET_CHARACTER;
    is_plain.then_some(())?;
    context.catch_up(budget)?;
    let count = context.read(ram::KEY_COUNT);
    (count <= ram::KEY_BUFFER_BYTES).then(|| if count == 0 { 0 } else { context.memory()[ram::KEY_BUFFER] })
}

fn finish_get(context: &mut Context, key: u8) {
    take_key(context.memory_mut());
    put_bytes(context.memory_mut(), ram::INPUT_BUFFER, &[key, 0]);
}

#[inline]
pub(super) fn take_key(memory: &mut Memory) {
    if let Some(rest) = memory[ram::KEY_COUNT].checked_sub(1) {
        let queue = usize::from(ram::KEY_BUFFER);
        memory.0.copy_within(queue + 1..=queue + 1 + usize::from(rest), queue);
        memory[ram::KEY_COUNT] = rest;
    }
}
