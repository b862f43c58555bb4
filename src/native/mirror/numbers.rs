//! Numeric variables and their cells. Each side is compared with a copy, and only what has changed is converted.

use std::ops::Range;

use crate::basic::Type;
use crate::basic::float::Float;
use crate::basic::memory::{bytes_at, read_float};
use crate::basic::syntax::Tree;
use crate::machine::Memory;
use crate::native::layout::Layout;
use crate::native::plan::{Format, Guesses};
use crate::native::runtime::{State, put_bytes};
use crate::native::scratch::stores_clean_zeros;

/// How many elements are compared at a time.
const RUN_LENGTH: usize = 64;

impl Format {
    fn bytes(self) -> usize {
        if self == Self::Integer { Type::Integer } else { Type::Real }.bytes().into()
    }

    /// `None` if no cell can stand for it. The sign of a zero shows when it is printed, and its other bits must go
    /// when the interpreter would clear them.
    fn read(self, memory: &Memory, address: u16, clears_zeros: bool) -> Option<i64> {
        let [exponent, fraction @ ..] = bytes_at::<5>(memory, address);
        let is_stray_zero = exponent == 0 && if clears_zeros { fraction != [0; 4] } else { (fraction[0] as i8) < 0 };
        match self {
            Self::Integer => Some(i16::from_be_bytes(bytes_at(memory, address)).into()),
            _ if is_stray_zero => None,
            Self::WholeReal => read_float(memory, address).load().exact_integer().map(i64::from),
            Self::Real => Some(read_float(memory, address).to_bits() as i64),
        }
    }

    fn write(self, memory: &mut Memory, address: u16, cell: i64) {
        match self {
            Self::Integer => put_bytes(memory, address, &(cell as i16).to_be_bytes()),
            Self::WholeReal => put_bytes(memory, address, &Float::from_i32(cell as i32).to_bytes()),
            Self::Real => put_bytes(memory, address, &Float::from_bits(cell as u64).to_bytes()),
        }
    }
}

/// A scalar, or some neighbouring elements.
#[derive(Clone)]
struct Run {
    format: Format,
    bytes: Range<usize>,
    cells: Range<usize>,
}

impl Run {
    fn pairs(&self) -> impl Iterator<Item = (u16, usize)> {
        self.bytes.clone().step_by(self.format.bytes()).map(|address| address as u16).zip(self.cells.clone())
    }
}

#[derive(Default, Clone)]
pub struct Numbers {
    runs: Vec<Run>,
    extent: Range<usize>,
    clears_zeros: bool,
    /// Memory up to the end of the arrays, and the cells, as they were when they last agreed.
    agreed_bytes: Vec<u8>,
    agreed_cells: Vec<i64>,
}

impl Numbers {
    /// Fills the cells afresh, first correcting the guesses that memory belies. `None` for a zero with stray bits.
    pub fn bind(
        program: &Tree,
        layout: &Layout,
        guesses: &mut Guesses,
        memory: &Memory,
        state: &mut State,
    ) -> Option<Self> {
        observe(program, layout, guesses, memory);
        let extent = layout.extent.start.into()..layout.extent.end.into();
        let mut numbers = Self { extent, clears_zeros: stores_clean_zeros(memory), ..Self::default() };
        super::show_tables(layout, state);
        whole_runs(program, layout, guesses).for_each(|run| numbers.add_in_parts(&run));
        for run in &numbers.runs {
            for (address, cell) in run.pairs() {
                state.cells[cell] = run.format.read(memory, address, numbers.clears_zeros)?;
            }
        }
        numbers.agreed_bytes = memory.0[..numbers.extent.end].to_vec();
        numbers.agreed_cells = state.cells[..numbers.runs.iter().map(|run| run.cells.end).max().unwrap_or(0)].to_vec();
        Some(numbers)
    }

    /// Whether the 6502 has left the variables alone.
    pub fn are_current(&self, memory: &Memory) -> bool {
        memory.0[self.extent.clone()] == self.agreed_bytes[self.extent.clone()]
    }

