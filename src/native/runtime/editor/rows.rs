//! The screen as rows: their links, clearing, deleting, inserting, scrolling, and adding a row to a line.

use std::ops::Range;

use super::{COLUMNS, Editor, LONGEST_LINE, ROWS};
use crate::firmware::ram::{self, LINE_START};
use crate::machine::COLOUR_RAM_SIZE;
use crate::native::cost;

/// The part of a link that is added to the screen's page, by OR.
const PAGE_BITS: u8 = 0x03;
const COLOUR_RAM: u16 = 0x9400;
const BLANK: u8 = b' ';
const WHITE: u8 = 1;
const LAST_ROW: u8 = ROWS - 1;

#[inline]
pub(super) fn colour_index(cell: u16) -> usize {
    usize::from(cell) % COLOUR_RAM_SIZE
}

fn link(row: u8) -> u16 {
    ram::LINE_LINKS + u16::from(row)
}

impl Editor<'_> {
    /// The link after the last row starts a line too, which ends every search.
    pub(super) fn are_links_sound(&self) -> bool {
        let is_on_its_page = |row| self.get(link(row)) & PAGE_BITS | self.page(0) == self.page(row);
        let is_in_short_line = |row| (row - self.first_row(row)) < LONGEST_LINE / COLUMNS;
        self.starts_line(0)
            && self.starts_line(ROWS)
            && (0..ROWS).all(|row| is_on_its_page(row) && is_in_short_line(row))
    }

    #[inline]
    pub(super) fn starts_line(&self, row: u8) -> bool {
        self.get(link(row)) & LINE_START != 0
    }

    pub(super) fn first_row(&self, row: u8) -> u8 {
        (0..=row).rfind(|&row| self.starts_line(row)).unwrap_or(0)
    }

    pub(super) fn row_after_line(&self, row: u8) -> u8 {
        (row + 1..ROWS).find(|&row| self.starts_line(row)).unwrap_or(ROWS)
    }

    pub(super) fn row_address(&self, row: u8) -> u16 {
        self.screen + u16::from(row) * u16::from(COLUMNS)
    }

    pub(super) fn point_at_row(&mut self, row: u8) {
        let address = self.row_address(row);
        self.memory.set_word(ram::LINE_POINTER, address);
    }

    #[inline]
    pub(super) fn point_at_colours(&mut self, cell: u16) {
        self.memory.set_word(ram::COLOUR_POINTER, COLOUR_RAM + colour_index(cell) as u16);
    }

    pub fn points_at_colours(&self) -> bool {
        (COLOUR_RAM..COLOUR_RAM + COLOUR_RAM_SIZE as u16).contains(&self.memory.word(ram::COLOUR_POINTER))
    }

    /// Moves left, and closes the line up over that cell.
    pub(super) fn delete(&mut self) {
        let leaves_line = self.column() == 0;
        if leaves_line && self.row() == 0 {
            return;
        }
        self.cursor_left();
        let line = self.memory.word(ram::LINE_POINTER);
        let [cursor, last] = [self.column(), self.get(ram::LINE_LAST_COLUMN)].map(u16::from);
        // From the start of a line, the colour goes wherever the pointer was left.
        if !leaves_line {
            self.point_at_colours(line);
            self.move_cells(line + cursor + 1..line + last + 1, line + cursor);
            self.cycles += cost::MOVE_ROW * u32::from(last - cursor) / u32::from(COLUMNS);
        }
        self.set(line + last, BLANK);
        let (colours, colour) = (self.memory.word(ram::COLOUR_POINTER), self.get(ram::TEXT_COLOUR));
        if let Some(cell) = self.colours.get_mut(usize::from(colours + last - COLOUR_RAM)) {
            *cell = colour & 0x0F;
        }
    }

    /// Opens a blank cell at the cursor, if the line has room or can grow.
    pub(super) fn insert(&mut self) {
        let (line, last) = (self.memory.word(ram::LINE_POINTER), self.get(ram::LINE_LAST_COLUMN));
        if last == self.column() || self.get(line + u16::from(last)) != BLANK {
            if last == LONGEST_LINE - 1 {
                return;
            }
            self.open_row(self.row_after_line(self.row()));
        }
        let line = self.memory.word(ram::LINE_POINTER);
        let [cursor, last] = [self.column(), self.get(ram::LINE_LAST_COLUMN)].map(|column| line + u16::from(column));
        self.point_at_colours(line);
        self.move_cells(cursor..last, cursor + 1);
        self.cycles += cost::MOVE_ROW * u32::from(last - cursor) / u32::from(COLUMNS);
        self.add(ram::INSERT_COUNT, 1);
        self.set(cursor, BLANK);
        self.colours[colour_index(cursor)] = self.get(ram::TEXT_COLOUR) & 0x0F;
    }

    pub(super) fn clear(&mut self) {
        for row in 0..=ROWS {
            self.set(link(row), self.page(row) | LINE_START);
        }
        self.set(link(ROWS + 1), 0xFF);
        (0..ROWS).rev().for_each(|row| self.clear_row(row));
        self.home();
    }

    /// Removes the top line, and leaves the cursor's row one below where its text now is.
    pub(super) fn scroll(&mut self) {
        loop {
            for row in [ram::CURSOR_ROW, ram::INPUT_START_ROW, ram::OPENED_ROW] {
                self.add(row, -1);
            }
            self.move_rows(1..ROWS, 0);
            self.set_starts_line(LAST_ROW, true);
            self.clear_row(LAST_ROW);
            if self.starts_line(0) {
                break;
            }
        }
        self.add(ram::CURSOR_ROW, 1);
        self.add(ram::OPENED_ROW, 1);
    }

    /// Makes the row under a cursor that has just passed the end of its line a part of that line.
    pub(super) fn grow_line(&mut self) {
        if self.get(ram::INSERT_ROWS) != 0 {
            return self.open_row(self.row());
        }
        if self.row() == ROWS {
            self.scroll();
            self.add(ram::CURSOR_ROW, -1);
        }
        self.link_row(self.row());
    }

    /// Adds `row` to the cursor's line, pushing down what was there.
    fn open_row(&mut self, row: u8) {
        self.set(ram::OPENED_ROW, row);
        if row == ROWS {
            self.scroll();
            self.add(ram::CURSOR_ROW, -1);
            return self.link_row(self.get(ram::OPENED_ROW) - 1);
        }
        self.move_rows(row..LAST_ROW, row + 1);
        self.clear_row(row);
        self.link_row(row);
    }

    fn link_row(&mut self, row: u8) {
        self.set_starts_line(row, false);
        self.set_starts_line(row + 1, true);
        self.add(ram::LINE_LAST_COLUMN, COLUMNS as i8);
        self.point_at_row(self.first_row(row));
    }

    fn page(&self, row: u8) -> u8 {
        (self.row_address(row) >> 8) as u8
    }

    fn set_starts_line(&mut self, row: u8, starts: bool) {
        self.set(link(row), self.get(link(row)) & !LINE_START | if starts { LINE_START } else { 0 });
    }

    /// Moves cells, colours and the marks of where lines start.
    #[inline(always)]
    fn move_rows(&mut self, rows: Range<u8>, to: u8) {
        self.cycles += cost::MOVE_ROW * rows.len() as u32;
        let [start, end, target] = [rows.start, rows.end, to].map(|row| self.row_address(row));
        self.move_cells(start..end, target);
        let links = &mut self.memory.0[link(0).into()..link(ROWS).into()];
        let mut before = [0; ROWS as usize];
        before.copy_from_slice(links);
        for (link, source) in links[to.into()..].iter_mut().zip(&before[rows.start.into()..rows.end.into()]) {
            *link = *link & !LINE_START | source & LINE_START;
        }
    }

    #[inline(always)]
    fn move_cells(&mut self, Range { start, end }: Range<u16>, target: u16) {
        self.colours.copy_within(colour_index(start)..colour_index(end), colour_index(target));
        self.memory.0.copy_within(usize::from(start)..usize::from(end), target.into());
    }

    #[inline]
    fn clear_row(&mut self, row: u8) {
        self.cycles += cost::CLEAR_ROW;
        let address = self.row_address(row);
        self.memory.0[address.into()..][..COLUMNS.into()].fill(BLANK);
        self.colours[colour_index(address)..][..COLUMNS.into()].fill(WHITE);
        self.point_at_colours(address);
    }
}
