//! Notes the least and the greatest value that each byte takes, so that a debugger can tell where it need not look.

use super::io::{self, COLOUR_RAM, VIC};
use super::map::{NOT_RAM, SHOWN};
use super::{Machine, Memory};

/// With the VIC's registers and colour RAM under their addresses. A VIA's register has every value once it is written.
pub struct Spans {
    pub least: Memory,
    pub most: Memory,
}

impl Spans {
    fn widen(&mut self, address: u16, values: [u8; 2]) {
        self.least[address] = values.into_iter().fold(self.least[address], u8::min);
        self.most[address] = values.into_iter().fold(self.most[address], u8::max);
    }
}

/// A clone of a machine takes no notes.
#[derive(Default)]
pub(super) struct Notes(Option<(Box<Spans>, IsRough)>);

/// Picks the bytes that change too often to follow. Their first change gives them every value.
pub type IsRough = fn(u16) -> bool;

const EVERY_VALUE: [u8; 2] = [u8::MIN, u8::MAX];

impl Clone for Notes {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl Notes {
    /// Says whether later writes there are wanted too.
    #[inline(always)]
    pub fn note_ram(&mut self, address: u16, old: u8, new: u8) -> bool {
        let Some((spans, is_rough)) = &mut self.0 else { return false };
        spans.widen(address, if old != new && is_rough(address) { EVERY_VALUE } else { [old, new] });
        [spans.least[address], spans.most[address]] != EVERY_VALUE
    }

    #[inline(always)]
    pub fn note_chip(&mut self, address: u16, value: u8) {
        let Some((spans, _)) = &mut self.0 else { return };
        if VIC.contains(&address) {
            spans.widen(VIC.start() | address & 0x0F, [value; 2]);
        } else if COLOUR_RAM.contains(&address) {
            spans.widen(address, [value & 0x0F; 2]);
        } else if io::selects_a_via(address) {
            spans.widen(address, EVERY_VALUE);
        }
    }
}

impl Machine {
    /// The values since the last call. The first call gives `None`.
    pub fn take_spans(&mut self, is_rough: IsRough) -> Option<Box<Spans>> {
        let mut now = self.memory().clone();
        for (start, bytes) in self.chip_bytes() {
            now.0[start.into()..][..bytes.len()].copy_from_slice(bytes);
        }
        let mut taken = self.board.notes.0.take().map(|(spans, _)| spans);
        // The host changes memory without a write.
        if let Some(Spans { least, most }) = taken.as_deref_mut() {
            for ((least, most), &now) in least.0.iter_mut().zip(&mut most.0).zip(&now.0) {
                (*least, *most) = (now.min(*least), now.max(*most));
            }
        }
        self.board.marks.0.iter_mut().for_each(|marks| *marks |= if *marks & NOT_RAM == 0 { SHOWN } else { 0 });
        self.board.notes.0 = Some((Box::new(Spans { least: now.clone(), most: now }), is_rough));
        taken
    }

    /// Colour RAM and the VIC's registers, but for those of the light pen and the paddles, with their addresses.
    pub(crate) fn chip_bytes(&self) -> [(u16, &[u8]); 3] {
        let registers = &self.vic_registers().0;
        [(0x9000, &registers[..6]), (0x900A, &registers[10..]), (*COLOUR_RAM.start(), self.vic_view().colour_ram)]
    }
}
