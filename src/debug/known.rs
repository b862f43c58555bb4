//! Which bits a condition's PEEK would find just as they were recorded.

use std::ops::Range;

use crate::firmware::ram;
use crate::machine::{IO_SPACE, Machine};

/// The parts of the first pages that last. The rest changes with every statement, or as a condition is worked out.
pub const SYSTEM_AREAS: [Range<u16>; 6] = [0x00..0x07, 0x2B..0x35, 0x37..0x39, 0x3F..0x43, 0x8B..0xFF, 0x259..0x400];

pub fn is_scratch(address: u16) -> bool {
    address < ram::SYSTEM_END && !SYSTEM_AREAS.iter().any(|area| area.contains(&address))
}

/// A byte, of which only `bits` are certain.
#[derive(Clone, Copy)]
pub struct Known {
    pub value: u8,
    pub bits: u8,
}

/// Of a byte of memory, of colour RAM or of a VIC's register.
pub fn lasting_bits(machine: &Machine, address: u16) -> u8 {
    match address {
        0x9000..=0x9002 | 0x9005 | 0x900A..=0x900F => 0xFF,
        // The last bit is the raster's.
        0x9003 => 0x7F,
        0x9400..=0x97FF => 0x0F,
        _ if IO_SPACE.contains(&address) || is_scratch(address) || machine.is_unconnected(address) => 0,
        _ => 0xFF,
    }
}
