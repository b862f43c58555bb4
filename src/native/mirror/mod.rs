//! Carrying BASIC's state between VIC memory and the form that compiled code works on.

mod numbers;
pub mod resume;
pub mod stack;

pub use numbers::{Numbers, store_every_number};

use std::ops::Range;

use super::layout::Layout;
use super::runtime::{Cursor, Cursors, ShapeWords, State, put_bytes};
use crate::basic::float::Random;
use crate::basic::memory::read_float;
use crate::firmware::ram;
use crate::machine::{Machine, Memory};

pub fn mark_plain_pages(machine: &Machine, in_use: Range<u16>, state: &mut State) {
    for (start, is_plain) in (0..=u16::MAX).step_by(0x100).zip(&mut state.plain_pages) {
        let is_free = start >= ram::SYSTEM_END && (start >= in_use.end || start + 0xFF < in_use.start);
        *is_plain = (is_free && machine.is_ram(start)).into();
    }
}

/// Tells compiled code which variables exist, and where. It zeroes the cell of every numeric scalar.
pub fn show_tables(layout: &Layout, state: &mut State) {
    for (id, scalar) in layout.scalars.iter().enumerate() {
        state.scalar_addresses[id] = scalar.map_or(0, |scalar| scalar.address.into());
        state.cells[id] = scalar.and_then(|scalar| scalar.definition).map_or(0, |index| index as i64 + 1);
    }
    show_arrays(layout, state);
}

pub fn show_arrays(layout: &Layout, state: &mut State) {
    for (id, array) in layout.arrays.iter().enumerate() {
        state.array_addresses[id] = array.as_ref().map_or(0, |array| array.elements.start.into());
    }
    for (words, array) in state.shapes.iter_mut().zip(&layout.arrays) {
        *words = array.as_ref().map_or_else(ShapeWords::default, |array| ShapeWords {
            dimensions: array.shape.extents.len() as i64,
            first_cell: array.shape.first_cell as i64,
            extents: std::array::from_fn(|index| array.shape.extents.get(index).map_or(0, |&extent| extent.into())),
        });
    }
}

pub fn load_cursors(memory: &Memory) -> Cursors {
    Cursors {
        random: Cursor::at(Random { seed: read_float(memory, ram::RND_SEED) }),
        strings: Cursor::at(memory.word(ram::STRINGS_START)),
        data_pointer: Cursor::at(memory.word(ram::DATA_POINTER)),
        data_line: Cursor::at(memory.word(ram::DATA_LINE)),
    }
}

pub fn store_cursors(cursors: &Cursors, memory: &mut Memory) {
    // A zero may have stray bytes, which only a new number should replace.
    if cursors.random.now.seed != read_float(memory, ram::RND_SEED) {
        put_bytes(memory, ram::RND_SEED, &cursors.random.now.seed.to_bytes());
    }
    memory.set_word(ram::STRINGS_START, cursors.strings.now);
    memory.set_word(ram::DATA_POINTER, cursors.data_pointer.now);
    memory.set_word(ram::DATA_LINE, cursors.data_line.now);
}
