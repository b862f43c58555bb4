//! The items of DATA statements, each found and parsed once.

use std::ops::Range;

use crate::basic::END_MARK;
use crate::basic::float::Accumulator;
use crate::basic::syntax::{Datum, next_datum};
use crate::machine::Memory;
use crate::native::cost;

/// An item as READ takes it.
#[derive(Clone, Copy)]
pub struct Item {
    /// The line on which the search for the item ended, if it left the one that it started on.
    pub line: Option<u16>,
    pub address: u16,
    pub length: u8,
    pub number: Option<Accumulator>,
    pub search_cycles: u32,
    pub number_cycles: u32,
}

/// Remembers the item that follows each value of the data pointer.
#[derive(Clone)]
pub struct Data {
    /// From the zero before the program to the zero that ends its last line.
    pointers: Range<u16>,
    /// For each pointer, an index into `items` and where the pointer is afterwards, or zeros. The next READ waits for
    /// that pointer, so it is not in the item.
    found: Vec<(u16, u16)>,
    items: Vec<Item>,
}

impl Data {
    pub fn new(program: Range<u16>) -> Self {
        let pointers = program.start - 1..program.end - END_MARK.len() as u16;
        Self { found: vec![(0, 0); pointers.len()], pointers, items: Vec::new() }
    }

    /// `None` at the end of the data, and for an item that READ would refuse.
    #[inline(always)]
    pub fn after(&mut self, pointer: u16, memory: &Memory) -> Option<(&Item, u16)> {
        let place = usize::from(pointer.wrapping_sub(self.pointers.start));
        let (index, end) = match *self.found.get(place)? {
            (_, 0) => self.find(place, pointer, memory)?,
            found => found,
        };
        Some((self.items.get(usize::from(index))?, end))
    }

    #[cold]
    fn find(&mut self, place: usize, pointer: u16, memory: &Memory) -> Option<(u16, u16)> {
        let (item, end) = read_item(&memory.0[..usize::from(self.pointers.end) + END_MARK.len()], pointer)?;
        self.found[place] = (self.items.len() as u16, end);
        self.items.push(item);
        Some(self.found[place])
    }
}

fn read_item(text: &[u8], pointer: u16) -> Option<(Item, u16)> {
    let (datum, line) = next_datum(text, pointer.into())?;
    let written = text[datum.span.clone()].trim_ascii_start();
    let item = Item {
        line,
        address: datum.text.start as u16,
        length: datum.text.len().try_into().ok()?,
        number: Datum::number(&text[datum.span.clone()]),
        search_cycles: cost::SKIP_BYTE * (datum.span.start - 1 - usize::from(pointer)) as u32,
        number_cycles: cost::parse_number(written) + cost::read_text(written),
    };
    Some((item, datum.span.end as u16))
}
