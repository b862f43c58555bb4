//! Turning a region of BASIC into a function of the [IR](super::ir).

mod calls;
mod control;
mod entries;
mod floats;
mod frames;
mod functions;
mod loops;
mod lowering;
mod numbers;
mod open_frames;
mod path;
mod places;
mod statements;
mod texts;
mod transfers;
mod values;
mod variables;
mod ways;

use std::collections::BTreeSet;

use lowering::Lowering;

use super::Options;
use super::ir::Function;
use super::layout::Layout;
use super::plan::{Guesses, Leftovers, Outline, Region, Reliance};
use crate::basic::syntax::Tree;

/// Everything that the code for a region depends on.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub program: &'a Tree,
    pub layout: &'a Layout,
    pub guesses: &'a Guesses,
    /// The numbers as they are now, for those that are taken for constants.
    pub cells: &'a [i64],
    pub leftovers: &'a Leftovers,
    pub options: &'a Options,
    pub region: &'a Region,
    pub outline: &'a Outline,
    /// The text pointers of the statements that only pass time.
    pub pauses: &'a BTreeSet<u16>,
}

pub fn lower(job: Job) -> (Function, Reliance) {
    let mut lowering = Lowering::new(job);
    lowering.steps(&job.region.steps);
    lowering.finish()
}
