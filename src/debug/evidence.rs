//! What a condition can be tried on: a machine, an entry of the journal, or the values of a whole stretch.

use std::array;
use std::cell::RefCell;
use std::ops::RangeInclusive;

use super::estimate::Estimate;
use super::journal::Record;
use super::known::{Known, lasting_bits};
use super::values::Values;
use crate::basic::float::{Accumulator, Float};
use crate::basic::memory::{SCALAR_BYTES, Variables, bytes_at};
use crate::basic::syntax::Tree;
use crate::basic::{Name, Type};
use crate::firmware::ram;
use crate::machine::{Machine, Memory};

const FLOAT_BYTES: usize = 5;

/// `None` stands for what is not known.
pub trait Evidence {
    fn peek(&self, address: u16) -> Known;

    /// For arrays, strings and functions.
    fn tables(&self) -> Option<Tables<'_>> {
        None
    }

    /// What a byte is near, if that is cheaper to tell than its value.
    fn estimate_byte(&self, _address: impl FnOnce() -> Option<u16>) -> Option<Estimate> {
        None
    }

    /// The same for a numeric scalar.
    fn estimate_scalar(&self, _name: Name) -> Option<Estimate> {
        None
    }

    /// One that is numeric.
    fn scalar(&self, name: Name) -> Option<Accumulator> {
        let value = match (self.address_of_scalar(name)?, name.of()) {
            (None, _) => Float::ZERO,
            (Some(address), Type::Integer) => Float::from_i32(i16::from_be_bytes(self.bytes(address)?).into()),
            (Some(address), _) => Float::from_bytes(self.bytes(address)?),
        };
        Some(value.load())
    }

    fn byte(&self, address: u16) -> Option<u8> {
        Some(self.peek(address)).filter(|known| known.bits == u8::MAX).map(|known| known.value)
    }

    fn bytes<const COUNT: usize>(&self, start: u16) -> Option<[u8; COUNT]> {
        let mut bytes = [0; COUNT];
        for (byte, address) in bytes.iter_mut().zip(start..) {
            *byte = self.byte(address)?;
        }
        Some(bytes)
    }

    /// Of its value. The inner `None` is for one that does not exist.
    fn address_of_scalar(&self, name: Name) -> Option<Option<u16>> {
        let [start, end] = [self.bytes(ram::VARIABLES_START)?, self.bytes(ram::ARRAYS_START)?].map(u16::from_le_bytes);
        for entry in (start..end.min(ram::RAM_LIMIT)).step_by(SCALAR_BYTES.into()) {
            if self.bytes(entry)? == name.0 {
                return Some(Some(entry + name.0.len() as u16));
            }
        }
        Some(None)
    }
}

#[derive(Clone, Copy)]
pub struct Tables<'a> {
    pub program: &'a Tree,
    pub variables: &'a Variables,
    pub record: Record<'a>,
}

impl Evidence for Machine {
    fn peek(&self, address: u16) -> Known {
        Known { value: self.peek(address), bits: lasting_bits(self, address) }
    }
}

impl Evidence for Tables<'_> {
    fn peek(&self, address: u16) -> Known {
        self.record.peek(address)
    }

    fn tables(&self) -> Option<Tables<'_>> {
        Some(*self)
    }

    #[inline(always)]
    fn scalar(&self, name: Name) -> Option<Accumulator> {
        let scalar = self.variables.scalars.iter().find(|scalar| scalar.name == name);
        Some(scalar.map_or(Accumulator::ZERO, |scalar| scalar.number(0, self.record.memory)))
    }
}

/// Reads the tables of variables again only when they have moved.
#[derive(Default)]
pub struct TableReader {
    layout: [u8; 6],
    variables: Option<Variables>,
}

impl TableReader {
    /// Call at every entry, since other variables may come to lie where those of a later moment did.
    pub fn keep_up_with(&mut self, memory: &Memory) {
        let layout = bytes_at(memory, ram::VARIABLES_START);
        if std::mem::replace(&mut self.layout, layout) != layout {
            self.variables = None;
        }
    }

    pub fn read<'a>(&'a mut self, program: &'a Tree, record: Record<'a>) -> Option<Tables<'a>> {
        let variables = self.variables.get_or_insert_with(|| Variables::in_memory(record.memory));
        variables.are_all.then_some(Tables { program, variables, record })
    }
}

/// One combination of the values that the bytes have taken in a stretch. A byte gets its value when it is first read.
pub struct Combination<'a> {
    values: &'a Values,
    machine: &'a Machine,
    /// With the values that are left to try, the present one first.
    chosen: RefCell<Vec<(u16, RangeInclusive<u8>)>>,
}

impl<'a> Combination<'a> {
    pub fn first(values: &'a Values, machine: &'a Machine) -> Self {
        Self { values, machine, chosen: RefCell::default() }
    }

    /// Goes on to the next one that differs in a byte that has been read, if there is any.
    pub fn advance(&mut self) -> bool {
        let chosen = self.chosen.get_mut();
        while chosen.pop_if(|(_, left)| left.len() == 1).is_some() {}
        chosen.last_mut().and_then(|(_, left)| left.next()).is_some()
    }

    fn ends(&self, address: u16) -> Option<[u8; 2]> {
        (lasting_bits(self.machine, address) == u8::MAX).then(|| self.values.at(address).into_inner().into())
    }
}

impl Evidence for Combination<'_> {
    fn peek(&self, address: u16) -> Known {
        let (mut chosen, bits) = (self.chosen.borrow_mut(), lasting_bits(self.machine, address));
        let value = chosen.iter().find(|(other, _)| *other == address).map(|(_, left)| *left.start());
        if value.is_none() && bits != 0 && self.values.has_changed(address) {
            chosen.push((address, self.values.at(address)));
        }
        Known { value: value.unwrap_or(*self.values.at(address).start()), bits }
    }

    fn estimate_byte(&self, address: impl FnOnce() -> Option<u16>) -> Option<Estimate> {
        Some(Estimate::between(self.ends(address()?)?.map(f64::from)))
    }

    fn estimate_scalar(&self, name: Name) -> Option<Estimate> {
        let address = self.address_of_scalar(name)?.filter(|_| name.of() == Type::Real)?;
        let bytes = (address..).take(FLOAT_BYTES).map(|address| self.ends(address)).collect::<Option<Vec<_>>>()?;
        let ends = [0, 1].map(|end| Float::from_bytes(array::from_fn(|index| bytes[index][end])).load().to_f64());
        // While the sign stays, a greater byte makes a greater magnitude.
        ((bytes[1][0] ^ bytes[1][1]) as i8 >= 0).then(|| Estimate::between(ends))
    }
}
