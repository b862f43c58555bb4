//! The printing half of the screen editor, working on the KERNAL's own variables.

mod cursor;
mod rows;

use std::ops::Range;

use crate::basic::petscii;
use crate::firmware::ram::{self, COLUMNS, ROWS};
use crate::machine::{COLOUR_RAM_SIZE, Machine, Memory};
use crate::native::cost;

const LOCK_CHARSET: u8 = 8;
const UNLOCK_CHARSET: u8 = 9;
const COLOUR_CODES: [u8; 8] = [0x90, 0x05, 0x1C, 0x9F, 0x9C, 0x1E, 0x1F, 0x9E];

// In a screen code.
const REVERSED: u8 = 0x80;
const GRAPHIC: u8 = 0x40;

const CELLS: u16 = COLUMNS as u16 * ROWS as u16;
const LONGEST_LINE: u8 = 4 * COLUMNS;

/// Choosing or locking the character set is left to the 6502.
#[inline]
pub fn is_supported(code: u8) -> bool {
    use petscii::{LOWER_CASE, UPPER_CASE};
    !matches!(code, LOWER_CASE | UPPER_CASE | LOCK_CHARSET | UNLOCK_CHARSET)
}

pub enum Source<'a> {
    Given(&'a [u8]),
    InMemory(Range<usize>),
}

impl Source<'_> {
    #[inline(always)]
    pub fn bytes<'b>(&'b self, memory: &'b Memory) -> &'b [u8] {
        match self {
            Self::Given(bytes) => bytes,
            Self::InMemory(range) => &memory.0[range.clone()],
        }
    }
}

/// [`petscii::to_screen_code`] as a table, which is faster.
const SCREEN_CODES: [Option<u8>; 256] = {
    let (mut codes, mut index) = ([None; _], 0);
    while index < codes.len() {
        codes[index] = petscii::to_screen_code(index as u8);
        index += 1;
    }
    codes
};

/// Where and how the next character is shown.
#[derive(Clone, Copy)]
struct Pen {
    cell: u16,
    reverse: u8,
    colour: u8,
}

pub struct Editor<'a> {
    memory: &'a mut Memory,
    colours: &'a mut [u8; COLOUR_RAM_SIZE],
    screen: u16,
    cycles: u32,
}

impl<'a> Editor<'a> {
    #[inline]
    pub fn new(machine: &'a mut Machine) -> Self {
        let (memory, colours) = machine.memory_and_colours_mut();
        Self { screen: u16::from(memory[ram::SCREEN_PAGE]) << 8, memory, colours, cycles: 0 }
    }

    /// Where the screen is, if it is laid out as the KERNAL lays it out.
    pub fn screen(&self) -> Option<Range<u16>> {
        let is_placed = (ram::SYSTEM_END..ram::RAM_LIMIT).contains(&self.screen) && self.screen.is_multiple_of(0x200);
        (is_placed && self.are_links_sound() && self.points_at_colours()).then(|| self.screen..self.screen + CELLS)
    }

    /// Whether the text only fills cells of the screen, short of the row's end. For that, the editor goes by nothing
    /// but the line's address and the column, which programs POKE.
    #[inline(never)]
    pub fn stays_in_row(&self, text: &Source) -> bool {
        let (memory, column) = (&*self.memory, usize::from(self.column()));
        let (codes, width) = (text.bytes(memory), usize::from(COLUMNS));
        let (line, end) = (memory.word(ram::LINE_POINTER).checked_sub(self.screen), column + codes.len());
        codes.iter().all(|&code| SCREEN_CODES[usize::from(code)].is_some())
            && column / width == end / width
            && end <= self.get(ram::LINE_LAST_COLUMN).min(LONGEST_LINE).into()
            && line.is_some_and(|line| usize::from(line) + end <= CELLS.into())
    }

    /// Whether so many characters stay within the first row of the line, and only blanks follow them.
    pub fn has_room_for_reply(&self, width: usize) -> bool {
        let (line, end) = (usize::from(self.memory.word(ram::LINE_POINTER)), usize::from(self.column()) + width);
        self.is_cursor_sound()
            && end < COLUMNS.into()
            && self.memory.0[line + end..=line + usize::from(self.get(ram::LINE_LAST_COLUMN))]
                .iter()
                .all(|&code| code == b' ')
    }

    /// Shows typed text for which there is room, and leaves what reading it back would. Returns the cycles.
    pub fn take_reply(&mut self, text: &Source) -> u32 {
        self.set(ram::INPUT_START_ROW, self.row());
        let cycles = self.print(text);
        // CHRIN notes the column for each character that it reads, and so last for the RETURN.
        self.set(ram::INPUT_START_COLUMN, self.column());
        self.set(ram::INPUT_LINE_END, self.column());
        self.set(ram::INSERT_ROWS, 0);
        cycles
    }

