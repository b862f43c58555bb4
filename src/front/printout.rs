//! What a program prints, as plain text.

use std::array;
use std::sync::LazyLock;

use crate::basic::petscii::{self, CLEAR, Charset, DOWN, HOME, RETURN, RIGHT, SHIFT_RETURN};
use crate::session::{Manner, Printed};

/// The UTF-8 of a code, and how many of those bytes count.
type Glyph = ([u8; 4], u8);

/// A table, because the native engine prints a hundred million characters a second.
static GLYPHS: LazyLock<[[Glyph; 256]; 2]> =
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
    pub fn text(&mut self, printed: &Printed) -> String {
        let mut text = Vec::with_capacity(printed.petscii().len());
        for (codes, Manner { lower_case, echo, tab_stop }) in printed.runs() {
            let mut codes = self.without_hidden_echo(codes, echo);
            if let Some(stop) = tab_stop {
                codes = &codes[..usize::from(stop.get()).saturating_sub(self.column).min(codes.len())];
            }
            let glyphs = &GLYPHS[usize::from(lower_case)];
            while let Some(index) = memchr::memchr2(CLEAR, HOME, codes) {
                self.append(&codes[..index], glyphs, &mut text);
                text.extend(self.end_line().bytes());
                codes = &codes[index + 1..];
            }
            self.append(codes, glyphs, &mut text);
        }
        String::from_utf8(text).expect("whole glyphs")
    }

    fn without_hidden_echo<'a>(&mut self, codes: &'a [u8], is_echo: bool) -> &'a [u8] {
        if !self.hides_echo {
            return codes;
        }
        let hidden = if is_echo { codes } else { &codes[..1] };
        let end = hidden.iter().position(|&code| code == RETURN);
        self.hides_echo = is_echo && end.is_none();
        &codes[end.map_or(if is_echo { codes.len() } else { 0 }, |end| end + 1)..]
    }

    fn append(&mut self, codes: &[u8], glyphs: &[Glyph; 256], text: &mut Vec<u8>) {
        // Copying four bytes for every code spares a branch on its length.
        let mut buffer = [0; 256 + 4];
        for chunk in codes.chunks(63) {
            let mut end = 0_u8;
            for &code in chunk {
                let (bytes, length) = glyphs[usize::from(code)];
                buffer[end.into()..][..bytes.len()].copy_from_slice(&bytes);
                end += length;
            }
            text.extend_from_slice(&buffer[..end.into()]);
        }
        let last_line = codes.rsplit(|&code| glyphs[usize::from(code)].0[0] == b'\n').next().unwrap_or_default();
        let width = last_line.iter().filter(|&&code| glyphs[usize::from(code)].1 > 0).count();
        self.column = width + if last_line.len() == codes.len() { self.column } else { 0 };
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

fn glyph(code: u8, charset: Charset) -> Glyph {
    let character = match code {
        RETURN | SHIFT_RETURN | DOWN => Some('\n'),
        // TAB, SPC and the gap after a number are cursor movements.
        RIGHT => Some(' '),
        _ => petscii::to_char(code, charset),
    };
    let mut bytes = [0; _];
    let length = character.map_or(0, |character| character.encode_utf8(&mut bytes).len());
    (bytes, length as u8)
}
