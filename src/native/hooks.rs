//! Whether the interpreter is still the one that compiled code stands in for.

use crate::basic::memory::bytes_at;
use crate::firmware::{entry, ram};
use crate::machine::{BASIC_START, KERNAL_START, Memory};

/// CHRGET holds the text pointer as an operand.
const BEFORE_POINTER: usize = (ram::TEXT_POINTER - ram::CHRGET) as usize;
const AFTER_POINTER: usize = BEFORE_POINTER + 2;
const CHRGET_BYTES: usize = (ram::RND_SEED - ram::CHRGET) as usize;
/// The opcode of INC, and the text pointer.
const CHRGET_START: [u8; 2] = [0xE6, ram::TEXT_POINTER as u8];

#[derive(Clone, Default)]
pub struct Hooks {
    /// What the ROM copies to the zero page, once it has been looked for.
    stock_chrget: Option<Vec<[u8; CHRGET_BYTES]>>,
}

impl Hooks {
    pub fn are_stock(&mut self, memory: &Memory) -> bool {
        let candidates = self.stock_chrget.get_or_insert_with(|| {
            let rom = memory.0[BASIC_START.into()..].array_windows();
            rom.filter(|window| window.starts_with(&CHRGET_START)).copied().collect()
        });
        let chrget: [u8; CHRGET_BYTES] = bytes_at(memory, ram::CHRGET);
        let is_chrget = |stock: &[u8; CHRGET_BYTES]| {
            stock[..BEFORE_POINTER] == chrget[..BEFORE_POINTER] && stock[AFTER_POINTER..] == chrget[AFTER_POINTER..]
        };
        // Programs disable STOP by pointing its vector elsewhere in the KERNAL.
        memory.word(ram::STATEMENT_VECTOR) == entry::NEXT_STATEMENT
            && memory.word(ram::OPERAND_VECTOR) == entry::NEXT_OPERAND
            && memory.word(ram::STOP_VECTOR) >= KERNAL_START
            && candidates.iter().any(is_chrget)
    }
}
