//! What a step has overwritten in VIC memory, in case it has to be undone.

use std::ops::Range;

use super::put_bytes;
use crate::machine::Memory;

#[derive(Clone, Default)]
pub struct Journal {
    /// An address, and where its stretch starts in `bytes`.
    stretches: Vec<(u16, usize)>,
    bytes: Vec<u8>,
}

impl Journal {
    #[inline]
    pub fn clear(&mut self) {
        self.stretches.clear();
        self.bytes.clear();
    }

    #[inline(always)]
    pub fn keep(&mut self, memory: &Memory, addresses: Range<u16>) {
        self.stretches.push((addresses.start, self.bytes.len()));
        self.bytes.extend_from_slice(&memory.0[addresses.start.into()..addresses.end.into()]);
    }

    /// Quicker than a call of `memcpy`.
    #[inline(always)]
    pub fn keep_byte(&mut self, memory: &Memory, address: u16) {
        self.stretches.push((address, self.bytes.len()));
        self.bytes.push(memory[address]);
    }

    /// A moment to undo back to.
    pub fn mark(&self) -> usize {
        self.stretches.len()
    }

    pub fn undo(&mut self, mark: usize, memory: &mut Memory) {
        for (address, start) in self.stretches.drain(mark..).rev() {
            put_bytes(memory, address, self.bytes.drain(start..).as_slice());
        }
    }
}
