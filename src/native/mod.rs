//! BASIC compiled to host code, on the same machine as the 6502.
//!
//! The interpreter starts every program. Once it has spent long enough in some lines, those are compiled, and from then
//! on the two take turns at statement boundaries. `docs/native.md` describes the design.

mod admission;
mod cache;
mod code;
mod cost;
mod engine;
mod float_bits;
mod hand_over;
mod hooks;
mod ir;
mod jit;
mod layout;
mod lower;
mod mirror;
mod plan;
mod runtime;
mod scratch;
mod unit;

pub(crate) use engine::{Engine, Host, Options};
pub use hand_over::HandOver;
pub use scratch::Replay;
