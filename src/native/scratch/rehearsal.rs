//! Finding out whether a statement reads what earlier ones have left, by running it on a copy of the memory.

use std::collections::BTreeSet;
use std::ops::Range;

use super::may_be_stale;
use crate::basic::memory::bytes_at;
use crate::firmware::{entry, ram};
use crate::machine::cpu::{Bus, Cpu, STACK_PAGE};
use crate::machine::{BASIC_START, Machine, Memory, Read};
use crate::native::runtime::put_bytes;

/// How many instructions are followed on the way that the statement takes, and on each way that it might take.
const LONGEST_WAY: usize = 20_000;
const LONGEST_DETOUR: usize = 300;
/// The zero page and the stack.
const LOW_BYTES: usize = 0x200;
/// From the jump through which BASIC calls its functions to the end of CHRGET.
const FIRMWARE_IN_RAM: Range<u16> = 0x54..ram::RND_SEED;

#[derive(Default)]
pub struct Findings {
    /// SYS or USR has been reached.
    pub has_called: bool,
    /// Machine code or PEEK reads what an earlier statement has left.
    pub reads_leftovers: bool,
}

/// Runs the rest of the 6502's statement with the chips standing still. Machine code may branch otherwise another time,
/// so it is followed both ways.
pub fn rehearse(machine: &Machine) -> Findings {
    let mut stage = Stage {
        machine,
        memory: Box::new(machine.memory().clone()),
        is_fresh: [false; _],
        is_in_firmware: true,
        branches: BTreeSet::new(),
        detours: Vec::new(),
        findings: Findings::default(),
    };
    stage.follow(machine.cpu, LONGEST_WAY);
    while let Some(Detour { cpu, low_bytes, is_fresh }) = stage.detours.pop() {
        put_bytes(&mut stage.memory, 0, &low_bytes);
        stage.is_fresh = is_fresh;
        stage.follow(cpu, LONGEST_DETOUR);
    }
    stage.findings
}

/// The way that a branch did not take.
struct Detour {
    cpu: Cpu,
    low_bytes: [u8; LOW_BYTES],
    is_fresh: [bool; LOW_BYTES],
}

struct Stage<'a> {
    machine: &'a Machine,
    memory: Box<Memory>,
    /// The bytes that this statement has written.
    is_fresh: [bool; LOW_BYTES],
    is_in_firmware: bool,
    branches: BTreeSet<u16>,
    detours: Vec<Detour>,
    findings: Findings,
}

impl Stage<'_> {
    fn follow(&mut self, mut cpu: Cpu, instructions: usize) {
        for _ in 0..instructions {
            let pc = cpu.pc;
            self.is_in_firmware = pc >= BASIC_START || FIRMWARE_IN_RAM.contains(&pc);
            self.findings.has_called |= !self.is_in_firmware || pc == entry::CALL_ADDRESS;
            if pc == entry::CALL_ADDRESS {
                // Of all that evaluating its operand leaves, a compiled SYS leaves only the address.
                self.is_fresh[..STACK_PAGE.into()].fill(false);
                self.is_fresh[ram::CALL_ADDRESS.into()..][..2].fill(true);
            }
            cpu.step(self);
            if !self.is_in_firmware {
                self.note_branch(pc, cpu);
            }
            if self.findings.reads_leftovers || [entry::NEXT_STATEMENT, entry::READY].contains(&cpu.pc) {
                break;
            }
        }
    }

    /// `cpu` has just run the instruction at `address`.
    fn note_branch(&mut self, address: u16, mut cpu: Cpu) {
        let ([opcode, distance], next) = (bytes_at(&self.memory, address), address.wrapping_add(2));
        let is_branch = opcode & 0x1F == 0x10;
        if is_branch && self.branches.insert(address) {
            cpu.pc = if cpu.pc == next { next.wrapping_add_signed((distance as i8).into()) } else { next };
            self.detours.push(Detour { cpu, low_bytes: bytes_at(&self.memory, 0), is_fresh: self.is_fresh });
        }
    }

    fn note_read(&mut self, address: u16) {
        let is_fresh = self.is_fresh.get(usize::from(address)) == Some(&true);
        self.findings.reads_leftovers |= !is_fresh && may_be_stale(address, &self.memory);
    }
}

impl Bus for Stage<'_> {
    fn read(&mut self, address: u16, _now: u64, _floating: u8) -> u8 {
        if self.machine.is_ram(address) { self.memory[address] } else { self.machine.peek(address) }
    }

    fn write(&mut self, address: u16, value: u8, _now: u64) {
        self.memory[address] = value;
        if let Some(is_fresh) = self.is_fresh.get_mut(usize::from(address)) {
            *is_fresh = true;
        }
    }

    /// Every pull also reads the byte under the stack, for nothing, so only pointers count.
    fn read_low(&mut self, address: u16, _now: u64, _floating: u8) -> u8 {
        if !self.is_in_firmware && address < STACK_PAGE {
            self.note_read(address);
        }
        self.memory[address]
    }

    fn read_data(&mut self, read: Read, floating: u8) -> u8 {
        let is_peek = read.is_indirect && read.address == self.memory.word(ram::CALL_ADDRESS);
        if !self.is_in_firmware || is_peek {
            self.note_read(read.address);
        }
        self.read(read.address, read.cycle, floating)
    }
}
