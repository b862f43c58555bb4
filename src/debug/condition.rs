//! Trying a condition on what has been recorded of the past, without the 6502. That only tells which parts to replay:
//! the interpreter still decides where a run stops.

use std::fmt;

use super::evidence::{Combination, Evidence};
use super::values::Values;
use super::{Error, scene};
use crate::basic::syntax::{Tree, Walk};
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
    rearranges: bool,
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
            Ok(Self { text, tokens, rearranges: tree.steps[0].action.has(scene::may_rearrange), tree })
        } else {
            Err(Error::NotBasic(text))
        }
    }

    /// `None` if it fails, or depends on what is not known.
    pub(super) fn verdict(&self, evidence: &impl Evidence) -> Option<bool> {
        scene::verdict(&self.tree, self.rearranges, evidence)
    }

    pub(super) fn may_hold_with(&self, values: &Values, machine: &Machine) -> bool {
        let mut combination = Combination::first(values, machine);
        for _ in 0..MOST_TRIALS {
            if self.verdict(&combination) != Some(false) {
                return true;
            }
            if !combination.advance() {
                return false;
            }
        }
        true
    }
}
