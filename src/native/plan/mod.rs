//! What to compile, and what to assume while compiling it.

mod demand;
mod guesses;
mod leftovers;
mod outline;
mod region;
mod steady;
mod steps;

pub use demand::{DEEP_STACK, EXPRESSION_FLOOR, stack_demand};
pub use guesses::{Format, Guesses, Reliance, SAFE_FACTOR};
pub use leftovers::{Leftovers, loses_cursor};
pub use outline::Outline;
pub use region::Region;
pub use steps::{can_idle, continues_read, is_clock, keyword_of, rewritten_jump, stand_in_for_text, usr_argument};
