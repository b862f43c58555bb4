//! Garbage collection. It leaves the heap as the interpreter's collector does, but sorts instead of searching.

use std::mem;

use super::Context;
use super::heap::Span;
use crate::firmware::ram;
use crate::native::cost;
use crate::native::layout::DESCRIPTOR_BYTES;

impl Context<'_> {
    /// `None` if a POKE has made strings overlap.
    #[inline(never)]
    pub(super) fn collect_garbage(&mut self) -> Option<()> {
        let layout = &*self.layout;
        let temporaries = (ram::TEMPORARIES..self.next_temporary()).step_by(DESCRIPTOR_BYTES.into());
        let mut live = mem::take(&mut self.kept.live_strings);
        live.clear();
        for descriptor in temporaries.chain(layout.descriptors.iter().copied()) {
            let span = self.descriptor(descriptor);
            if span.length > 0 && (layout.extent.end..layout.top).contains(&span.address) {
                live.push(u32::from(span.address) << 16 | u32::from(descriptor));
            }
        }
        live.sort_unstable();
        // The interpreter looks at every descriptor for each string that it moves.
        let visits = (live.len() as u32 + 1) * (layout.descriptors.len() as u32 + 1);
        self.spend(cost::COLLECT_DESCRIPTOR.saturating_mul(visits));
        self.kept.journal.keep(self.machine.memory(), self.layout.extent.start..self.layout.top);
        self.cursors.strings.now = self.move_up(&live)?;
        self.kept.live_strings = live;
        Some(())
    }

    /// Packs the strings under the top of memory, and returns the address of the lowest.
    fn move_up(&mut self, live: &[u32]) -> Option<u16> {
        let (mut packed, mut above) = (self.layout.top, self.layout.top);
        for descriptor in live.iter().rev().map(|&key| key as u16) {
            let span = self.descriptor(descriptor);
            (span.range().end <= above.into()).then_some(())?;
            (packed, above) = (packed - u16::from(span.length), span.address);
            if packed != span.address {
                self.spend(cost::COPY_BYTE * u32::from(span.length));
                self.copy(span, packed);
                self.set_descriptor(descriptor, Span { address: packed, ..span });
            }
        }
        Some(packed)
    }
}

/// FRE.
pub fn free_bytes(context: &mut Context) -> Option<i16> {
    context.collect_garbage()?;
    Some((context.cursors.strings.now - context.layout.extent.end) as i16)
}
