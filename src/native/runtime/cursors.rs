//! What an expression or a READ moves on before its step is certain to finish.

use crate::basic::float::Random;

pub struct Cursors {
    pub random: Cursor<Random>,
    /// The lowest byte of the string heap.
    pub strings: Cursor<u16>,
    pub data_pointer: Cursor<u16>,
    pub data_line: Cursor<u16>,
}

/// Each has its own checkpoint, since the host stalls if it copies several at once just after one has been set.
pub struct Cursor<T> {
    pub now: T,
    checkpoint: T,
}

impl<T: Copy> Cursor<T> {
    pub fn at(now: T) -> Self {
        Self { now, checkpoint: now }
    }
}

impl Cursors {
    #[inline(always)]
    pub fn take_checkpoint(&mut self) {
        self.random.checkpoint = self.random.now;
        self.addresses().for_each(|cursor| cursor.checkpoint = cursor.now);
    }

    pub fn undo(&mut self) {
        self.random.now = self.random.checkpoint;
        self.addresses().for_each(|cursor| cursor.now = cursor.checkpoint);
    }

    #[inline(always)]
    fn addresses(&mut self) -> impl Iterator<Item = &mut Cursor<u16>> {
        [&mut self.strings, &mut self.data_pointer, &mut self.data_line].into_iter()
    }
}
