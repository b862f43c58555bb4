//! The string heap and the temporary descriptors, kept in VIC memory byte for byte as the interpreter keeps them.

use std::ops::Range;

use super::{Context, put_bytes};
use crate::firmware::ram;
use crate::native::cost;
use crate::native::layout::DESCRIPTOR_BYTES;

pub const MAX_TEMPORARIES: u16 = 3;
/// No descriptor lies beyond it. Saying so spares the checks of each access.
const LAST_DESCRIPTOR: u16 = ram::RAM_LIMIT;
const IN_PROGRAM: i64 = 1 << 24;

/// A string, in a form that outlives a garbage collection.
///
/// This is the address of its descriptor. Text in the program never moves, so that has its length in the third byte
/// and its own address instead. Zero is empty, and stands for a variable that does not exist.
#[derive(Clone, Copy, Default)]
pub struct Handle(pub i64);

impl Handle {
    pub fn of_program_text(address: u16, length: u8) -> Self {
        Self(IN_PROGRAM | i64::from(length) << 16 | i64::from(address))
    }

    /// Their descriptors are in the zero page, and no variable's is.
    #[inline(always)]
    pub(super) fn is_temporary(self) -> bool {
        (1..=0xFF).contains(&self.0)
    }

    #[inline(always)]
    pub(super) fn address(self) -> u16 {
        self.0 as u16
    }
}

/// The contents of a descriptor.
#[derive(Clone, Copy, Default)]
pub struct Span {
    pub length: u8,
    pub address: u16,
}

impl Span {
    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        self.address.into()..usize::from(self.address) + usize::from(self.length)
    }
}

impl Context<'_> {
    #[inline(always)]
    pub(super) fn descriptor(&self, address: u16) -> Span {
        let address = usize::from(address.min(LAST_DESCRIPTOR));
        let bytes = &self.memory().0[address..][..DESCRIPTOR_BYTES.into()];
        Span { length: bytes[0], address: u16::from_le_bytes([bytes[1], bytes[2]]) }
    }

    #[inline(always)]
    pub(super) fn set_descriptor(&mut self, address: u16, span: Span) {
        let address = address.min(LAST_DESCRIPTOR);
        self.memory_mut()[address] = span.length;
        put_bytes(self.memory_mut(), address + 1, &span.address.to_le_bytes());
    }

    /// `None` for a descriptor that a POKE has pointed elsewhere than the heap or the program.
    #[inline(always)]
    pub(super) fn open(&self, string: Handle) -> Option<Span> {
        if string.is_temporary() {
            return Some(self.descriptor(string.0 as u8 as u16));
        }
        if !(1..IN_PROGRAM).contains(&string.0) {
            return Some(Span { length: (string.0 >> 16) as u8, address: string.address() });
        }
        let span = self.descriptor(string.address());
        let (Range { start, end }, variables) = (span.range(), &self.layout.extent);
        let in_heap = start >= variables.end.into() && end <= self.layout.ceiling.into();
        let in_program = || start >= self.program.extent().start.into() && end <= variables.start.into();
        (in_heap || in_program() || span.length == 0).then_some(span)
    }

    /// Opens a string for the last time.
    #[inline(always)]
    pub(super) fn release(&mut self, string: Handle) -> Option<Span> {
        self.open(string).inspect(|&span| self.close(string, span))
    }

    /// Strings are closed in the reverse of their order. A temporary gives its text back if that is the lowest in the heap.
    #[inline(always)]
    pub(super) fn close(&mut self, string: Handle, span: Span) {
        if self.drop_temporary(string) && span.address == self.cursors.strings.now {
            self.cursors.strings.now += u16::from(span.length);
        }
    }

    #[inline(always)]
    pub(super) fn drop_temporary(&mut self, string: Handle) -> bool {
        if string.is_temporary() {
            self.notes.temporary_bytes = (string.0 as u8).wrapping_sub(ram::TEMPORARIES as u8);
        }
        string.is_temporary()
    }

    /// Makes `span` the value of an expression.
    #[inline(always)]
    pub(super) fn temporary(&mut self, span: Span) -> Option<Handle> {
        let address = self.next_temporary();
        (address < ram::TEMPORARIES + MAX_TEMPORARIES * DESCRIPTOR_BYTES).then_some(())?;
        self.set_descriptor(address, span);
        self.notes.temporary_bytes += DESCRIPTOR_BYTES as u8;
        Some(Handle(address.into()))
    }

    #[inline(always)]
    pub(super) fn next_temporary(&self) -> u16 {
        ram::TEMPORARIES + u16::from(self.notes.temporary_bytes)
    }

    /// That may move every string, so it is told of those that are open.
    #[inline(always)]
    pub(super) fn allocate<const COUNT: usize>(
        &mut self,
        length: u8,
        mut open: [(Handle, Span); COUNT],
    ) -> Option<(Span, [Span; COUNT])> {
        self.spend(cost::NEW_TEXT + cost::COPY_BYTE * u32::from(length));
        let needed = self.layout.extent.end + u16::from(length);
        if self.cursors.strings.now < needed {
            std::hint::cold_path();
            self.collect_garbage().filter(|()| self.cursors.strings.now >= needed)?;
            for (string, span) in &mut open {
                *span = self.open(*string)?;
            }
        }
        self.cursors.strings.now -= u16::from(length);
        Some((Span { length, address: self.cursors.strings.now }, open.map(|(_, span)| span)))
    }

    #[inline(always)]
    pub(super) fn copy(&mut self, source: Span, address: u16) {
        let memory = self.memory_mut();
        match source.length {
            0 => {}
            1 => memory[address] = memory[source.address],
            _ => memory.0.copy_within(source.range(), address.into()),
        }
    }

    #[inline(always)]
    pub(super) fn text(&self, span: Span) -> &[u8] {
        &self.memory().0[span.range()]
    }

    /// A temporary in the heap.
    #[inline(always)]
    pub(super) fn new_string(&mut self, text: &[u8]) -> Option<Handle> {
        let (span, []) = self.allocate(text.len() as u8, [])?;
        put_bytes(self.memory_mut(), span.address, text);
        self.temporary(span)
    }
}
