//! The memory map: one byte of marks for each address, so that a single test tells a plain access from a special one.

use std::ops::RangeInclusive;

use super::config::{BASIC_START, CHARGEN_START, Config, KERNAL_START};
use super::guard::ANNEX;
use super::memory::{ADDRESS_SPACE, Memory};
use super::trap::Trap;

pub(crate) const IO_SPACE: RangeInclusive<u16> = 0x9000..=0x9FFF;

/// Whether the bus buffers join the CPU to the VIC's side of the bus for `address`.
pub(super) fn is_on_vic_side(address: u16) -> bool {
    matches!(address, 0x0000..=0x1FFF | 0x8000..=0x97FF)
}

/// A chip, or nothing at all, answers a read.
pub(super) const NOT_MEMORY: u8 = 1 << 0;
pub(super) const NOT_RAM: u8 = 1 << 1;
/// RAM that the picture being drawn may come from, or whose values are noted. The first write that finds neither
/// clears it.
pub(super) const SHOWN: u8 = 1 << 2;
/// An instruction that starts here is not wholly in memory, or is trapped.
pub(super) const SPECIAL_CODE: u8 = 1 << 3;
pub(super) const TRAPS_READS: u8 = 1 << 4;
pub(super) const TRAPS_INDIRECT_READS: u8 = 1 << 5;
pub(super) const TRAPS_WRITES: u8 = 1 << 6;
/// Code outside the system ROMs must not jump here.
pub(super) const GUARDED: u8 = 1 << 7;
/// Guarded, and no RTS or RTI may come here either. It borrows the bit of [`SHOWN`], which only RAM needs, since only
/// ROM is guarded.
pub(super) const NO_RETURN: u8 = GUARDED | SHOWN;

const LONGEST_INSTRUCTION: u16 = 3;
/// Static RAM does not wake up clear, and some cartridges rely on that.
const POWER_ON_PATTERN: [u8; 2] = [0xFF, 0x00];

/// The marks of an address with nothing at it.
const VACANT: u8 = NOT_MEMORY | NOT_RAM | SPECIAL_CODE;

/// Puts RAM, with its power-on contents, and ROM into a new map.
pub(super) fn fit(config: &Config, memory: &mut Memory, marks: &mut Memory) {
    let mut ends = Vec::new();
    marks.0.fill(VACANT);
    for area in config.expansion.ram() {
        let addresses = usize::from(*area.start())..usize::from(*area.end()) + 1;
        marks.0[addresses.clone()].fill(0);
        ends.push(addresses.end);
        memory.0[addresses].as_chunks_mut().0.fill(POWER_ON_PATTERN);
    }
    let roms = &config.roms;
    let system: [(u16, &[u8]); 3] =
        [(CHARGEN_START, &*roms.chargen), (BASIC_START, &*roms.basic), (KERNAL_START, &*roms.kernal)];
    let cartridge = config.cartridge.iter().map(|block| (block.address, block.bytes.as_slice()));
    for (start, bytes) in cartridge.chain(system) {
        let addresses = usize::from(start)..ADDRESS_SPACE.min(usize::from(start) + bytes.len());
        memory.0[addresses.clone()].copy_from_slice(&bytes[..addresses.len()]);
        ends.push(addresses.end);
        marks.0[addresses].fill(NOT_RAM);
    }
    // An instruction at the end of an area may run past it.
    for end in ends {
        for address in (1..LONGEST_INSTRUCTION).map(|back| (end as u16).wrapping_sub(back)) {
            mark_trap(marks, Trap::Execute, address, false);
        }
    }
    set_marks(marks, ANNEX, SPECIAL_CODE);
}

/// Makes the accesses that `trap` is about take the long way, or no longer.
pub(super) fn mark_trap(marks: &mut Memory, trap: Trap, address: u16, on: bool) {
    let (mark, on) = match trap {
        Trap::Execute => (SPECIAL_CODE, on || leaves_memory(marks, address)),
        Trap::Read => (TRAPS_READS, on),
        Trap::IndirectRead => (TRAPS_INDIRECT_READS, on),
        Trap::Write => (TRAPS_WRITES, on),
    };
    set_mark(marks, address, mark, on);
}

/// The marks that send a read to the observer.
#[inline(always)]
pub(super) fn read_traps(is_indirect: bool) -> u8 {
    if is_indirect { TRAPS_READS | TRAPS_INDIRECT_READS } else { TRAPS_READS }
}

pub(super) fn set_mark(marks: &mut Memory, address: u16, mark: u8, on: bool) {
    marks[address] = if on { marks[address] | mark } else { marks[address] & !mark };
}

pub(super) fn set_marks(marks: &mut Memory, addresses: RangeInclusive<u16>, mark: u8) {
    marks.0[usize::from(*addresses.start())..=usize::from(*addresses.end())]
        .iter_mut()
        .for_each(|marks| *marks |= mark);
}

fn leaves_memory(marks: &Memory, address: u16) -> bool {
    ANNEX.contains(&address)
        || (0..LONGEST_INSTRUCTION).any(|offset| marks[address.wrapping_add(offset)] & NOT_MEMORY != 0)
}
