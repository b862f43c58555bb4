//! What a program prints, as plain text.

use std::array;
use std::sync::LazyLock;

use crate::basic::petscii::{self, CLEAR, Charset, DOWN, HOME, RETURN, RIGHT, SHIFT_RETURN};
use crate::session::Printed;

/// A table, because the native engine prints tens of millions of characters a second.
static GLYPHS: LazyLock<[[Option<char>; 256]; 2]> =
    LazyLock::new(|| [Charset::Upper, Charset::Lower].map(|charset| array::from_fn(|code| glyph(code as u8, charset))));

/// Lines end where the program ends them, not at the edge of the screen. The text has no control code but `\n`.
#[derive(Default)]
pub struct Printout {
    /// How many characters the present line has.
    column: usize,
    /// The user's terminal has already shown the line that is being typed, and its end.
    hides_echo: bool,
}

impl Printout {
    pub fn text(&mut self, mut printed: &[Printed]) -> String {
        let (mut text, glyphs) = (String::with_capacity(printed.len()), &*GLYPHS);
        let glyph_of = |it: &Printed| glyphs[usize::from(it.lower_case)][usize::from(it.petscii)];
        while let Some(first) = printed.split_off_first() {
            if let Some(character) = self.character(first, glyph_of(first)) {
                self.column = if character == '\n' { 0 } else { self.column + 1 };
                text.push(character);
            }
            if !self.hides_echo {
                let (before, is_plain) = (text.len(), |glyph: &char| matches!(glyph, ' '..='~'));
                text.extend(
                    printed.iter().map_while(|it| glyph_of(it).filter(is_plain).filter(|_| it.tab_stop.is_none())),
                );
                (self.column, printed) = (self.column + text.len() - before, &printed[text.len() - before..]);
            }
        }
        text
    }

    fn character(&mut self, &Printed { petscii, echo, tab_stop, .. }: &Printed, glyph: Option<char>) -> Option<char> {
        if self.hides_echo {
            self.hides_echo = echo && petscii != RETURN;
            (!echo && petscii != RETURN).then_some(())?;
        }
        tab_stop.is_none_or(|stop| self.column < stop.get().into()).then_some(())?;
        glyph.or((self.is_mid_line() && matches!(petscii, CLEAR | HOME)).then_some('\n'))
    }

    /// Leaves out the echo of the next line of input.
    pub fn skip_typed_line(&mut self) {
        *self = Self { column: 0, hides_echo: true };
    }

    pub fn is_mid_line(&self) -> bool {
        self.column > 0
    }

    /// What is missing from the last line.
    pub fn end_line(&mut self) -> &'static str {
        if std::mem::take(&mut self.column) > 0 { "\n" } else { "" }
    }
}

fn glyph(code: u8, charset: Charset) -> Option<char> {
    match code {
        RETURN | SHIFT_RETURN | DOWN => Some('\n'),
        // TAB, SPC and the gap after a number are cursor movements.
        RIGHT => Some(' '),
        _ => petscii::to_char(code, charset),
    }
}
