//! The chips at $9000-$9FFF, and which of them an address selects.

mod cassette_port;
mod controls;
mod datasette;
mod host;
pub(super) mod stored;

use std::ops::RangeInclusive;

use controls::Controls;
use datasette::Datasette;
pub use datasette::{Cassette, TapePlace};

use super::via::Via;
use super::vic::{COLOUR_RAM_SIZE, Registers, ShownRam, Vic, View};
use super::{Memory, Tv};

pub(super) const VIC: RangeInclusive<u16> = 0x9000..=0x90FF;
pub(super) const RASTER_REGISTERS: RangeInclusive<u16> = 0x9003..=0x9004;
/// Within this range one address line selects each VIA, so an address may select both, and the VIC too.
const VIAS: RangeInclusive<u16> = 0x9000..=0x93FF;
const SELECTS_VIA_1: u16 = 0x10;
const SELECTS_VIA_2: u16 = 0x20;
pub(super) const COLOUR_RAM: RangeInclusive<u16> = 0x9400..=0x97FF;

/// The paddles, and the ports of the joystick and the keyboard. As a rule only input or a write changes them.
pub const CONTROLS: [u16; 7] = [0x9008, 0x9009, 0x9111, 0x911F, 0x9120, 0x9121, 0x912F];

/// `now` is always the number of the CPU cycle in which an access happens.
#[derive(Clone)]
pub struct Io {
    vic: Vic,
    via_1: Via,
    via_2: Via,
    colour_ram: [u8; COLOUR_RAM_SIZE],
    controls: Controls,
    datasette: Datasette,
    /// The cycle of the last [`Self::catch_up`], which is when the host's changes take effect.
    clock: u64,
    /// An edge on NMI that the CPU has yet to take, kept in case VIA 1 releases the line first.
    nmi_edge_at: u64,
    nmi_taken_at: u64,
}

impl Io {
    pub(super) fn new(tv: Tv) -> Self {
        Self {
            vic: Vic::new(tv),
            via_1: Via::new(),
            via_2: Via::new(),
            colour_ram: [0; COLOUR_RAM_SIZE],
            controls: Controls::default(),
            datasette: Datasette::new(Cassette::default()),
            clock: 0,
            nmi_edge_at: u64::MAX,
            nmi_taken_at: 0,
        }
    }

    /// Reads one of [`RASTER_REGISTERS`].
    #[inline]
    pub(super) fn read_raster(&mut self, address: u16, now: u64) -> u8 {
        self.vic.read_raster(address, now)
    }

    /// The cycle until which the last such read still holds.
    pub(super) fn raster_line_end(&self) -> u64 {
        self.vic.raster_line_end()
    }

    pub(super) fn read_vias(&mut self, address: u16, now: u64) -> u8 {
        self.play_tape(now);
        if address & SELECTS_VIA_1 != 0 {
            self.keep_nmi_edge(now);
        }
        read_chips(&self.vic, [&mut self.via_1, &mut self.via_2], &self.controls, &self.datasette, address, now)
    }

    /// Whether this is a VIA's port that only the host or a write can change, and whose reading changes nothing.
    pub(super) fn is_steady_port(&self, address: u16) -> bool {
        selects_a_via(address) && !VIC.contains(&address) && Via::is_port(address) && self.has_steady_ports()
    }

    /// What [`CONTROLS`] read as, unless the ports can change by themselves.
    pub(crate) fn steady_controls(&self) -> Option<[u8; CONTROLS.len()]> {
        let [mut via_1, mut via_2] = [self.via_1, self.via_2];
        let read =
            |at| read_chips(&self.vic, [&mut via_1, &mut via_2], &self.controls, &self.datasette, at, self.clock);
        self.has_steady_ports().then(|| CONTROLS.map(read))
    }

    fn has_steady_ports(&self) -> bool {
        self.via_1.has_quiet_ports() && self.via_2.has_quiet_ports() && self.datasette.is_still()
    }

    /// Reads the VIC, colour RAM or the empty space around them.
    pub(super) fn read_vic_side(&mut self, address: u16, now: u64, memory: &Memory, floating: u8) -> u8 {
        if VIC.contains(&address) {
            return self.vic.read(address, now);
        }
        let open_bus = self.vic.open_bus(now, View { memory, colour_ram: &self.colour_ram }, floating);
        self.with_colour_ram(address, open_bus)
    }

