//! The items of INPUT, from a file or from keys that are already in the buffer.

use super::editor::{Editor, Source};
use super::heap::Handle;
use super::input::take_key;
use super::{Context, files, print, strings};
use crate::basic::float::Accumulator;
use crate::basic::memory::bytes_at;
use crate::basic::petscii::{RETURN, RIGHT};
use crate::basic::syntax::{Datum, next_datum};
use crate::firmware::{entry, ram};
use crate::native::cost;
use crate::native::layout::DESCRIPTOR_BYTES;

const LONGEST_LINE: usize = 88;
const QUESTION: [u8; 2] = [b'?', RIGHT];
const BEFORE_BUFFER: u16 = ram::INPUT_BUFFER - 1;

#[derive(Default)]
pub struct Reply {
    /// The comma before the next item, or the end of the line.
    pointer: Option<u16>,
    /// Bytes of the file, or keys before the RETURN.
    pub taken: usize,
}

/// Takes the line from the key buffer, if the editor would hand it back as it is typed.
pub fn start_typed(context: &mut Context, prompt: Handle) -> Option<()> {
    context.spend(cost::INPUT);
    let (memory, prompt) = (context.memory(), context.open(prompt)?);
    let keys: [u8; ram::KEY_BUFFER_BYTES as usize] = bytes_at(memory, ram::KEY_BUFFER);
    let keys = keys.get(..memory[ram::KEY_COUNT].into())?;
    let line = &keys[..keys.iter().position(|&key| key == RETURN)?];
    let is_plain = |text: &[u8]| text.iter().all(|&code| matches!(code, b' ' | b'!' | b'#'..=b'_'));
    let is_usual = is_plain(line)
        && is_plain(context.text(prompt))
        && !line.ends_with(b" ")
        && [ram::INPUT_DEVICE, ram::QUOTE_MODE, ram::INSERT_COUNT, ram::CURSOR_LIT].map(|at| memory[at]) == [0; 4]
        && memory.word(ram::CHRIN_VECTOR) == entry::INPUT_CHARACTER;
    let width = usize::from(prompt.length) + QUESTION.len() + line.len();
    (is_usual && print::is_screen_plain(context) && Editor::new(context.machine).has_room_for_reply(width))
        .then_some(())?;
    context.notes.reply.taken = line.len();
    fill_buffer(context, line)
}

/// Shows the prompt and the keys, unless some of the line is left over.
pub fn finish_typed(context: &mut Context, prompt: Handle) -> Option<()> {
    (context.memory()[context.notes.reply.pointer?] == 0).then_some(())?;
    print::show(context, Source::InMemory(context.open(prompt)?.range()), None)?;
    print::show(context, Source::Given(&QUESTION), None)?;
    let (start, length) = (usize::from(ram::INPUT_BUFFER), context.notes.reply.taken);
    let cycles = Editor::new(context.machine).take_reply(&Source::InMemory(start..start + length));
    context.spend(cycles + cost::TYPED_KEY * length as u32);
    (0..length).for_each(|_| take_key(context.memory_mut()));
    context.memory_mut()[ram::CURSOR_HIDDEN] = context.memory()[ram::KEY_COUNT];
    take_key(context.memory_mut());
    context.host.line_entered(&context.machine.memory().0[start..start + length], context.machine);
    print::show(context, Source::Given(&[RETURN]), None)
}

pub fn number(context: &mut Context) -> Option<Accumulator> {
    let span = next_item(context)?.span;
    let written = &context.memory().0[span];
    let (number, cycles) = (Datum::number(written), cost::parse_number(written) + cost::read_text(written));
    context.spend(cycles);
    number
}

pub fn text(context: &mut Context, target: Handle) -> Option<()> {
    let (text, mut copy) = (next_item(context)?.text, [0; LONGEST_LINE]);
    copy[..text.len()].copy_from_slice(&context.memory().0[text.clone()]);
    context.spend(cost::TEXT_LITERAL + cost::SKIP_BYTE * text.len() as u32);
    assign(context, target, &copy[..text.len()])
}

/// A later item may still fail, so this assignment can be undone.
pub(super) fn assign(context: &mut Context, target: Handle, text: &[u8]) -> Option<()> {
    let string = context.new_string(text)?;
    context.kept.journal.keep(context.machine.memory(), target.address()..target.address() + DESCRIPTOR_BYTES);
    strings::assign(context, target, string)
}

fn next_item(context: &mut Context) -> Option<Datum> {
    context.spend(cost::READ);
    if context.notes.reply.pointer.is_none_or(|pointer| context.memory()[pointer] != b',') {
        (context.memory()[ram::CHANNEL] != 0).then_some(())?;
        let mut buffer = [0; LONGEST_LINE];
        let line = files::line(context, &mut buffer)?;
        fill_buffer(context, line)?;
    }
    let (datum, _) = next_datum(&context.memory().0, context.notes.reply.pointer?.into())?;
    context.notes.reply.pointer = Some(datum.span.end as u16);
    Some(datum)
}

/// The interpreter has rules of its own for empty lines.
fn fill_buffer(context: &mut Context, line: &[u8]) -> Option<()> {
    (!line.is_empty() && !line.contains(&0)).then_some(())?;
    context.change(BEFORE_BUFFER, b",");
    context.change(ram::INPUT_BUFFER, line);
    context.change(ram::INPUT_BUFFER + line.len() as u16, &[0]);
    context.notes.reply.pointer = Some(BEFORE_BUFFER);
    Some(())
}
