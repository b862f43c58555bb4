//! The words that compiled code reads and writes.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};

use crate::basic::Name;
use crate::basic::syntax::{ArrayId, StepId};
use crate::firmware::ram;

/// One for each value of the 6502's stack pointer, and a few so that the rows do not share their cache sets.
const FRAMES: usize = 256 + 24;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct State {
    /// The cycles that helpers have added to the current step.
    pub spent: i64,
    /// The cycles left until the deadline.
    pub budget: i64,
    pub stack_pointer: i64,
    /// How many more starts the line to stop at needs.
    pub starts_to_stop: i64,
    /// Code goes on while the budget is above this: 0, or [`Self::STOP_SOON`].
    pub floor: i64,
    /// What `floor` becomes after a round of a pause, so that the turn can end there.
    pub floor_in_pause: i64,
    pub has_paused: i64,
    /// The operand of the SYS that ended the run.
    pub call_address: i64,
    /// The step that a RETURN, or another jump that is worked out at run time, leads to.
    pub computed_target: i64,
    /// The registers that host code had when it left. The first is zero.
    pub spilled: [i64; State::SPILLED],
    /// Not zero for a page that PEEK and POKE can use as they like.
    pub plain_pages: [i64; 256],
    /// A row for each [`Field`] of the frame that is on top at each value of the stack pointer.
    frames: [[i64; FRAMES]; 5],
    /// The VIC address of each scalar's value and each array's first element, or 0 if it does not exist.
    pub scalar_addresses: [i64; Name::COUNT],
    pub array_addresses: [i64; Name::COUNT],
    /// For code that was compiled before the array existed.
    pub shapes: [ShapeWords; State::SHAPES],
    /// Every number: an integer in the range of `i32`, or the bits of a float, as the guesses say. A function's cell
    /// has the number of its DEF, counted from 1.
    pub cells: [i64; State::CELLS],
    pub line_starts: [i64; State::LINES],
    pub line_cycles: [i64; State::LINES],
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct ShapeWords {
    /// Zero for an array that does not exist.
    pub dimensions: i64,
    pub first_cell: i64,
    pub extents: [i64; ShapeWords::DIMENSIONS],
}

impl ShapeWords {
    pub const DIMENSIONS: usize = 4;

    /// The indices among the state's words of an array's `dimensions`, `first_cell` and first extent.
    pub fn addresses(array: ArrayId) -> [usize; 3] {
        let start = offset_of!(State, shapes) + array * size_of::<Self>();
        [offset_of!(Self, dimensions), offset_of!(Self, first_cell), offset_of!(Self, extents)]
            .map(|offset| (start + offset) / size_of::<i64>())
    }
}

/// The index of a field among the state's words.
macro_rules! word {
    ($field:ident) => {
        std::mem::offset_of!($crate::native::runtime::State, $field) / size_of::<i64>()
    };
}
pub(in crate::native) use word;

impl State {
    /// Ends a turn at its next look at the budget, just as running out of time does.
    pub const STOP_SOON: i64 = i64::MAX;
    pub const SPILLED: usize = 64;
    pub const SHAPES: usize = 64;
    pub const WORDS: usize = size_of::<Self>() / size_of::<i64>();
    /// An element takes at least two bytes of BASIC's memory.
    const CELLS: usize = Name::COUNT + ram::RAM_LIMIT as usize / 2;
    /// A line takes at least five.
    const LINES: usize = ram::RAM_LIMIT as usize / 5;

    #[inline(always)]
    pub fn words(&mut self) -> &mut [i64] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    #[inline]
    pub fn frame(&self, pointer: u8) -> Frame {
        let [origin, counters, step, bound, limit] = self.frames.each_ref().map(|row| row[usize::from(pointer)]);
        Frame { origin, counters, step, bound, limit }
    }

    pub fn set_frame(&mut self, pointer: u8, Frame { origin, counters, step, bound, limit }: Frame) {
        for (row, word) in self.frames.iter_mut().zip([origin, counters, step, bound, limit]) {
            row[usize::from(pointer)] = word;
        }
    }
}

/// An open FOR or GOSUB.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The step that opened it.
    pub origin: i64,
    /// The [`Self::counter_bit`] of every loop open since the last GOSUB, so that FOR seldom has to search.
    pub counters: i64,
    /// In the form of the counter's cell.
    pub step: i64,
    /// For an integer counter, the last `i32` within the limit.
    pub bound: i64,
    /// The bits of the limit, or [`Self::LIMIT_IS_BOUND`].
    pub limit: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Origin,
    Counters,
    Step,
    Bound,
    Limit,
}

impl Field {
    /// The word that the stack pointer is added to.
    pub fn row(self) -> i64 {
        (offset_of!(State, frames) / size_of::<i64>() + self as usize * FRAMES) as i64
    }
}

impl Frame {
    pub const LIMIT_IS_BOUND: i64 = -1;
    pub const NO_ORIGIN: i64 = -1;
    /// What the interpreter's searches stop at.
    pub const BOTTOM: Self = Self { origin: Self::NO_ORIGIN, counters: 0, step: 0, bound: 0, limit: 0 };
    /// A loop that only the interpreter can make sense of.
    pub const FOREIGN_LOOP: Self = Self { counters: -1, ..Self::BOTTOM };

    pub fn counter_bit(counter: usize) -> i64 {
        1 << (counter % (i64::BITS as usize - 1))
    }

    pub fn origin(&self) -> Option<StepId> {
        self.origin.try_into().ok()
    }

    pub fn is_loop(&self) -> bool {
        self.counters != 0
    }
}
