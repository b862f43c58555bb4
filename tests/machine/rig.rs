//! A machine whose chips a test can reach in any cycle that it likes.

use vicrun::machine::cpu::{IRQ_VECTOR, NMI_VECTOR};
use vicrun::machine::{Config, Event, Expansion, Frame, KERNAL_START, Machine, Owner, Roms, Trap, Tv};

pub const ORIGIN_X: u16 = 0x9000;
pub const ORIGIN_Y: u16 = 0x9001;
pub const COLUMNS: u16 = 0x9002;
pub const ROWS: u16 = 0x9003;
pub const RASTER: u16 = 0x9004;
pub const BASES: u16 = 0x9005;
pub const BASS: u16 = 0x900A;
pub const VOLUME: u16 = 0x900E;
pub const COLOURS: u16 = 0x900F;

pub const VIA_1: u16 = 0x9110;
pub const VIA_2: u16 = 0x9120;
pub const ORB: u16 = 0;
pub const ORA: u16 = 1;
pub const DDRB: u16 = 2;
pub const DDRA: u16 = 3;
pub const T1C_L: u16 = 4;
pub const T1C_H: u16 = 5;
pub const T1L_H: u16 = 7;
pub const T2C_L: u16 = 8;
pub const T2C_H: u16 = 9;
pub const SR: u16 = 10;
pub const ACR: u16 = 11;
pub const PCR: u16 = 12;
pub const IFR: u16 = 13;
pub const IER: u16 = 14;
pub const ORA_QUIET: u16 = 15;

pub const MATRIX: u16 = 0x1000;
pub const CHARSET: u16 = 0x1C00;
pub const COLOUR_RAM: u16 = 0x9400;
pub const CODE: u16 = 0x2000;
pub const IRQ_HANDLER: u16 = 0xE000;
pub const NMI_HANDLER: u16 = 0xE100;
pub const NOP: u8 = 0xEA;
/// Every byte of the character ROM.
pub const ROM_PATTERN: u8 = 0x81;

/// Where [`Rig::showing`] puts the window: the cycle and the line of its origin, and its first pixel.
pub const ORIGIN: u64 = 8;
pub const TOP: usize = 60;
pub const LEFT: usize = 32;
/// Its colours.
pub const BACKGROUND: u8 = 1;
pub const BORDER: u8 = 3;
pub const INK: u8 = 6;

pub const BOTH_TVS: [Tv; 2] = [Tv::Pal, Tv::Ntsc];

#[derive(Clone)]
pub struct Rig {
    pub machine: Machine,
    /// The cycle that [`Self::at`] counts from.
    pub zero: u64,
}

pub fn config(tv: Tv, expansion: Expansion) -> Config {
    let mut kernal = [NOP; 8192];
    for (vector, handler) in [(IRQ_VECTOR, IRQ_HANDLER), (NMI_VECTOR, NMI_HANDLER)] {
        kernal[usize::from(vector - KERNAL_START)..][..2].copy_from_slice(&handler.to_le_bytes());
    }
    let roms = Roms { basic: [NOP; 8192].into(), kernal: kernal.into(), chargen: [ROM_PATTERN; 4096].into() };
    Config { tv, expansion, roms, cartridge: Vec::new() }
}

impl Rig {
    /// At the top of a field, with all RAM fitted.
    pub fn new(tv: Tv) -> Self {
        Self::from_config(&config(tv, Expansion::All))
    }

    pub fn from_config(config: &Config) -> Self {
        let mut rig = Self { machine: Machine::new(config), zero: config.tv.cycles_per_frame().into() };
        rig.at(0).machine.catch_up();
        rig
    }

