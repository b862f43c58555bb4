//! The hardware: 6502, memory map, VIC, two VIAs and the controls.
//!
//! The CPU runs freely until an interrupt may be due or it touches a chip; the chips then catch up.

mod bus;
mod chain;
mod config;
mod control_port;
mod copies;
#[doc(hidden)]
pub mod cpu;
#[cfg(feature = "native")]
mod fence;
mod footprints;
mod guard;
mod idle;
mod io;
mod keyboard;
mod map;
mod memory;
mod run;
mod spans;
pub(crate) mod stored;
mod trap;
mod via;
mod vic;

use bus::Board;
pub(crate) use config::{BASIC_START, CHARGEN_START};
pub use config::{Config, Expansion, KERNAL_START, RomBlock, Roms, Tv};
pub use control_port::{Joystick, Paddle};
use cpu::{Cpu, RESET_VECTOR, STACK_PAGE};
#[cfg(feature = "native")]
pub(crate) use fence::Fence;
use fixedbitset::FixedBitSet;
pub use guard::{ANNEX, Guard};
pub(crate) use io::CONTROLS;
pub use io::{Cassette, Io, TapePlace};
pub use keyboard::Key;
pub(crate) use map::IO_SPACE;
pub(crate) use memory::ADDRESS_SPACE;
pub use memory::Memory;
pub use spans::{IsRough, Spans};
use trap::Traps;
pub use trap::{Observer, Owner, Read, Trap, WideTraps};
pub use vic::{COLOUR_RAM_SIZE, Frame, PALETTE, Registers, View};

/// Why [`Machine::run`] came back early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The instruction at the program counter is next. Running again executes it.
    Breakpoint,
    /// The observer asked to stop.
    Observed,
    /// The program counter is on an address that the [`Guard`] forbids.
    Forbidden,
    /// The program is running code that it has copied from about `original`, in a guarded ROM.
    CopiedCode { original: u16 },
    /// The last trapped write of the instruction that has just ended.
    Written { address: u16, value: u8 },
    /// The opcode at the program counter has halted the CPU.
    Jam,
}

/// A VIC-20.
#[derive(Clone)]
pub struct Machine {
    pub cpu: Cpu,
    board: Box<Board>,
    tv: Tv,
    expansion: Expansion,
    traps: Traps,
    /// Absent until they are first [taken](Self::take_footprints).
    footprints: Option<FixedBitSet>,
    /// The guarded instructions that interrupts have yet to return to, oldest first.
    interrupted: Vec<u16>,
    /// Where and when the last breakpoint was reported, so that it is reported once.
    reported_breakpoint: Option<(u16, u64)>,
}

impl Machine {
    /// A machine just switched on.
    pub fn new(config: &Config) -> Self {
        let board = Board::new(config);
        let cpu = Cpu::after_reset(board.memory.word(RESET_VECTOR));
        Self {
            cpu,
            board,
            tv: config.tv,
            expansion: config.expansion,
            traps: Traps::default(),
            footprints: None,
            interrupted: Vec::new(),
            reported_breakpoint: None,
        }
    }

    /// Brings the picture and the sound up to the present cycle.
    pub fn catch_up(&mut self) {
        self.board.io.catch_up(self.cpu.cycles, &self.board.memory);
    }

    /// Lets time pass without the CPU. This takes constant time unless sound is on.
    pub fn skip(&mut self, cycles: u64) {
        self.cpu.cycles += cycles;
    }

    /// The frame that the VIC would draw if nothing changed. It needs neither drawing to be on nor time to pass.
    pub fn still(&self) -> Frame {
        self.board.io.still(&self.board.memory)
    }

    pub fn vic_registers(&self) -> &Registers {
        self.board.io.vic_registers()
    }

    pub fn vic_view(&self) -> View<'_> {
        self.board.io.view(&self.board.memory)
    }

    pub fn tv(&self) -> Tv {
        self.tv
    }

    pub fn expansion(&self) -> Expansion {
        self.expansion
    }

    /// Cycles since power-on.
    pub fn cycles(&self) -> u64 {
        self.cpu.cycles
    }

    /// How often the CPU has left its fast path, as for a chip. With the cycles, that tells what a run costs the host.
    pub fn detours(&self) -> u64 {
        self.board.detours
    }

    pub fn io(&self) -> &Io {
        &self.board.io
    }

    pub fn io_mut(&mut self) -> &mut Io {
        &mut self.board.io
    }

    pub fn memory(&self) -> &Memory {
        &self.board.memory
    }

    /// Direct access, past the memory map. Use [`Self::write`] for an address that may not be RAM.
    pub fn memory_mut(&mut self) -> &mut Memory {
        &mut self.board.memory
    }

    #[cfg(feature = "native")]
    pub(crate) fn memory_and_colours_mut(&mut self) -> (&mut Memory, &mut [u8; COLOUR_RAM_SIZE]) {
        (&mut self.board.memory, self.board.io.colour_ram_mut())
    }

    pub(crate) fn is_ram(&self, address: u16) -> bool {
        self.board.marks[address] & map::NOT_RAM == 0
    }

    /// Whether there is a place for RAM at `address` with nothing in it.
    pub(crate) fn is_unconnected(&self, address: u16) -> bool {
        self.board.marks[address] & map::NOT_MEMORY != 0 && !IO_SPACE.contains(&address)
    }

    /// What a read would find, without its side effects.
    pub fn peek(&self, address: u16) -> u8 {
        if self.board.marks[address] & map::NOT_MEMORY == 0 {
            self.board.memory[address]
        } else if map::is_on_vic_side(address) {
            self.board.io.peek(address, self.cpu.cycles, &self.board.memory, (address >> 8) as u8)
        } else {
            (address >> 8) as u8
        }
    }

    /// An indirect read with its side effects, in no time. The observer cannot stop the machine.
    pub fn read(&mut self, address: u16, observer: &mut dyn Observer) -> u8 {
        let read = Read { address, cycle: self.cpu.cycles, pc: self.cpu.pc, is_indirect: true };
        if self.board.marks[address] & map::read_traps(true) != 0 {
            let _ = observer.before_read(read, &mut self.board.memory);
            if address >= BASIC_START {
                self.note_rom_read(read);
            }
        }
        self.board.read(address, read.cycle, (address >> 8) as u8)
    }

    /// A write, in no time. An event that it causes comes from the next [`Self::run`].
    pub fn write(&mut self, address: u16, value: u8) {
        self.board.write(address, value, self.cpu.cycles);
    }

    /// Does an RTS in no time, for a routine that the host has stood in for.
    pub fn return_from_subroutine(&mut self) {
        let mut pull = || {
            self.cpu.s = self.cpu.s.wrapping_add(1);
            self.board.memory[STACK_PAGE | u16::from(self.cpu.s)]
        };
        self.cpu.pc = u16::from_le_bytes([pull(), pull()]).wrapping_add(1);
        self.board.note_return(self.cpu.pc);
        self.inspect();
    }
}
