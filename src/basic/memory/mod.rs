//! How a running program lies in the VIC's memory: its text, its variables and its stack.
//!
//! POKEs and machine code can put anything there, so nothing here trusts a pointer or a length.

mod numbers;
mod stack;
mod text;
mod variables;

pub use numbers::{DIGIT_JIFFIES, bytes_at, clock_digits, read_clock, read_float};
pub use stack::{Call, Frame, Loop};
pub use text::statement_so_far;
pub use variables::{SCALAR_BYTES, Variable, Variables, array_header_bytes, scalar_table};