    /// At the top of a field, drawing 22 by 23 blank cells from a character set in RAM.
    pub fn showing(tv: Tv) -> Self {
        let mut rig = Self::new(tv);
        rig.load(MATRIX, &[0; 0x1000]).load(COLOUR_RAM, &[INK; 0x400]);
        rig.load(ORIGIN_X, &[ORIGIN as u8, TOP as u8 / 2, 22, 23 * 2, 0, 0xCF]);
        rig.write(COLOURS, BACKGROUND << 4 | 8 | BORDER);
        rig.machine.io_mut().set_drawing(true);
        rig.finish_field();
        rig
    }

    /// Lets time pass, without the CPU, until `cycle`.
    pub fn at(&mut self, cycle: u64) -> &mut Self {
        self.machine.skip(self.zero + cycle - self.machine.cycles());
        self
    }

    pub fn at_beam(&mut self, line: usize, cycle: u64) -> &mut Self {
        self.at(line as u64 * u64::from(self.machine.tv().cycles_per_line()) + cycle)
    }

    pub fn now(&self) -> u64 {
        self.machine.cycles() - self.zero
    }

    pub fn read(&mut self, address: u16) -> u8 {
        self.machine.read(address, &mut ())
    }

    pub fn write(&mut self, address: u16, value: u8) -> &mut Self {
        self.load(address, &[value])
    }

    pub fn load(&mut self, start: u16, bytes: &[u8]) -> &mut Self {
        (start..).zip(bytes).for_each(|(address, &byte)| self.machine.write(address, byte));
        self
    }

    /// What `address` holds in each of the next `cycles` cycles.
    pub fn trace(&mut self, address: u16, cycles: u64) -> Vec<u8> {
        let start = self.now();
        (1..=cycles).map(|cycle| self.at(start + cycle).machine.peek(address)).collect()
    }

    /// Runs the CPU until just before the instruction that follows `code`.
    pub fn execute(&mut self, code: &[u8]) -> &mut Self {
        let end = CODE + code.len() as u16;
        self.load(CODE, code).machine.cpu.pc = CODE;
        self.machine.set_trap(Owner("test"), Trap::Execute, end, true);
        assert_eq!(self.machine.run(self.machine.cycles() + 1_000_000, &mut ()), Some(Event::Breakpoint));
        self.machine.set_trap(Owner("test"), Trap::Execute, end, false);
        self
    }

    /// Finishes the field, and counts cycles from the top of the next.
    pub fn finish_field(&mut self) {
        self.zero += u64::from(self.machine.tv().cycles_per_frame());
        self.at(0).machine.catch_up();
    }

    pub fn frame(&mut self) -> Picture {
        self.finish_field();
        Picture { tv: self.machine.tv(), frame: self.machine.io().frame().cloned().expect("a whole field") }
    }
}

/// A frame, addressed by the beam's own pixels and lines.
pub struct Picture {
    tv: Tv,
    pub frame: Frame,
}

impl Picture {
    pub fn pixels(&self, x: usize, line: usize, count: usize) -> &[u8] {
        let y = line - self.tv.visible_lines().start;
        &self.frame.pixels[y * self.frame.width + x - self.tv.visible_pixels().start..][..count]
    }

    /// The first pixel and the width of what is not border on a line.
    pub fn window(&self, line: usize) -> Option<(usize, usize)> {
        let inside: Vec<usize> = self.tv.visible_pixels().filter(|&x| self.pixels(x, line, 1) != [BORDER]).collect();
        inside.first().map(|&left| (left, inside.len()))
    }

    /// The first line and the height of what is not border.
    pub fn window_lines(&self) -> Option<(usize, usize)> {
        let inside: Vec<usize> = self.tv.visible_lines().filter(|&line| self.window(line).is_some()).collect();
        inside.first().map(|&top| (top, inside.len()))
    }

    /// The bits of a high-resolution cell's line, read back from its pixels.
    pub fn pattern(&self, column: usize, line: usize) -> u8 {
        self.pixels(LEFT + 8 * column, line, 8).iter().fold(0, |bits, &pixel| bits << 1 | u8::from(pixel == INK))
    }
}
