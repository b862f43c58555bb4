//! Expressions. The text alone tells numbers from strings, so the tree does too.

use std::ops::{BitAnd, BitOr, Deref};

use super::Span;
use crate::basic::float::{self, Accumulator, Float};

/// An index into [`super::Tree::scalars`].
pub type ScalarId = usize;
/// An index into [`super::Tree::arrays`].
pub type ArrayId = usize;

/// A [`Number`] or a [`Text`], and where it is written.
#[derive(Debug)]
pub struct Node<T> {
    pub kind: Box<T>,
    pub span: Span,
}

impl<T> Deref for Node<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.kind
    }
}

#[derive(Debug)]
pub enum Expression {
    Number(Node<Number>),
    Text(Node<Text>),
}

impl Expression {
    pub fn as_number(&self) -> Option<&Node<Number>> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }
}

#[derive(Debug)]
pub enum Place {
    Scalar(ScalarId),
    Element(ArrayId, Vec<Node<Number>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    And,
    Or,
}

impl Operator {
    pub fn apply(self, left: Accumulator, right: Accumulator) -> float::Result<Accumulator> {
        let bits = |join: fn(i16, i16) -> i16| {
            Ok(Float::from_i32(join(left.to_signed_word()?, right.to_signed_word()?).into()).load())
        };
        match self {
            Self::Add => left.round()?.plus(right),
            Self::Subtract => left.round()?.minus(right),
            Self::Multiply => left.round()?.times(right),
            Self::Divide => left.round()?.over(right),
            Self::Power => left.round()?.to_the(right),
            Self::And => bits(BitAnd::bitand),
            Self::Or => bits(BitOr::bitor),
        }
    }
}

/// The outcomes for which a comparison is true.
#[derive(Clone, Copy, Debug, Default)]
pub struct Relation {
    pub less: bool,
    pub equal: bool,
    pub greater: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Sgn,
    Int,
    Abs,
    Fre,
    Pos,
    Sqr,
    Rnd,
    Log,
    Exp,
    Cos,
    Sin,
    Tan,
    Atn,
    Peek,
}

#[derive(Clone, Copy, Debug)]
pub enum Measure {
    /// FRE of a string.
    Fre,
    Len,
    Val,
    Asc,
}

#[derive(Debug)]
pub enum Number {
    Constant(Accumulator),
    Variable(Place),
    /// Parentheses change no value, but take room on the 6502's stack.
    Group(Node<Number>),
    Negate(Node<Number>),
    Not(Node<Number>),
    Binary(Operator, Node<Number>, Node<Number>),
    Compare(Relation, Node<Number>, Node<Number>),
    CompareText(Relation, Node<Text>, Node<Text>),
    Function(Function, Node<Number>),
    Measure(Measure, Node<Text>),
    /// FN.
    Call(ScalarId, Node<Number>),
    /// TI.
    Clock,
    /// ST.
    Status,
    /// A function that goes by the interpreter's own state, with its token: USR, POS or PEEK of a string, and those of
    /// the Super Expander.
    Opaque(u8, Vec<Expression>),
    /// What is missing, or the string that stands in its place.
    Error(Option<Node<Text>>),
}

impl Number {
    /// The value of a literal integer, with or without a minus.
    pub fn literal_integer(&self) -> Option<i32> {
        match self {
            Self::Constant(value) => value.exact_integer(),
            Self::Negate(inner) => inner.literal_integer()?.checked_neg(),
            _ => None,
        }
    }
}

/// The step of a FOR, if the text gives it as an integer or leaves it out.
pub fn literal_step(step: Option<&Number>) -> Option<i32> {
    step.map_or(Some(1), Number::literal_integer)
}

#[derive(Debug)]
pub enum Text {
    /// What is between the quotes.
    Literal(Span),
    Variable(Place),
    Group(Node<Text>),
    Join(Node<Text>, Node<Text>),
    Chr(Node<Number>),
    Str(Node<Number>),
    Left(Node<Text>, Node<Number>),
    Right(Node<Text>, Node<Number>),
    Mid(Node<Text>, Node<Number>, Option<Node<Number>>),
    /// TI$.
    Clock,
    /// The number that stands in its place.
    Error(Node<Number>),
}