    /// A read without its side effects.
    pub(super) fn peek(&self, address: u16, now: u64, memory: &Memory, floating: u8) -> u8 {
        if VIC.contains(&address) || selects_a_via(address) {
            let (mut via_2, datasette) = self.with_tape_played(now);
            return read_chips(&self.vic, [&mut { self.via_1 }, &mut via_2], &self.controls, &datasette, address, now);
        }
        self.with_colour_ram(address, self.vic.peek_open_bus(now, self.view(memory), floating))
    }

    #[inline]
    pub(super) fn write_vic(&mut self, address: u16, value: u8, now: u64, memory: &Memory) {
        self.vic.write(address, value, now, View { memory, colour_ram: &self.colour_ram });
    }

    #[inline(never)]
    pub(super) fn write_colour_ram(&mut self, address: u16, value: u8, now: u64, memory: &Memory) {
        self.before_write(address, now, memory);
        self.colour_ram[usize::from(address) % COLOUR_RAM_SIZE] = value & 0x0F;
    }

    pub(super) fn write_vias(&mut self, address: u16, value: u8, now: u64) {
        self.play_tape(now);
        if address & SELECTS_VIA_1 != 0 {
            self.keep_nmi_edge(now);
            self.via_1.write(address, value, now);
            self.drive_light_pen(now);
            self.drive_motor(now);
        }
        if address & SELECTS_VIA_2 != 0 {
            self.via_2.write(address, value, now);
        }
    }

    /// Must come before any change to memory that the VIC can see.
    #[inline(always)]
    pub(super) fn before_write(&mut self, address: u16, now: u64, memory: &Memory) {
        self.vic.before_write(address, now, View { memory, colour_ram: &self.colour_ram });
    }

    pub(super) fn shown_ram(&self) -> ShownRam {
        self.vic.shown_ram()
    }

    pub(super) fn catch_up(&mut self, now: u64, memory: &Memory) {
        self.clock = now;
        self.play_tape(now);
        self.vic.catch_up_picture(now, View { memory, colour_ram: &self.colour_ram });
        self.vic.run_sound(now);
    }

    /// The cycle from which IRQ is low, past or predicted, or `u64::MAX`.
    pub fn irq_at(&self) -> u64 {
        self.via_2.irq_at()
    }

    /// The cycle of the next edge on NMI that the CPU has not taken, past or predicted, or `u64::MAX`.
    pub fn nmi_at(&self) -> u64 {
        let edge = self.via_1.irq_at();
        if edge > self.nmi_taken_at { self.nmi_edge_at.min(edge) } else { self.nmi_edge_at }
    }

    pub(super) fn acknowledge_nmi(&mut self, now: u64) {
        (self.nmi_edge_at, self.nmi_taken_at) = (u64::MAX, now);
    }

    fn keep_nmi_edge(&mut self, now: u64) {
        if self.nmi_at() <= now {
            self.nmi_edge_at = self.nmi_at();
        }
    }

    fn drive_light_pen(&mut self, now: u64) {
        self.vic.set_light_pen(self.controls.is_light_pen_low(&self.via_1), now);
    }

    /// Colour RAM drives only the low four data lines.
    fn with_colour_ram(&self, address: u16, open_bus: u8) -> u8 {
        if !COLOUR_RAM.contains(&address) {
            return open_bus;
        }
        open_bus & 0xF0 | self.colour_ram[usize::from(address) % COLOUR_RAM_SIZE]
    }

    pub(super) fn vic_registers(&self) -> &Registers {
        self.vic.registers()
    }

    pub(super) fn view<'a>(&'a self, memory: &'a Memory) -> View<'a> {
        View { memory, colour_ram: &self.colour_ram }
    }
}

pub(super) fn selects_a_via(address: u16) -> bool {
    VIAS.contains(&address) && address & (SELECTS_VIA_1 | SELECTS_VIA_2) != 0
}

/// Where several chips answer at once, any of them can pull a line low.
fn read_chips(
    vic: &Vic,
    [via_1, via_2]: [&mut Via; 2],
    controls: &Controls,
    datasette: &Datasette,
    address: u16,
    now: u64,
) -> u8 {
    let mut value = if VIC.contains(&address) { vic.read(address, now) } else { 0xFF };
    if address & SELECTS_VIA_1 != 0 {
        value &= via_1.read(address, now, |driven| {
            if !via_2.has_quiet_ports() {
                via_2.catch_up(now);
            }
            controls.via_1_pins(driven, via_2, datasette.is_play_down())
        });
    }
    if address & SELECTS_VIA_2 != 0 {
        value &= via_2.read(address, now, |driven| controls.via_2_pins(driven));
    }
    value
}
