//! Operands that are written out in full, and that BASIC refuses.

use super::{Finding, Mistake};
use crate::basic::Type;
use crate::basic::float::{self, Accumulator, FloatError};
use crate::basic::syntax::{Action, Function, Node, Number, Operator, Part, Place, Print, Text, Tree};
use crate::basic::token;
use crate::listing::outline;

/// What an operand must be.
#[derive(Clone, Copy)]
enum Need {
    Byte,
    Position,
    Address,
    Integer,
    Subscript,
}

type Operands<'a> = Vec<(&'a Node<Number>, Need)>;

pub fn refused(tree: &Tree) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut report =
        |node: &Node<Number>, mistake| findings.push(Finding::new(&outline::Place::of(tree, &node.span), mistake));
    for step in tree.live_steps().filter(|step| step.fault.is_none()) {
        let mut operands = of_action(tree, &step.action);
        for part in tree.parts_of(step) {
            operands.extend(of_part(part));
            if let Part::Number(node) = part
                && let Some(Err(error)) = evaluate(node)
            {
                report(node, Mistake::Arithmetic(error));
            }
        }
        for (node, need) in operands {
            if value(node).is_some_and(|value| !need.admits(value)) {
                report(node, Mistake::OutOfRange(need.range()));
            }
        }
    }
    findings
}

impl Need {
    fn admits(self, value: Accumulator) -> bool {
        match self {
            Self::Byte => value.to_byte().is_ok(),
            Self::Position => value.to_byte().is_ok_and(|position| position > 0),
            Self::Address => value.to_address().is_ok(),
            Self::Integer => value.to_signed_word().is_ok(),
            Self::Subscript => value.to_signed_word().is_ok() && !value.is_negative(),
        }
    }

    fn range(self) -> &'static str {
        match self {
            Self::Byte => "0 to 255",
            Self::Position => "1 to 255",
            Self::Address => "0 to 65535",
            Self::Integer => "-32768 to 32767",
            Self::Subscript => "0 to 32767",
        }
    }
}

fn of_action<'a>(tree: &Tree, action: &'a Action) -> Operands<'a> {
    use Need::*;
    match action {
        Action::Poke(address, value) => vec![(address, Address), (value, Byte)],
        Action::Wait { address, mask, invert } => {
            [(address, Address), (mask, Byte)].into_iter().chain(invert.iter().map(|bits| (bits, Byte))).collect()
        }
        Action::Sys(address) => vec![(address, Address)],
        Action::On { selector: byte, .. }
        | Action::Print(Print::Tab(byte) | Print::Spaces(byte))
        | Action::PrintFile(byte, _)
        | Action::Input { file: Some(byte), .. } => vec![(byte, Byte)],
        Action::Assign(place, value) if tree.type_of(place) == Type::Integer => {
            subscripts(place).chain([(value, Integer)]).collect()
        }
        Action::Assign(place, _) | Action::AssignText(place, _) | Action::Read(place) | Action::Dim(place) => {
            subscripts(place).collect()
        }
        Action::Command(..token::KEY, operands) => {
            operands.iter().filter_map(|it| Some((it.as_number()?, Byte))).collect()
        }
        _ => Vec::new(),
    }
}

fn of_part(part: Part<'_>) -> Operands<'_> {
    use Need::*;
    match (part.number(), part.text()) {
        (Some(Number::Variable(place)), _) | (_, Some(Text::Variable(place))) => subscripts(place).collect(),
        (Some(Number::Function(Function::Peek, address)), _) => vec![(address, Address)],
        (Some(Number::Not(bits)), _) => vec![(bits, Integer)],
        (Some(Number::Binary(Operator::And | Operator::Or, left, right)), _) => vec![(left, Integer), (right, Integer)],
        (_, Some(Text::Chr(byte) | Text::Left(_, byte) | Text::Right(_, byte))) => vec![(byte, Byte)],
        (_, Some(Text::Mid(_, start, count))) => {
            [(start, Position)].into_iter().chain(count.iter().map(|count| (count, Byte))).collect()
        }
        _ => Vec::new(),
    }
}

fn subscripts(place: &Place) -> impl Iterator<Item = (&Node<Number>, Need)> {
    let subscripts = if let Place::Element(_, subscripts) = place { &subscripts[..] } else { &[] };
    subscripts.iter().map(|subscript| (subscript, Need::Subscript))
}

fn value(number: &Number) -> Option<Accumulator> {
    evaluate(number)?.ok()
}

/// `None` if the result depends on the run, or an operand has an error of its own.
fn evaluate(number: &Number) -> Option<float::Result<Accumulator>> {
    Some(match number {
        Number::Constant(constant) => Ok(*constant),
        Number::Group(inner) => Ok(value(inner)?),
        Number::Negate(inner) => Ok(value(inner)?.negated()),
        Number::Function(Function::Int, inner) => Ok(value(inner)?.int()),
        Number::Function(Function::Sqr, inner) => value(inner)?.sqr(),
        Number::Function(Function::Log, inner) => value(inner)?.log(),
        Number::Function(Function::Exp, inner) => value(inner)?.exp(),
        // Their operands are checked with the others that have a range.
        Number::Binary(Operator::And | Operator::Or, ..) => return None,
        Number::Binary(operator, left, right) => {
            let right = value(right)?;
            if *operator == Operator::Divide && right.is_zero() {
                return Some(Err(FloatError::DivisionByZero));
            }
            operator.apply(value(left)?, right)
        }
        _ => return None,
    })
}
