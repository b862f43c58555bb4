//! Values as a person reads them, from variables in memory.

use std::fmt;

use super::Type;
use super::float::{Accumulator, Float};
use super::memory::{Variable, bytes_at, read_float};
use super::petscii::{self, Charset};
use crate::machine::Memory;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Number(Accumulator),
    /// PETSCII.
    Text(Vec<u8>),
}

impl Value {
    /// What a variable holds before it is set.
    pub(crate) fn unset(of: Type) -> Self {
        if of == Type::Text { Self::Text(Vec::new()) } else { Self::Number(Accumulator::ZERO) }
    }

    pub(crate) fn is_true(&self) -> bool {
        *self != Self::unset(Type::Real) && *self != Self::unset(Type::Text)
    }
}

/// A number as PRINT gives it, and a string in quotes, with each control code as its number in braces.
impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => {
                let text = number.format().map(|text| String::from_utf8_lossy(text.trim_ascii()).into_owned());
                formatter.write_str(&text.unwrap_or_else(|error| error.to_string()))
            }
            Self::Text(codes) => {
                let shown =
                    |&code: &u8| petscii::to_char(code, Charset::Upper).map_or(format!("{{{code}}}"), String::from);
                write!(formatter, "\"{}\"", codes.iter().map(shown).collect::<String>())
            }
        }
    }
}

impl Variable {
    /// One for a scalar.
    pub(crate) fn element_count(&self) -> usize {
        self.extents.iter().map(|&extent| usize::from(extent)).product()
    }

    /// The first subscript changes fastest.
    pub fn subscripts_of(&self, mut index: usize) -> Vec<u16> {
        let mut next = |&extent: &u16| {
            let subscript = index % usize::from(extent);
            index /= usize::from(extent);
            subscript as u16
        };
        self.extents.iter().map(&mut next).collect()
    }

    /// The inverse of [`Self::subscripts_of`], for subscripts that are in range.
    pub(crate) fn index_of(&self, subscripts: &[u16]) -> Option<usize> {
        let mut pairs = subscripts.iter().zip(&self.extents).rev();
        let index = pairs.try_fold(0, |index, (&subscript, &extent)| {
            (subscript < extent).then(|| index * usize::from(extent) + usize::from(subscript))
        });
        index.filter(|_| subscripts.len() == self.extents.len())
    }

    pub(crate) fn element(&self, index: usize, memory: &Memory) -> Value {
        if self.name.of() != Type::Text {
            return Value::Number(self.number(index, memory));
        }
        let descriptor = self.address_of(index);
        Value::Text(text_at(memory, memory.word(descriptor.wrapping_add(1)), memory[descriptor]))
    }

    /// For one that is no string.
    #[inline(always)]
    pub(crate) fn number(&self, index: usize, memory: &Memory) -> Accumulator {
        let address = self.address_of(index);
        match self.name.of() {
            Type::Integer => Float::from_i32(i16::from_be_bytes(bytes_at(memory, address)).into()).load(),
            _ => read_float(memory, address).load(),
        }
    }

    #[inline(always)]
    pub(crate) fn address_of(&self, index: usize) -> u16 {
        self.value.start + index as u16 * self.name.of().bytes()
    }

    /// Such as `0 to 5, 0 to 2`.
    pub fn bounds(&self) -> String {
        self.extents.iter().map(|extent| format!("0 to {}", extent - 1)).collect::<Vec<_>>().join(", ")
    }
}

pub(super) fn text_at(memory: &Memory, address: u16, length: u8) -> Vec<u8> {
    (0..length).map(|offset| memory[address.wrapping_add(offset.into())]).collect()
}
