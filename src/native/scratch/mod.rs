//! What the interpreter leaves behind and compiled code does not.

mod rehearsal;
mod replay;

use std::sync::LazyLock;

pub use rehearsal::rehearse;
pub use replay::{Replay, restore_leftovers};

use crate::basic::Type;
use crate::basic::memory::Variables;
use crate::firmware::{self, ram};
use crate::machine::{BASIC_START, Memory, Tv};

/// Pointers, the accumulators and the stack.
pub fn is_scratch(address: u16) -> bool {
    matches!(address, 0x07..=0x12 | 0x14..=0x2A | 0x35..=0x36 | 0x43..=0x72 | 0xFF..=0x1FF)
}

/// Our BASIC stores a zero as five zeros, as compiled code does. Commodore's leaves an old fraction in it.
pub fn stores_clean_zeros(memory: &Memory) -> bool {
    static OURS: LazyLock<Vec<u8>> = LazyLock::new(|| firmware::roms(Tv::Pal).basic.to_vec());
    memory.0[BASIC_START.into()..].starts_with(&OURS)
}

/// Whether the byte could be another if the interpreter had run every statement.
pub fn may_be_stale(address: u16, memory: &Memory) -> bool {
    let is_in_real =
        || Variables::in_memory(memory).iter().any(|it| it.name.of() == Type::Real && it.value.contains(&address));
    let variables = memory.word(ram::VARIABLES_START)..memory.word(ram::ARRAYS_END);
    is_scratch(address) || variables.contains(&address) && !stores_clean_zeros(memory) && is_in_real()
}
