//! The form that BASIC is compiled to: SSA over 64-bit words, with guards that leave through exit maps.
//!
//! It knows nothing of BASIC. Its only memory is [`State`](super::runtime::State), as an array of words.

mod bounds;
mod builder;
mod exit;
mod facts;
mod interpreter;
mod operator;
mod simplify;
#[cfg(test)]
mod tests;

pub use bounds::{Bounds, Width};
pub use builder::Builder;
pub use exit::{Exit, ExitMap, Reason};
pub use interpreter::{Interpreter, Outcome};
pub use operator::{INTEGER_SHIFTER, Operator, Unary};

use super::runtime::Helper;
use crate::basic::syntax::StepId;

/// Each is set in one place. Register 0 holds zero.
pub type Register = usize;
pub type BlockId = usize;
pub type ExitId = usize;

/// A register plus a constant, which may wrap. Constants, `I+1` and the counting of cycles thus need no instructions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value {
    pub base: Register,
    pub offset: i64,
}

impl Value {
    pub const fn constant(offset: i64) -> Self {
        Self { base: 0, offset }
    }

    pub fn of(base: Register) -> Self {
        Self { base, offset: 0 }
    }

    pub fn as_constant(self) -> Option<i64> {
        (self.base == 0).then_some(self.offset)
    }

    pub fn plus(self, amount: i64) -> Self {
        Self { offset: self.offset.wrapping_add(amount), ..self }
    }

    #[inline(always)]
    fn within(self, registers: &[i64]) -> i64 {
        registers[self.base].wrapping_add(self.offset)
    }
}

impl From<i64> for Value {
    fn from(constant: i64) -> Self {
        Self::constant(constant)
    }
}

/// What depends on nothing but its operands. A condition holds if it is not zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Formula {
    Unary(Unary, Value),
    Binary(Operator, Value, Value),
    /// 1 if the value is within the bounds, or else 0.
    IsWithin(Value, Bounds),
    /// A condition, the result if it holds, and the result if not.
    Select(Value, Value, Value),
}

pub enum Instruction {
    Compute(Register, Formula),
    Load(Register, Width, Value),
    /// An address and a value.
    Store(Value, Value),
    /// Leaves unless the condition holds.
    Guard(Value, ExitId),
    Call(Register, Box<Call>),
}

pub struct Call {
    pub helper: Helper,
    pub arguments: [Value; 3],
    pub shortcut: Option<Shortcut>,
    /// Where to leave if the helper fails.
    pub exit: Option<ExitId>,
}

/// What a helper does, where host code can do its usual case in line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Sum(Precision),
    Difference(Precision),
    Product(Precision),
    Quotient(Precision),
    Peek,
    Poke,
}

/// At most how many bits the fractions of two floats have, and whether their result is to be rounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Precision {
    pub left: u8,
    pub right: u8,
    pub rounds: bool,
}

pub enum Ending {
    /// With a value for each of the block's parameters.
    Jump(BlockId, Vec<Value>),
    /// To the first block if the condition holds.
    Branch(Value, [BlockId; 2]),
    /// The cases rise. The last block is for any other value.
    Switch(Value, Vec<(u32, BlockId)>, BlockId),
    Leave(ExitId),
}

#[derive(Default)]
pub struct Block {
    pub parameters: Vec<Register>,
    pub instructions: Vec<Instruction>,
    /// `None` only while the block is being built.
    pub ending: Option<Ending>,
    /// The last block that every way to this one passes. It has a lower index.
    pub dominator: Option<BlockId>,
}

/// A place at which a function can be entered, or gone back to. Only the bounds of its parameters are known there.
pub struct Entry {
    pub step: StepId,
    /// The words that the parameters stand for.
    pub carried: Vec<usize>,
}

#[derive(Default)]
pub struct Function {
    /// In the order of their steps. Each has the block with its own index, and a [door](Self::door).
    pub entries: Vec<Entry>,
    pub blocks: Vec<Block>,
    pub exits: Vec<ExitMap>,
    /// What each register can hold.
    pub bounds: Vec<Bounds>,
}

impl Function {
    /// The block that leads to an entry from outside. It has no parameters.
    pub fn door(&self, entry: usize) -> BlockId {
        self.entries.len() + entry
    }

    pub fn size(&self) -> usize {
        self.blocks.iter().map(Block::size).sum()
    }
}

impl Block {
    fn size(&self) -> usize {
        self.instructions.len() + 1
    }

    pub fn ending(&self) -> &Ending {
        self.ending.as_ref().expect("every block has been ended")
    }
}
