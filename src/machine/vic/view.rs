//! Memory as the VIC sees it: 16 KB, twelve bits wide.

use std::ops::Range;

use crate::machine::Memory;

pub const COLOUR_RAM_SIZE: usize = 1024;
/// The address space has sixteen blocks of this size, which a `u16` describes with a bit for each.
const BLOCK_SIZE: u32 = 1024;
pub const ADDRESS_MASK: u32 = 0x3FFF;
/// The internal RAM. Expansion RAM is on the far side of the bus buffers.
pub const RAM_BLOCKS: u16 = 0xF100;
/// The internal RAM and the character ROM.
const MEMORY_BLOCKS: u16 = RAM_BLOCKS | 0x000F;
const COLOUR_RAM_BLOCKS: u16 = 0x0020;

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub memory: &'a Memory,
    pub colour_ram: &'a [u8; COLOUR_RAM_SIZE],
}

impl<'a> View<'a> {
    /// The low eight bits, or `floating` where nothing answers.
    #[inline]
    pub fn byte(self, address: u32, floating: u8) -> u8 {
        match block_of(address) {
            block if block & MEMORY_BLOCKS != 0 => self.memory_byte(address),
            COLOUR_RAM_BLOCKS => self.colour(address),
            _ => floating,
        }
    }

    /// [`Self::byte`] for an address that is known to be in RAM or ROM.
    #[inline]
    pub(super) fn memory_byte(self, address: u32) -> u8 {
        self.memory[cpu_address(address)]
    }

    /// The bytes and colours from `start`, if they lie in one block of RAM or ROM.
    #[inline]
    pub(super) fn slices(self, start: u32, length: usize) -> Option<(&'a [u8], &'a [u8])> {
        let colours = self.colour_ram[start as usize % COLOUR_RAM_SIZE..].get(..length)?;
        let bytes = self.memory.0[cpu_address(start).into()..].get(..length)?;
        (block_of(start) & MEMORY_BLOCKS != 0).then_some((bytes, colours))
    }

    /// The high four bits.
    #[inline]
    pub fn colour(self, address: u32) -> u8 {
        self.colour_ram[address as usize % COLOUR_RAM_SIZE]
    }
}

/// A set of blocks of the internal RAM.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct ShownRam(pub(super) u16);

impl ShownRam {
    #[inline]
    pub fn contains(self, address: u16) -> bool {
        self.0 & block_of(vic_address(address)) != 0 && cpu_address(vic_address(address)) == address
    }

    /// The CPU's addresses of each block that `old` lacks.
    pub fn added_to(self, old: Self) -> impl Iterator<Item = Range<usize>> {
        (0..u16::BITS).filter(move |block| (self.0 & !old.0) >> block & 1 != 0).map(move |block| {
            let start = usize::from(cpu_address(block * BLOCK_SIZE));
            start..start + BLOCK_SIZE as usize
        })
    }
}

/// The VIC's address line 13 is the inverse of the CPU's line 15.
#[inline]
fn cpu_address(address: u32) -> u16 {
    (address & 0x1FFF | (!address & 0x2000) << 2) as u16
}

/// The inverse of [`cpu_address`].
pub fn vic_address(address: u16) -> u32 {
    u32::from(address & 0x1FFF | (!address & 0x8000) >> 2)
}

#[inline]
fn block_of(address: u32) -> u16 {
    1 << ((address & ADDRESS_MASK) / BLOCK_SIZE)
}

/// The blocks that `length` bytes from `start` lie in.
pub fn blocks(start: u32, length: u32) -> u16 {
    let count = (start % BLOCK_SIZE + length).div_ceil(BLOCK_SIZE);
    ((1u16 << count) - 1).rotate_left(start / BLOCK_SIZE)
}

/// Whether `length` bytes from `start` are all in RAM or ROM.
pub fn is_memory(start: u32, length: u32) -> bool {
    blocks(start, length) & !MEMORY_BLOCKS == 0
}

pub fn is_colour_ram(address: u32) -> bool {
    block_of(address) == COLOUR_RAM_BLOCKS
}
