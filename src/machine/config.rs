//! What a machine is built from.

use std::fmt;
use std::ops::RangeInclusive;

pub(crate) const CHARGEN_START: u16 = 0x8000;
pub(crate) const BASIC_START: u16 = 0xC000;
pub const KERNAL_START: u16 = 0xE000;

/// The television standard, which sets the clock and the kind of VIC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tv {
    #[default]
    Pal,
    Ntsc,
}

impl Tv {
    pub const ALL: [Self; 2] = [Self::Pal, Self::Ntsc];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(name))
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Pal => "pal",
            Self::Ntsc => "ntsc",
        }
    }

    pub const fn clock_hz(self) -> u32 {
        match self {
            Self::Pal => 1_108_405,
            Self::Ntsc => 1_022_727,
        }
    }

    pub fn cycles_in(self, seconds: f64) -> u64 {
        (seconds * f64::from(self.clock_hz())).round() as u64
    }

    pub(crate) fn seconds_of(self, cycles: u64) -> f64 {
        cycles as f64 / f64::from(self.clock_hz())
    }

    pub const fn cycles_per_line(self) -> u32 {
        match self {
            Self::Pal => 71,
            Self::Ntsc => 65,
        }
    }

    pub const fn lines(self) -> u32 {
        match self {
            Self::Pal => 312,
            Self::Ntsc => 261,
        }
    }

    pub const fn cycles_per_frame(self) -> u32 {
        self.cycles_per_line() * self.lines()
    }
}

/// RAM beyond the built-in 5 KB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expansion {
    None,
    K3,
    K8,
    K16,
    K24,
    /// 24K, with the 3K block and the cartridge block as well.
    All,
}

impl Expansion {
    /// One for each place at which BASIC can start.
    pub(crate) const LAYOUTS: [Self; 3] = [Self::None, Self::K3, Self::All];

    /// The one of [`Self::LAYOUTS`] in which BASIC starts at `address`.
    pub(crate) fn with_basic_at(address: u16) -> Option<Self> {
        Self::LAYOUTS.into_iter().find(|layout| layout.basic_start() == address)
    }

    pub const ALL: [Self; 6] = [Self::None, Self::K3, Self::K8, Self::K16, Self::K24, Self::All];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(name))
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::K3 => "3k",
            Self::K8 => "8k",
            Self::K16 => "16k",
            Self::K24 => "24k",
            Self::All => "all",
        }
    }

    /// Every address that holds RAM, built-in RAM included.
    pub const fn ram(self) -> &'static [RangeInclusive<u16>] {
        match self {
            Self::None => &[0x0000..=0x03FF, 0x1000..=0x1FFF],
            Self::K3 => &[0x0000..=0x1FFF],
            Self::K8 => &[0x0000..=0x03FF, 0x1000..=0x3FFF],
            Self::K16 => &[0x0000..=0x03FF, 0x1000..=0x5FFF],
            Self::K24 => &[0x0000..=0x03FF, 0x1000..=0x7FFF],
            Self::All => &[0x0000..=0x7FFF, 0xA000..=0xBFFF],
        }
    }

    pub(crate) fn has_ram_at(self, address: u16) -> bool {
        self.ram().iter().any(|ram| ram.contains(&address))
    }

    /// Where a BASIC program starts.
    pub const fn basic_start(self) -> u16 {
        match self {
            Self::None => 0x1001,
            Self::K3 => 0x0401,
            _ => 0x1201,
        }
    }

    /// The first address above BASIC's memory.
    pub(crate) const fn basic_top(self) -> u16 {
        match self {
            Self::None | Self::K3 => 0x1E00,
            Self::K8 => 0x4000,
            Self::K16 => 0x6000,
            Self::K24 | Self::All => 0x8000,
        }
    }

    /// Where the KERNAL puts the screen.
    pub const fn screen(self) -> u16 {
        match self {
            Self::None | Self::K3 => 0x1E00,
            _ => 0x1000,
        }
    }
}

impl fmt::Display for Expansion {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// They are boxed, since copies of them on the stack would slow every launch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roms {
    pub basic: Box<[u8; 8192]>,
    pub kernal: Box<[u8; 8192]>,
    pub chargen: Box<[u8; 4096]>,
}

/// One chip of a cartridge. It hides any RAM at the same addresses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RomBlock {
    pub address: u16,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug)]
pub struct Config {
    pub tv: Tv,
    pub expansion: Expansion,
    pub roms: Roms,
    pub cartridge: Vec<RomBlock>,
}