    /// `None` if a variable no longer suits its cell.
    pub fn load(&mut self, memory: &Memory, state: &mut State) -> Option<()> {
        for run in self.runs.iter().filter(|run| memory.0[run.bytes.clone()] != self.agreed_bytes[run.bytes.clone()]) {
            for (address, cell) in run.pairs() {
                state.cells[cell] = run.format.read(memory, address, self.clears_zeros)?;
                self.agreed_cells[cell] = state.cells[cell];
            }
        }
        self.agree_with(memory);
        Some(())
    }

    pub fn store(&mut self, state: &State, memory: &mut Memory) {
        for run in &self.runs {
            let (cells, agreed) = (&state.cells[run.cells.clone()], &mut self.agreed_cells[run.cells.clone()]);
            if cells.len() > 1 && cells == agreed {
                continue;
            }
            for (index, (&cell, agreed)) in cells.iter().zip(agreed).enumerate() {
                if std::mem::replace(agreed, cell) != cell {
                    run.format.write(memory, (run.bytes.start + index * run.format.bytes()) as u16, cell);
                }
            }
        }
        self.agree_with(memory);
    }

    fn agree_with(&mut self, memory: &Memory) {
        self.agreed_bytes[self.extent.clone()].copy_from_slice(&memory.0[self.extent.clone()]);
    }

    fn add_in_parts(&mut self, Run { format, bytes, cells }: &Run) {
        let address_of = |cell| bytes.start + (cell - cells.start) * format.bytes();
        for first in cells.clone().step_by(RUN_LENGTH) {
            let end = cells.end.min(first + RUN_LENGTH);
            self.runs.push(Run { format: *format, bytes: address_of(first)..address_of(end), cells: first..end });
        }
    }
}

/// For when the tables have changed, so that there is no copy to compare with.
pub fn store_every_number(program: &Tree, layout: &Layout, guesses: &Guesses, state: &State, memory: &mut Memory) {
    for run in whole_runs(program, layout, guesses) {
        for (address, cell) in run.pairs() {
            let is_still_zero = state.cells[cell] == 0 && run.format != Format::Integer && memory[address] == 0;
            if !is_still_zero {
                run.format.write(memory, address, state.cells[cell]);
            }
        }
    }
}

/// A run for each numeric variable.
fn whole_runs(program: &Tree, layout: &Layout, guesses: &Guesses) -> impl Iterator<Item = Run> {
    let scalars = layout.scalars.iter().enumerate().filter_map(|(id, scalar)| {
        let (start, format) =
            (scalar.as_ref()?.address.into(), Format::of(program.scalars[id].of(), guesses.float_scalars[id])?);
        Some(Run { format, bytes: start..start + format.bytes(), cells: id..id + 1 })
    });
    let arrays = layout.arrays.iter().enumerate().filter_map(|(id, array)| {
        let (array, format) = (array.as_ref()?, Format::of(program.arrays[id].of(), guesses.float_arrays[id])?);
        let (bytes, first) = (array.elements.start.into()..array.elements.end.into(), array.shape.first_cell);
        Some(Run { format, cells: first..first + array.elements.len() / format.bytes(), bytes })
    });
    scalars.chain(arrays)
}

fn observe(program: &Tree, layout: &Layout, guesses: &mut Guesses, memory: &Memory) {
    let is_float = |address| read_float(memory, address).load().exact_integer().is_none();
    let mut changed = false;
    for (id, (name, scalar)) in program.scalars.iter().zip(&layout.scalars).enumerate() {
        if name.of() == Type::Real && !guesses.float_scalars[id] && scalar.is_some_and(|it| is_float(it.address)) {
            guesses.note_float(program, id);
            changed = true;
        }
    }
    for ((name, array), guess) in program.arrays.iter().zip(&layout.arrays).zip(&mut guesses.float_arrays) {
        let mut addresses = array.iter().flat_map(|array| array.elements.clone().step_by(Format::Real.bytes()));
        if name.of() == Type::Real && !*guess && addresses.any(is_float) {
            (*guess, changed) = (true, true);
        }
    }
    if changed {
        guesses.infer(program);
    }
}