    /// Returns the cycles that it would have taken.
    #[inline(always)]
    pub fn print(&mut self, text: &Source) -> u32 {
        let (length, mut done) = (text.bytes(self.memory).len(), 0);
        while done < length {
            let code = text.bytes(self.memory)[done];
            if code == petscii::INSERT || self.get(ram::INSERT_COUNT) != 0 {
                self.print_inserting(code);
                done += 1;
            } else if SCREEN_CODES[usize::from(code)].is_some() {
                done += self.put_run(text, done);
            } else if code == petscii::RIGHT && self.get(ram::QUOTE_MODE) == 0 {
                // One follows every number.
                self.cursor_right();
                done += 1;
            } else {
                self.control(code);
                done += 1;
            }
        }
        if let Some(&last) = text.bytes(self.memory).last() {
            self.set(ram::LAST_PRINTED, last);
            self.set(ram::READING_LINE, 0);
        }
        self.cycles + cost::PRINT_CHARACTER * length as u32
    }

    fn control(&mut self, code: u8) {
        if matches!(code, petscii::RETURN | petscii::SHIFT_RETURN) {
            return self.new_line();
        }
        if code == petscii::DELETE {
            return self.delete();
        }
        if self.get(ram::QUOTE_MODE) != 0 {
            return self.put_one(code);
        }
        match code {
            petscii::LEFT => self.cursor_left(),
            petscii::DOWN => self.cursor_down(),
            petscii::UP => self.cursor_up(),
            petscii::HOME => self.home(),
            petscii::CLEAR => self.clear(),
            petscii::REVERSE_ON => self.set(ram::REVERSE_MODE, petscii::REVERSE_ON),
            petscii::REVERSE_OFF => self.set(ram::REVERSE_MODE, 0),
            _ => {
                if let Some(colour) = COLOUR_CODES.iter().position(|&known| known == code) {
                    self.set(ram::TEXT_COLOUR, colour as u8);
                }
            }
        }
    }

    /// The cells that INST has opened take the next codes, and show even those that would move the cursor.
    #[inline(never)]
    fn print_inserting(&mut self, code: u8) {
        match code {
            petscii::RETURN | petscii::SHIFT_RETURN => self.new_line(),
            petscii::INSERT if self.get(ram::QUOTE_MODE) == 0 => self.insert(),
            _ => {
                self.set(ram::INSERT_COUNT, self.get(ram::INSERT_COUNT).saturating_sub(1));
                self.put_one(code);
            }
        }
        if self.get(ram::INSERT_COUNT) != 0 {
            self.set(ram::QUOTE_MODE, self.get(ram::QUOTE_MODE) >> 1);
        }
    }

    /// A control code shows as its symbol.
    fn put_one(&mut self, code: u8) {
        self.set(ram::QUOTE_MODE, self.get(ram::QUOTE_MODE) ^ u8::from(code == b'"'));
        let symbol = if code < 0x80 { code | REVERSED } else { code | GRAPHIC };
        let pen = self.pen();
        self.put_cell(pen.cell, SCREEN_CODES[usize::from(code)].unwrap_or(symbol), pen);
        self.pass_cells(1);
    }

    /// Shows the characters from `start` until they or the row end, and returns how many. There must be one.
    #[inline(always)]
    fn put_run(&mut self, text: &Source, start: usize) -> usize {
        let (pen, room) = (self.pen(), COLUMNS - self.column() % COLUMNS);
        let (most, mut count, mut quotes) = ((text.bytes(self.memory).len() - start).min(room.into()), 0, 0);
        while count < most {
            let code = text.bytes(self.memory)[start + count];
            let Some(shown) = SCREEN_CODES[usize::from(code)] else { break };
            self.put_cell(pen.cell + count as u16, shown, pen);
            (count, quotes) = (count + 1, quotes ^ u8::from(code == b'"'));
        }
        self.set(ram::QUOTE_MODE, self.get(ram::QUOTE_MODE) ^ quotes);
        self.pass_cells(count as u8);
        count
    }

    #[inline(always)]
    fn pen(&self) -> Pen {
        Pen {
            cell: self.memory.word(ram::LINE_POINTER) + u16::from(self.column()),
            reverse: if self.get(ram::REVERSE_MODE) == 0 { 0 } else { REVERSED },
            colour: self.get(ram::TEXT_COLOUR) & 0x0F,
        }
    }

    #[inline(always)]
    fn put_cell(&mut self, cell: u16, screen_code: u8, pen: Pen) {
        (self.memory[cell], self.colours[rows::colour_index(cell)]) = (screen_code | pen.reverse, pen.colour);
    }

    /// Moves the cursor past cells of its row that have been filled.
    #[inline(always)]
    fn pass_cells(&mut self, count: u8) {
        let (line, column) = (self.memory.word(ram::LINE_POINTER), self.column());
        self.point_at_colours(line);
        self.set(ram::BLINK_COUNTDOWN, 2);
        self.set(ram::CURSOR_COLUMN, column + count - 1);
        if self.step_right() {
            self.pass_line_end();
        }
    }

    fn pass_line_end(&mut self) {
        if self.get(ram::LINE_LAST_COLUMN) == LONGEST_LINE - 1 { self.wrap() } else { self.grow_line() }
    }

    #[inline]
    fn get(&self, address: u16) -> u8 {
        self.memory[address]
    }

    #[inline]
    fn set(&mut self, address: u16, value: u8) {
        self.memory[address] = value;
    }

    #[inline]
    fn add(&mut self, address: u16, amount: i8) {
        self.set(address, self.get(address).wrapping_add_signed(amount));
    }
}
