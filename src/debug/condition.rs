//! Trying a condition on what has been recorded of the past, without the 6502. That only tells which parts to replay:
//! the interpreter still decides where a run stops.

use std::cell::RefCell;
use std::fmt;
use std::ops::RangeInclusive;

use super::Error;
use super::journal::Record;
use super::known::{Known, lasting_bits};
use super::scene::{self, Evidence, Past};
use super::values::Values;
use crate::basic::syntax::Tree;
use crate::basic::token;
use crate::machine::Machine;

/// Of the values that its bytes may have had in one stretch. Trying more would be slower than the answer is worth.
const MOST_TRIALS: usize = 600;

/// A breakpoint's or a watch's condition.
pub struct Condition {
    /// As the user has written it.
    pub text: String,
    pub(super) tokens: Vec<u8>,
    /// As the condition of an IF.
    tree: Tree,
}

impl fmt::Debug for Condition {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.text.fmt(formatter)
    }
}

impl Condition {
    /// Only the syntax is checked: any other error may be gone by the time that it is worked out.
    pub(super) fn new(text: String, tokens: Vec<u8>) -> Result<Self, Error> {
        let tree = Tree::of_statements(&[&[token::IF], &tokens[..], &[token::THEN]].concat());
        if tree.steps.iter().all(|step| step.fault.is_none()) {
            Ok(Self { text, tokens, tree })
        } else {
            Err(Error::NotBasic(text))
        }
    }

    /// Goes by its PEEKs alone.
    pub(super) fn may_hold_on(&self, machine: &Machine) -> bool {
        let peek = |address| Known { value: machine.peek(address), bits: lasting_bits(machine, address) };
        scene::verdict(&self.tree, Evidence::Bytes, &peek) != Some(false)
    }

    /// At an entry of the journal. `None` if it fails, or depends on more than that keeps.
    pub(super) fn verdict(&self, past: &mut Past, record: Record) -> Option<bool> {
        past.read_tables(record.memory);
        scene::verdict(&self.tree, Evidence::Variables(past, &record), &|address| record.peek(address))
    }

    /// Tries every combination of the values of the bytes that it reads. Variables count as unknown.
    pub(super) fn may_hold_with(&self, values: &Values, machine: &Machine) -> bool {
        // Each byte that has been read, with the values that are left to try, the present one first.
        let choices = RefCell::new(Vec::<(u16, RangeInclusive<u8>)>::new());
        let peek = |address| {
            let (mut choices, bits) = (choices.borrow_mut(), lasting_bits(machine, address));
            let chosen = choices.iter().find(|(chosen, _)| *chosen == address).map(|(_, left)| *left.start());
            if chosen.is_none() && bits != 0 {
                choices.push((address, values.at(address)));
            }
            Known { value: chosen.unwrap_or(*values.at(address).start()), bits }
        };
        for _ in 0..MOST_TRIALS {
            if scene::verdict(&self.tree, Evidence::Values(values, machine), &peek) != Some(false) {
                return true;
            }
            let mut choices = choices.borrow_mut();
            while choices.pop_if(|(_, left)| left.len() == 1).is_some() {}
            let Some((_, left)) = choices.last_mut() else { return false };
            left.next();
        }
        true
    }
}
