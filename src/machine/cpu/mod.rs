//! The NMOS 6502. Every cycle is one access to a [`Bus`], dummy accesses included.

mod addressing;
mod alu;
mod control;
mod decode;
pub(super) mod opcodes;
mod pairs;
mod status;
pub(super) mod stored;

use opcodes::BEQ;
pub(crate) use opcodes::JSR;
pub(super) use pairs::likely_after;
pub use status::Status;

use super::trap::Read;

pub const STACK_PAGE: u16 = 0x0100;
pub const NMI_VECTOR: u16 = 0xFFFA;
pub(crate) const RESET_VECTOR: u16 = 0xFFFC;
pub const IRQ_VECTOR: u16 = 0xFFFE;

/// What the CPU is wired to. `now` numbers the cycle of the access, and `floating` is the byte left on the data lines.
///
/// Only `read` and `write` are needed. The other reads say more about the access, so that a bus can skip its checks.
pub trait Bus {
    fn read(&mut self, address: u16, now: u64, floating: u8) -> u8;

    fn write(&mut self, address: u16, value: u8, now: u64);

    /// Reads one of the three bytes from the start of the current instruction.
    fn read_code(&mut self, address: u16, now: u64, floating: u8) -> u8 {
        self.read(address, now, floating)
    }

    /// Reads the stack or a zero-page pointer.
    fn read_low(&mut self, address: u16, now: u64, floating: u8) -> u8 {
        self.read(address, now, floating)
    }

    /// Reads anything else, such as an operand.
    fn read_data(&mut self, read: Read, floating: u8) -> u8 {
        self.read(read.address, read.cycle, floating)
    }

    /// Makes a read whose result the CPU drops, in the cycle before a write.
    fn read_unused(&mut self, address: u16, now: u64) {
        self.read(address, now, 0);
    }

    /// Takes an NMI that was pending by cycle `now`.
    fn take_nmi(&mut self, _now: u64) -> bool {
        false
    }

    /// A JMP or JSR goes to `target`, which it read from `source`.
    fn note_jump(&mut self, _source: u16, _target: u16) {}

    /// An RTS or RTI goes to `target`.
    fn note_return(&mut self, _target: u16) {}

    /// A JSR is over. This and the next may move the CPU on past a wait.
    fn after_call(&mut self, _cpu: &mut Cpu) {}

    /// A branch within its page has gone back over one or two instructions.
    fn after_short_loop(&mut self, _cpu: &mut Cpu, _offset: i8) {}

    /// The interrupt mask has changed.
    fn note_mask_change(&mut self) {}

    /// The CPU has met an opcode that halts it. The program counter stays on that opcode.
    fn note_jam(&mut self) {}
}

/// The registers, and the count of cycles since power-on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cpu {
    pub pc: u16,
    pub a: u8,
    pub x: u8,
    pub y: u8,
    pub s: u8,
    pub status: Status,
    pub cycles: u64,
    /// End of the last three-cycle branch, which polls for interrupts a cycle early.
    short_branch_end: u64,
    /// End of the last CLI, SEI or PLP that changed the mask, which it does only after polling.
    mask_change_end: u64,
    /// End of the last interrupt sequence or jam, neither of which polls.
    unpolled_end: u64,
}

/// The parts of the CPU that nearly every instruction changes, as wide as host registers take them.
#[derive(Clone, Copy)]
pub(super) struct Pulse {
    pub pc: u32,
    pub cycles: u64,
    pub result: u32,
}

/// How the instruction that has just ended sampled the interrupt lines.
pub struct Poll {
    pub cycle: u64,
    pub irq_masked: bool,
}

impl Cpu {
    /// Reset goes through the seven cycles of an interrupt, with its three pushes turned into reads.
    pub(super) fn after_reset(pc: u16) -> Self {
        let mut cpu = Self { pc, cycles: 7, ..Self::default() };
        cpu.s = cpu.s.wrapping_sub(3);
        cpu.status.interrupts_masked = true;
        cpu
    }

    /// Runs one instruction.
    #[inline(always)]
    pub fn step(&mut self, bus: &mut impl Bus) {
        let mut step = Step::new(self, bus);
        let opcode = step.fetch();
        step.execute(opcode);
    }

    /// [`Self::step`] for a caller that knows the next opcode.
    #[inline(always)]
    pub(super) fn step_known<const OPCODE: u8>(&mut self, bus: &mut impl Bus) {
        let mut step = Step::new(self, bus);
        step.fetch();
        step.execute_known::<OPCODE>();
    }

