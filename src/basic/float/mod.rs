//! BASIC V2's five-byte floating point, exact to the bit, quirks included.
//!
//! A [`Float`] is what a variable holds. An [`Accumulator`] is a value inside an expression, with eight more bits.
//! An operator rounds its left operand and not its right one, hence `Float::plus(self, Accumulator)` and so on.

mod accumulator;
mod arithmetic;
mod constants;
mod format;
mod functions;
mod integer;
mod parse;
mod parts;
mod random;
mod stored;

pub use accumulator::Accumulator;
pub use format::NumberText;
pub use parse::parse;
pub use random::Random;
pub use stored::Float;

/// The BASIC errors that arithmetic raises. The discriminants are BASIC's error numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[repr(u8)]
pub enum FloatError {
    #[error("illegal quantity")]
    IllegalQuantity = 14,
    #[error("overflow")]
    Overflow = 15,
    #[error("division by zero")]
    DivisionByZero = 20,
}

pub type Result<T> = std::result::Result<T, FloatError>;
