//! Variables and array elements.

use super::values::{Numeric, Real, SIGNED_WORD};
use super::{Job, Lowering};
use crate::basic::Type;
use crate::basic::syntax::{ArrayId, Node, Number, Place, ScalarId};
use crate::native::cost;
use crate::native::ir::{Bounds, Operator, Reason, Value, Width};
use crate::native::layout::{DESCRIPTOR_BYTES, Shape};
use crate::native::plan::Format;
use crate::native::runtime::{ShapeWords, helper, maths, word};

/// Where a number is kept.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    address: Value,
    format: Format,
    pub scalar: Option<ScalarId>,
}

impl Job<'_> {
    pub(super) fn scalar_format(&self, scalar: ScalarId) -> Format {
        Format::of(self.program.scalars[scalar].of(), self.guesses.float_scalars[scalar]).expect("a number")
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn variable(&mut self, place: &Place) -> Numeric {
        if self.job.program.type_of(place) == Type::Integer {
            self.charge(cost::INTEGER_VARIABLE);
        }
        match place {
            Place::Scalar(scalar) => {
                self.charge(self.search_cycles(*scalar));
                self.scalar(*scalar)
            }
            Place::Element(array, subscripts) => {
                let cell = self.element(*array, subscripts);
                self.fetch(cell)
            }
        }
    }

    /// The cell of a scalar that does not exist holds zero.
    pub(super) fn scalar(&mut self, scalar: ScalarId) -> Numeric {
        let shadow = self.draft.shadows.iter().rfind(|&&(shadowed, _)| shadowed == scalar).map(|&(_, value)| value);
        shadow.unwrap_or_else(|| {
            let cell = self.scalar_cell(scalar);
            self.fetch(cell)
        })
    }

    pub(super) fn assign(&mut self, place: &Place, evaluate: impl FnOnce(&mut Self) -> Numeric) {
        self.make_if_missing(place);
        let (cell, value) = (self.number_place(place), evaluate(self));
        let value = self.convert_for(cell, value);
        // Only the 6502 may change a constant, since the next turn then notices.
        if let Some(constant) = self.constant_in(cell) {
            let is_unchanged = self.ir.binary(Operator::Equal, value.word(), constant);
            self.guard(is_unchanged, Reason::Interpret);
        }
        self.commit();
        self.put(cell, value);
    }

    /// The target of an assignment, which must exist.
    pub(super) fn number_place(&mut self, place: &Place) -> Cell {
        self.charge(cost::ASSIGN);
        match place {
            Place::Scalar(scalar) => {
                self.charge(self.search_cycles(*scalar));
                self.scalar_cell(*scalar)
            }
            Place::Element(array, subscripts) => self.element(*array, subscripts),
        }
    }

    /// For a target that the interpreter may or may not come to make.
    pub(super) fn require_existing(&mut self, place: &Place) {
        if let Place::Scalar(scalar) = *place
            && self.job.layout.scalars[scalar].is_none()
        {
            let address = self.scalar_address(scalar);
            self.guard(address, Reason::Interpret);
        }
    }

    /// The handle of a string variable.
    pub(super) fn text_place(&mut self, place: &Place) -> Value {
        match place {
            Place::Scalar(scalar) => {
                self.charge(self.search_cycles(*scalar));
                self.scalar_address(*scalar)
            }
            Place::Element(array, subscripts) => {
                let index = self.index(*array, subscripts);
                let offset = self.ir.binary(Operator::Multiply, index, i64::from(DESCRIPTOR_BYTES));
                let first = self.load(word!(array_addresses) + array, Width::U16);
                self.ir.binary(Operator::Add, first, offset)
            }
        }
    }

    pub(super) fn convert_for(&mut self, cell: Cell, value: Numeric) -> Numeric {
        if cell.format == Format::Integer {
            self.charge(cost::INTEGER_VARIABLE);
            return Numeric::Whole(match value {
                Numeric::Real(real) => self.call_pure(helper!(maths::to_integer_variable), &[real.bits], None),
                _ => self.floor_within(value, SIGNED_WORD),
            });
        }
        let value = self.rounded(value);
        if cell.format == Format::Real { self.real(value).into() } else { Numeric::Whole(self.exact_whole(value)) }
    }

    /// `value` must have been converted for the cell.
    pub(super) fn put(&mut self, cell: Cell, value: Numeric) {
        match cell.scalar {
            Some(scalar) => self.path.write(word!(cells) + scalar, value.word()),
            None => self.ir.store(cell.address, value.word()),
        }
    }

    pub(super) fn put_scalar(&mut self, scalar: ScalarId, value: Numeric) {
        let cell = self.scalar_cell(scalar);
        self.put(cell, value);
    }

    /// Scalars that do not exist yet are likely to be made in the order of the text.
    pub(super) fn search_cycles(&self, scalar: ScalarId) -> u32 {
        let scalars = &self.job.layout.scalars;
        let likely_rank = || (scalar + scalars[scalar..].iter().flatten().count()) as u32;
        cost::SCALAR + cost::PASS_VARIABLE * scalars[scalar].map_or_else(likely_rank, |found| found.rank)
    }

    fn constant_in(&mut self, cell: Cell) -> Option<i64> {
        let scalar =
            cell.scalar.filter(|&it| self.job.guesses.steady_scalars[it] && self.job.layout.scalars[it].is_some())?;
        self.reliance.constants.insert(scalar, self.job.cells[scalar]);
        Some(self.job.cells[scalar])
    }

    fn fetch(&mut self, cell: Cell) -> Numeric {
        let word = match cell.scalar {
            _ if let Some(word) = self.constant_in(cell) => {
                return if cell.format == Format::Real {
                    Real::constant(word).into()
                } else {
                    Numeric::Whole(word.into())
                };
            }
            Some(scalar) => self.path.read(&mut self.ir, word!(cells) + scalar, cell.format.width()),
            None => self.ir.load(cell.address, cell.format.width()),
        };
        if cell.format == Format::Real { Real::rounded(word).into() } else { Numeric::Whole(word) }
    }

    fn scalar_cell(&mut self, scalar: ScalarId) -> Cell {
        self.reliance.scalars.insert(scalar);
        let address = Value::constant((word!(cells) + scalar) as i64);
        Cell { address, format: self.job.scalar_format(scalar), scalar: Some(scalar) }
    }

    fn element(&mut self, array: ArrayId, subscripts: &[Node<Number>]) -> Cell {
        self.reliance.arrays.insert(array);
        let format = Format::of(self.job.program.arrays[array].of(), self.job.guesses.float_arrays[array]);
        let index = self.index(array, subscripts);
        let first = match self.shape(array) {
            Some(shape) => Value::constant(shape.first_cell as i64),
            None => self.load(ShapeWords::addresses(array)[1], Width::U16),
        };
        let address = self.ir.binary(Operator::Add, index, first).plus(word!(cells) as i64);
        Cell { address, format: format.expect("a number"), scalar: None }
    }

    /// An array that did not exist at compile time is looked up, and is likely to be made in the order of the text.
    fn index(&mut self, array: ArrayId, subscripts: &[Node<Number>]) -> Value {
        let (shape, [dimensions, _, first_extent]) = (self.shape(array), ShapeWords::addresses(array));
        let (rank, later_subscripts) = (shape.map_or(array as u32, |shape| shape.rank), subscripts.len() as u32 - 1);
        self.charge(cost::ELEMENT + cost::PASS_VARIABLE * rank + cost::LATER_SUBSCRIPT * later_subscripts);
        if shape.is_none() {
            let dimensions = self.load(dimensions, Width::U8);
            let is_alike = self.ir.binary(Operator::Equal, dimensions, subscripts.len() as i64);
            self.guard(is_alike, Reason::Interpret);
        }
        let (mut index, mut stride) = (Value::constant(0), Value::constant(1));
        for (dimension, subscript) in subscripts.iter().enumerate() {
            self.charge(cost::SUBSCRIPT);
            let known_extent = shape.map(|shape| i64::from(shape.extents[dimension]));
            let subscript = self.subscript(subscript, known_extent.map_or(i16::MAX.into(), |extent| extent - 1));
            let extent = known_extent.map_or_else(|| self.load(first_extent + dimension, Width::U16), Value::constant);
            if shape.is_none() {
                let fits = self.ir.binary(Operator::Less, subscript, extent);
                self.guard(fits, Reason::Interpret);
            }
            let offset = self.ir.binary(Operator::Multiply, subscript, stride);
            (index, stride) =
                (self.ir.binary(Operator::Add, index, offset), self.ir.binary(Operator::Multiply, stride, extent));
        }
        index
    }

    pub(super) fn subscript(&mut self, subscript: &Number, highest: i64) -> Value {
        let subscript = self.number(subscript);
        self.floor_within(subscript, Bounds::new(0, highest))
    }

    fn shape(&self, array: ArrayId) -> Option<&'a Shape> {
        self.job.layout.arrays[array].as_ref().map(|array| &array.shape)
    }

    pub(super) fn scalar_address(&mut self, scalar: ScalarId) -> Value {
        self.path.read(&mut self.ir, word!(scalar_addresses) + scalar, Width::U16)
    }
}