    /// [`Self::step`] for a caller that knows the next opcode to be BEQ or BNE.
    #[inline(always)]
    pub(super) fn step_beq_or_bne(&mut self, bus: &mut impl Bus) {
        let mut step = Step::new(self, bus);
        let wants_zero = step.fetch() == BEQ;
        step.branch(step.cpu.status.zero() == wants_zero);
    }

    /// Runs the seven cycles that enter the IRQ handler, or the NMI handler if the bus has one pending.
    pub fn interrupt(&mut self, bus: &mut impl Bus) {
        Step::new(self, bus).interrupt();
    }

    #[inline(always)]
    pub(super) fn pulse(&self) -> Pulse {
        Pulse { pc: self.pc.into(), cycles: self.cycles, result: self.status.result.into() }
    }

    #[inline(always)]
    pub(super) fn set_pulse(&mut self, Pulse { pc, cycles, result }: Pulse) {
        (self.pc, self.cycles, self.status.result) = (pc as u16, cycles, result as u16);
    }

    /// All but the [`Pulse`]. Going field by field lets the compiler leave out those that have not changed.
    #[inline(always)]
    pub(super) fn take_rest_from(&mut self, other: &Self) {
        let Self { pc: _, cycles: _, a, x, y, s, status, short_branch_end, mask_change_end, unpolled_end } = *other;
        let Status { result: _, carry, overflow, decimal, interrupts_masked } = status;
        (self.a, self.x, self.y, self.s) = (a, x, y, s);
        (self.status.carry, self.status.overflow) = (carry, overflow);
        (self.status.decimal, self.status.interrupts_masked) = (decimal, interrupts_masked);
        (self.short_branch_end, self.mask_change_end, self.unpolled_end) =
            (short_branch_end, mask_change_end, unpolled_end);
    }

    pub(super) fn has_registers_of(&self, other: &Self) -> bool {
        let registers = |cpu: &Self| (cpu.a, cpu.x, cpu.y, cpu.s, cpu.status.to_byte());
        self.pc == other.pc && registers(self) == registers(other)
    }

    /// `None` when no interrupt can be taken before the next instruction.
    pub fn poll(&self) -> Option<Poll> {
        (self.unpolled_end != self.cycles).then(|| Poll {
            cycle: self.cycles.saturating_sub(2 + u64::from(self.short_branch_end == self.cycles)),
            irq_masked: self.status.interrupts_masked != (self.mask_change_end == self.cycles),
        })
    }
}

/// One instruction in progress.
struct Step<'a, B> {
    cpu: &'a mut Cpu,
    bus: &'a mut B,
    data_lines: u8,
}

impl<'a, B: Bus> Step<'a, B> {
    #[inline(always)]
    fn new(cpu: &'a mut Cpu, bus: &'a mut B) -> Self {
        // This matters only to code that runs where nothing is connected. It gets there by a jump, which leaves the
        // high byte of its target on the data lines.
        let data_lines = (cpu.pc >> 8) as u8;
        Self { cpu, bus, data_lines }
    }

    #[inline(always)]
    fn end_cycle(&mut self, data: u8) -> u8 {
        self.cpu.cycles = self.cpu.cycles.wrapping_add(1);
        self.data_lines = data;
        data
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.read_data(address, false)
    }

    #[inline(always)]
    fn read_data(&mut self, address: u16, is_indirect: bool) -> u8 {
        let read = Read { address, cycle: self.cpu.cycles, pc: self.cpu.pc, is_indirect };
        let data = self.bus.read_data(read, self.data_lines);
        self.end_cycle(data)
    }

    #[inline(always)]
    fn read_low(&mut self, address: u16) -> u8 {
        let data = self.bus.read_low(address, self.cpu.cycles, self.data_lines);
        self.end_cycle(data)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.bus.write(address, value, self.cpu.cycles);
        self.end_cycle(value);
    }

    /// Reads the next byte of code without passing it.
    #[inline(always)]
    fn idle(&mut self) -> u8 {
        let data = self.bus.read_code(self.cpu.pc, self.cpu.cycles, self.data_lines);
        self.end_cycle(data)
    }

    #[inline(always)]
    fn fetch(&mut self) -> u8 {
        let data = self.idle();
        self.cpu.pc = self.cpu.pc.wrapping_add(1);
        data
    }

    #[inline(always)]
    fn push(&mut self, value: u8) {
        self.write(STACK_PAGE | u16::from(self.cpu.s), value);
        self.cpu.s = self.cpu.s.wrapping_sub(1);
    }

    #[inline(always)]
    fn read_stack(&mut self) -> u8 {
        self.read_low(STACK_PAGE | u16::from(self.cpu.s))
    }

    #[inline(always)]
    fn pull(&mut self) -> u8 {
        self.cpu.s = self.cpu.s.wrapping_add(1);
        self.read_stack()
    }
}
