//! The items of PRINT and PRINT#.

use std::num::NonZeroU8;

use super::Context;
use super::editor::{Editor, Source, is_supported};
use super::files::SCREEN_DEVICE;
use super::heap::{Handle, Span};
use super::strings::Written;
use crate::basic::petscii::{RETURN, RIGHT};
use crate::firmware::{entry, ram};
use crate::native::cost;

const ZONE_WIDTH: u8 = 11;
const LONGEST_TEXT: usize = 255;
const LINE_FEED: u8 = 10;
/// Files from this number up get a line feed after each RETURN.
const FIRST_FILE_WITH_LINE_FEEDS: u8 = 128;

#[inline]
pub fn text(context: &mut Context, string: Handle) -> Option<()> {
    context.spend(cost::PRINT_ITEM);
    let span = context.release(string)?;
    (context.notes.prints_to_file || can_show(context.text(span))).then_some(())?;
    show(context, Source::InMemory(span.range()), None)
}

/// For text in the program that the editor [can show](can_show).
#[inline]
pub fn literal(context: &mut Context, address: u16, length: u8) -> Option<()> {
    context.spend(cost::PRINT_ITEM + cost::TEXT_LITERAL);
    show(context, Source::InMemory(Span { address, length }.range()), None)
}

#[inline]
pub fn can_show(text: &[u8]) -> bool {
    text.iter().all(|&code| is_supported(code))
}

#[inline]
pub fn number<Number: Written>(context: &mut Context, number: Number) -> Option<()> {
    let digits = number.written()?;
    context.spend(cost::PRINT_ITEM + cost::format_number(&digits));
    let text = digits.padded_with(blank(context));
    show(context, Source::Given(&text[..=digits.len()]), None)
}

#[inline]
pub fn new_line(context: &mut Context) -> Option<()> {
    if context.notes.prints_to_file && context.memory()[ram::CHANNEL] >= FIRST_FILE_WITH_LINE_FEEDS {
        return show(context, Source::Given(&[RETURN, LINE_FEED]), None);
    }
    show(context, Source::Given(&[RETURN]), None)
}

/// SPC.
pub fn spaces(context: &mut Context, count: u8) -> Option<()> {
    move_right(context, count, None)
}

pub fn tab(context: &mut Context, target: u8) -> Option<()> {
    let count = target.saturating_sub(column(context));
    move_right(context, count, NonZeroU8::new(target))
}

pub fn next_zone(context: &mut Context) -> Option<()> {
    let count = ZONE_WIDTH - column(context) % ZONE_WIDTH;
    spaces(context, count)
}

/// POS.
pub fn column(context: &mut Context) -> u8 {
    context.memory()[ram::CURSOR_COLUMN]
}

fn blank(context: &Context) -> u8 {
    if context.notes.prints_to_file { b' ' } else { RIGHT }
}

fn move_right(context: &mut Context, count: u8, tab_stop: Option<NonZeroU8>) -> Option<()> {
    let blanks: &[u8; LONGEST_TEXT] = if context.notes.prints_to_file { &[b' '; _] } else { &[RIGHT; _] };
    show(context, Source::Given(&blanks[..count.into()]), tab_stop)
}

#[inline(always)]
pub(super) fn show(context: &mut Context, text: Source, tab_stop: Option<NonZeroU8>) -> Option<()> {
    if context.notes.prints_to_file {
        context.kept.output.extend_from_slice(text.bytes(context.machine.memory()));
        return Some(());
    }
    is_screen_plain(context).then_some(())?;
    let starts_line = text.bytes(context.machine.memory()).first() == Some(&RETURN);
    let mut editor = Editor::new(context.machine);
    // Programs move the cursor with a POKE of its row and a PRINT, which puts the rest of its state right.
    let is_sound = context.notes.cursor_is_sound || editor.is_cursor_sound() || starts_line && editor.is_on_screen();
    (is_sound || editor.stays_in_row(&text)).then_some(())?;
    context.notes.cursor_is_sound = is_sound;
    let cycles = editor.print(&text);
    context.spend(cycles);
    context.host.printed(text.bytes(context.machine.memory()), tab_stop, context.machine);
    Some(())
}

/// The answer lasts until the 6502 runs, or a POKE changes the links.
#[inline(always)]
pub(super) fn is_screen_plain(context: &mut Context) -> bool {
    if !context.notes.output_is_plain {
        context.notes.output_is_plain = examine_screen(context);
    }
    context.notes.output_is_plain
}

#[inline(never)]
fn examine_screen(context: &mut Context) -> bool {
    let (basic_start, basic_top) = (context.program.extent().start, context.layout.top);
    let memory = context.memory();
    memory[ram::OUTPUT_DEVICE] == SCREEN_DEVICE
        && memory[ram::CHANNEL] == 0
        && memory.word(ram::CHROUT_VECTOR) == entry::OUTPUT_CHARACTER
        && Editor::new(context.machine).screen().is_some_and(|cells| {
            context.machine.is_ram(cells.start) && (cells.end < basic_start || cells.start >= basic_top)
        })
}
