//! Moving the cursor. A logical line is one to four linked rows, and the column counts from its start.

use super::{COLUMNS, Editor, ROWS};
use crate::firmware::ram;

const ROW_WIDTH: i8 = COLUMNS as i8;

impl Editor<'_> {
    pub fn is_on_screen(&self) -> bool {
        self.row() < ROWS
    }

    /// Whether the row, the column and the line's address and length agree with each other.
    pub fn is_cursor_sound(&self) -> bool {
        self.is_on_screen() && {
            let first = self.first_row(self.row());
            self.column() / COLUMNS == self.row() - first
                && self.memory.word(ram::LINE_POINTER) == self.row_address(first)
                && self.get(ram::LINE_LAST_COLUMN) == self.last_column(first)
        }
    }

    #[inline]
    pub(super) fn row(&self) -> u8 {
        self.get(ram::CURSOR_ROW)
    }

    #[inline]
    pub(super) fn column(&self) -> u8 {
        self.get(ram::CURSOR_COLUMN)
    }

    pub(super) fn home(&mut self) {
        self.set(ram::CURSOR_ROW, 0);
        self.set(ram::CURSOR_COLUMN, 0);
        self.measure_line();
    }

    pub(super) fn new_line(&mut self) {
        for mode in [ram::CURSOR_COLUMN, ram::QUOTE_MODE, ram::REVERSE_MODE, ram::INSERT_COUNT] {
            self.set(mode, 0);
        }
        self.next_line();
    }

    /// Says whether the cursor has passed the end of its line.
    #[inline]
    pub(super) fn step_right(&mut self) -> bool {
        let column = self.column() + 1;
        self.set(ram::CURSOR_COLUMN, column);
        if !column.is_multiple_of(COLUMNS) {
            return false;
        }
        self.add(ram::CURSOR_ROW, 1);
        column > self.get(ram::LINE_LAST_COLUMN)
    }

    /// Takes the cursor from just past the end of a line to the start of the next.
    pub(super) fn wrap(&mut self) {
        self.add(ram::CURSOR_ROW, -1);
        self.set(ram::CURSOR_COLUMN, 0);
        self.next_line();
    }

    #[inline]
    pub(super) fn cursor_right(&mut self) {
        if self.step_right() {
            self.wrap();
        }
    }

    pub(super) fn cursor_left(&mut self) {
        if self.column() > 0 {
            self.add(ram::CURSOR_ROW, -i8::from(self.column().is_multiple_of(COLUMNS)));
            self.add(ram::CURSOR_COLUMN, -1);
        } else if self.row() > 0 {
            self.add(ram::CURSOR_ROW, -1);
            self.measure_line();
            self.set(ram::CURSOR_COLUMN, self.get(ram::LINE_LAST_COLUMN));
        }
    }

    pub(super) fn cursor_down(&mut self) {
        if self.column() + COLUMNS <= self.get(ram::LINE_LAST_COLUMN) {
            self.add(ram::CURSOR_COLUMN, ROW_WIDTH);
            self.add(ram::CURSOR_ROW, 1);
        } else {
            self.set(ram::CURSOR_COLUMN, self.column() % COLUMNS);
            self.next_line();
        }
    }

    pub(super) fn cursor_up(&mut self) {
        if self.row() > 0 {
            self.add(ram::CURSOR_ROW, -1);
            if self.column() >= COLUMNS { self.add(ram::CURSOR_COLUMN, -ROW_WIDTH) } else { self.measure_line() }
        }
    }

    /// Scrolls if there is no next line.
    fn next_line(&mut self) {
        self.set(ram::INPUT_START_ROW, self.get(ram::INPUT_START_ROW) >> 1);
        let mut row = self.row();
        loop {
            row += 1;
            if row == ROWS {
                self.scroll();
                row = self.row();
            }
            if self.starts_line(row) {
                break;
            }
        }
        self.set(ram::CURSOR_ROW, row);
        self.measure_line();
    }

    /// Takes the column as one of the cursor's row, and works out the rest from the links.
    fn measure_line(&mut self) {
        let first = self.first_row(self.row());
        self.add(ram::CURSOR_COLUMN, ROW_WIDTH * (self.row() - first) as i8);
        self.point_at_row(first);
        self.set(ram::LINE_LAST_COLUMN, self.last_column(first));
    }

    fn last_column(&self, first_row: u8) -> u8 {
        (self.row_after_line(first_row) - first_row) * COLUMNS - 1
    }
}
