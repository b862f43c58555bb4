//! The 256 opcodes.

use super::addressing::Mode::{self, *};
use super::{Bus, Cpu, Step};

/// A macro, so that for a constant opcode the compiler need only look at one case.
macro_rules! execute {
    ($step:ident, $opcode:expr) => {{
        let Cpu { a, x, y, s, .. } = *$step.cpu;
        match $opcode {
            0x00 => $step.brk(),
            0x01 => $step.apply(IndirectX, Cpu::ora),
            0x02 | 0x12 | 0x22 | 0x32 | 0x42 | 0x52 | 0x62 | 0x72 | 0x92 | 0xB2 | 0xD2 | 0xF2 => $step.jam(),
            0x03 => $step.modify_and_apply(IndirectX, Cpu::asl, Cpu::ora),
            0x04 | 0x44 | 0x64 => $step.apply(ZeroPage, Cpu::nop),
            0x05 => $step.apply(ZeroPage, Cpu::ora),
            0x06 => _ = $step.modify(ZeroPage, Cpu::asl),
            0x07 => $step.modify_and_apply(ZeroPage, Cpu::asl, Cpu::ora),
            0x08 => $step.idle_and_push($step.cpu.status.to_byte()),
            0x09 => $step.immediate(Cpu::ora),
            0x0A => $step.modify_a(Cpu::asl),
            0x0B | 0x2B => $step.immediate(Cpu::anc),
            0x0C => $step.apply(Absolute, Cpu::nop),
            0x0D => $step.apply(Absolute, Cpu::ora),
            0x0E => _ = $step.modify(Absolute, Cpu::asl),
            0x0F => $step.modify_and_apply(Absolute, Cpu::asl, Cpu::ora),
            0x10 => $step.branch(!$step.cpu.status.negative()),
            0x11 => $step.apply(IndirectY, Cpu::ora),
            0x13 => $step.modify_and_apply(IndirectY, Cpu::asl, Cpu::ora),
            0x14 | 0x34 | 0x54 | 0x74 | 0xD4 | 0xF4 => $step.apply(ZeroPageX, Cpu::nop),
            0x15 => $step.apply(ZeroPageX, Cpu::ora),
            0x16 => _ = $step.modify(ZeroPageX, Cpu::asl),
            0x17 => $step.modify_and_apply(ZeroPageX, Cpu::asl, Cpu::ora),
            0x18 => $step.implied().status.carry = false,
            0x19 => $step.apply(AbsoluteY, Cpu::ora),
            0x1A | 0x3A | 0x5A | 0x7A | 0xDA | 0xEA | 0xFA => _ = $step.idle(),
            0x1B => $step.modify_and_apply(AbsoluteY, Cpu::asl, Cpu::ora),
            0x1C | 0x3C | 0x5C | 0x7C | 0xDC | 0xFC => $step.apply(AbsoluteX, Cpu::nop),
            0x1D => $step.apply(AbsoluteX, Cpu::ora),
            0x1E => _ = $step.modify(AbsoluteX, Cpu::asl),
            0x1F => $step.modify_and_apply(AbsoluteX, Cpu::asl, Cpu::ora),
            0x20 => $step.jsr(),
            0x21 => $step.apply(IndirectX, Cpu::and),
            0x23 => $step.modify_and_apply(IndirectX, Cpu::rol, Cpu::and),
            0x24 => $step.apply(ZeroPage, Cpu::bit),
            0x25 => $step.apply(ZeroPage, Cpu::and),
            0x26 => _ = $step.modify(ZeroPage, Cpu::rol),
            0x27 => $step.modify_and_apply(ZeroPage, Cpu::rol, Cpu::and),
            0x28 => $step.plp(),
            0x29 => $step.immediate(Cpu::and),
            0x2A => $step.modify_a(Cpu::rol),
            0x2C => $step.apply(Absolute, Cpu::bit),
            0x2D => $step.apply(Absolute, Cpu::and),
            0x2E => _ = $step.modify(Absolute, Cpu::rol),
            0x2F => $step.modify_and_apply(Absolute, Cpu::rol, Cpu::and),
            0x30 => $step.branch($step.cpu.status.negative()),
            0x31 => $step.apply(IndirectY, Cpu::and),
            0x33 => $step.modify_and_apply(IndirectY, Cpu::rol, Cpu::and),
            0x35 => $step.apply(ZeroPageX, Cpu::and),
            0x36 => _ = $step.modify(ZeroPageX, Cpu::rol),
            0x37 => $step.modify_and_apply(ZeroPageX, Cpu::rol, Cpu::and),
            0x38 => $step.implied().status.carry = true,
            0x39 => $step.apply(AbsoluteY, Cpu::and),
            0x3B => $step.modify_and_apply(AbsoluteY, Cpu::rol, Cpu::and),
            0x3D => $step.apply(AbsoluteX, Cpu::and),
            0x3E => _ = $step.modify(AbsoluteX, Cpu::rol),
            0x3F => $step.modify_and_apply(AbsoluteX, Cpu::rol, Cpu::and),
            0x40 => $step.rti(),
            0x41 => $step.apply(IndirectX, Cpu::eor),
            0x43 => $step.modify_and_apply(IndirectX, Cpu::lsr, Cpu::eor),
            0x45 => $step.apply(ZeroPage, Cpu::eor),
            0x46 => _ = $step.modify(ZeroPage, Cpu::lsr),
            0x47 => $step.modify_and_apply(ZeroPage, Cpu::lsr, Cpu::eor),
            0x48 => $step.idle_and_push(a),
            0x49 => $step.immediate(Cpu::eor),
            0x4A => $step.modify_a(Cpu::lsr),
            0x4B => $step.immediate(Cpu::alr),
            0x4C => $step.jmp(),
            0x4D => $step.apply(Absolute, Cpu::eor),
            0x4E => _ = $step.modify(Absolute, Cpu::lsr),
            0x4F => $step.modify_and_apply(Absolute, Cpu::lsr, Cpu::eor),
            0x50 => $step.branch(!$step.cpu.status.overflow),
            0x51 => $step.apply(IndirectY, Cpu::eor),
            0x53 => $step.modify_and_apply(IndirectY, Cpu::lsr, Cpu::eor),
            0x55 => $step.apply(ZeroPageX, Cpu::eor),
            0x56 => _ = $step.modify(ZeroPageX, Cpu::lsr),
            0x57 => $step.modify_and_apply(ZeroPageX, Cpu::lsr, Cpu::eor),
            0x58 => $step.cli_or_sei(false),
            0x59 => $step.apply(AbsoluteY, Cpu::eor),
            0x5B => $step.modify_and_apply(AbsoluteY, Cpu::lsr, Cpu::eor),
            0x5D => $step.apply(AbsoluteX, Cpu::eor),
            0x5E => _ = $step.modify(AbsoluteX, Cpu::lsr),
            0x5F => $step.modify_and_apply(AbsoluteX, Cpu::lsr, Cpu::eor),
            0x60 => $step.rts(),
            0x61 => $step.apply(IndirectX, Cpu::adc),
            0x63 => $step.modify_and_apply(IndirectX, Cpu::ror, Cpu::adc),
            0x65 => $step.apply(ZeroPage, Cpu::adc),
            0x66 => _ = $step.modify(ZeroPage, Cpu::ror),
            0x67 => $step.modify_and_apply(ZeroPage, Cpu::ror, Cpu::adc),
            0x68 => $step.pla(),
            0x69 => $step.immediate(Cpu::adc),
            0x6A => $step.modify_a(Cpu::ror),
            0x6B => $step.immediate(Cpu::arr),
            0x6C => $step.jmp_indirect(),
            0x6D => $step.apply(Absolute, Cpu::adc),
            0x6E => _ = $step.modify(Absolute, Cpu::ror),
            0x6F => $step.modify_and_apply(Absolute, Cpu::ror, Cpu::adc),
            0x70 => $step.branch($step.cpu.status.overflow),
            0x71 => $step.apply(IndirectY, Cpu::adc),
            0x73 => $step.modify_and_apply(IndirectY, Cpu::ror, Cpu::adc),
            0x75 => $step.apply(ZeroPageX, Cpu::adc),
            0x76 => _ = $step.modify(ZeroPageX, Cpu::ror),
            0x77 => $step.modify_and_apply(ZeroPageX, Cpu::ror, Cpu::adc),
            0x78 => $step.cli_or_sei(true),
            0x79 => $step.apply(AbsoluteY, Cpu::adc),
            0x7B => $step.modify_and_apply(AbsoluteY, Cpu::ror, Cpu::adc),
            0x7D => $step.apply(AbsoluteX, Cpu::adc),
            0x7E => _ = $step.modify(AbsoluteX, Cpu::ror),
            0x7F => $step.modify_and_apply(AbsoluteX, Cpu::ror, Cpu::adc),
            0x80 | 0x82 | 0x89 | 0xC2 | 0xE2 => $step.immediate(Cpu::nop),
            0x81 => $step.store(IndirectX, a),
            0x83 => $step.store(IndirectX, a & x),
            0x84 => $step.store(ZeroPage, y),
            0x85 => $step.store(ZeroPage, a),
            0x86 => $step.store(ZeroPage, x),
            0x87 => $step.store(ZeroPage, a & x),
            0x88 => $step.implied().ldy(y.wrapping_sub(1)),
            0x8A => $step.implied().lda(x),
            0x8B => $step.immediate(Cpu::ane),
            0x8C => $step.store(Absolute, y),
            0x8D => $step.store(Absolute, a),
            0x8E => $step.store(Absolute, x),
            0x8F => $step.store(Absolute, a & x),
            0x90 => $step.branch(!$step.cpu.status.carry),
            0x91 => $step.store(IndirectY, a),
            0x93 => $step.store_masked_by_page(IndirectY, a & x),
            0x94 => $step.store(ZeroPageX, y),
            0x95 => $step.store(ZeroPageX, a),
            0x96 => $step.store(ZeroPageY, x),
            0x97 => $step.store(ZeroPageY, a & x),
            0x98 => $step.implied().lda(y),
            0x99 => $step.store(AbsoluteY, a),
            0x9A => $step.implied().s = x,
            0x9B => $step.tas(),
            0x9C => $step.store_masked_by_page(AbsoluteX, y),
            0x9D => $step.store(AbsoluteX, a),
            0x9E => $step.store_masked_by_page(AbsoluteY, x),
            0x9F => $step.store_masked_by_page(AbsoluteY, a & x),
            0xA0 => $step.immediate(Cpu::ldy),
            0xA1 => $step.apply(IndirectX, Cpu::lda),
            0xA2 => $step.immediate(Cpu::ldx),
            0xA3 => $step.apply(IndirectX, Cpu::lax),
            0xA4 => $step.apply(ZeroPage, Cpu::ldy),
            0xA5 => $step.apply(ZeroPage, Cpu::lda),
            0xA6 => $step.apply(ZeroPage, Cpu::ldx),
            0xA7 => $step.apply(ZeroPage, Cpu::lax),
            0xA8 => $step.implied().ldy(a),
            0xA9 => $step.immediate(Cpu::lda),
            0xAA => $step.implied().ldx(a),
            0xAB => $step.immediate(Cpu::lxa),
            0xAC => $step.apply(Absolute, Cpu::ldy),
            0xAD => $step.apply(Absolute, Cpu::lda),
            0xAE => $step.apply(Absolute, Cpu::ldx),
            0xAF => $step.apply(Absolute, Cpu::lax),
            0xB0 => $step.branch($step.cpu.status.carry),
            0xB1 => $step.apply(IndirectY, Cpu::lda),
            0xB3 => $step.apply(IndirectY, Cpu::lax),
            0xB4 => $step.apply(ZeroPageX, Cpu::ldy),
            0xB5 => $step.apply(ZeroPageX, Cpu::lda),
            0xB6 => $step.apply(ZeroPageY, Cpu::ldx),
            0xB7 => $step.apply(ZeroPageY, Cpu::lax),
            0xB8 => $step.implied().status.overflow = false,
            0xB9 => $step.apply(AbsoluteY, Cpu::lda),
            0xBA => $step.implied().ldx(s),
            0xBB => $step.apply(AbsoluteY, Cpu::las),
            0xBC => $step.apply(AbsoluteX, Cpu::ldy),
            0xBD => $step.apply(AbsoluteX, Cpu::lda),
            0xBE => $step.apply(AbsoluteY, Cpu::ldx),
            0xBF => $step.apply(AbsoluteY, Cpu::lax),
            0xC0 => $step.immediate(Cpu::cpy),
            0xC1 => $step.apply(IndirectX, Cpu::cmp),
            0xC3 => $step.modify_and_apply(IndirectX, Cpu::dec, Cpu::cmp),
            0xC4 => $step.apply(ZeroPage, Cpu::cpy),
            0xC5 => $step.apply(ZeroPage, Cpu::cmp),
            0xC6 => _ = $step.modify(ZeroPage, Cpu::dec),
            0xC7 => $step.modify_and_apply(ZeroPage, Cpu::dec, Cpu::cmp),
            0xC8 => $step.implied().ldy(y.wrapping_add(1)),
            0xC9 => $step.immediate(Cpu::cmp),
            0xCA => $step.implied().ldx(x.wrapping_sub(1)),
            0xCB => $step.immediate(Cpu::sbx),
            0xCC => $step.apply(Absolute, Cpu::cpy),
            0xCD => $step.apply(Absolute, Cpu::cmp),
            0xCE => _ = $step.modify(Absolute, Cpu::dec),
            0xCF => $step.modify_and_apply(Absolute, Cpu::dec, Cpu::cmp),
            0xD0 => $step.branch(!$step.cpu.status.zero()),
            0xD1 => $step.apply(IndirectY, Cpu::cmp),
            0xD3 => $step.modify_and_apply(IndirectY, Cpu::dec, Cpu::cmp),
            0xD5 => $step.apply(ZeroPageX, Cpu::cmp),
            0xD6 => _ = $step.modify(ZeroPageX, Cpu::dec),
            0xD7 => $step.modify_and_apply(ZeroPageX, Cpu::dec, Cpu::cmp),
            0xD8 => $step.implied().status.decimal = false,
            0xD9 => $step.apply(AbsoluteY, Cpu::cmp),
            0xDB => $step.modify_and_apply(AbsoluteY, Cpu::dec, Cpu::cmp),
            0xDD => $step.apply(AbsoluteX, Cpu::cmp),
            0xDE => _ = $step.modify(AbsoluteX, Cpu::dec),
            0xDF => $step.modify_and_apply(AbsoluteX, Cpu::dec, Cpu::cmp),
            0xE0 => $step.immediate(Cpu::cpx),
            0xE1 => $step.apply(IndirectX, Cpu::sbc),
            0xE3 => $step.modify_and_apply(IndirectX, Cpu::inc, Cpu::sbc),
            0xE4 => $step.apply(ZeroPage, Cpu::cpx),
            0xE5 => $step.apply(ZeroPage, Cpu::sbc),
            0xE6 => _ = $step.modify(ZeroPage, Cpu::inc),
            0xE7 => $step.modify_and_apply(ZeroPage, Cpu::inc, Cpu::sbc),
            0xE8 => $step.implied().ldx(x.wrapping_add(1)),
            0xE9 | 0xEB => $step.immediate(Cpu::sbc),
            0xEC => $step.apply(Absolute, Cpu::cpx),
            0xED => $step.apply(Absolute, Cpu::sbc),
            0xEE => _ = $step.modify(Absolute, Cpu::inc),
            0xEF => $step.modify_and_apply(Absolute, Cpu::inc, Cpu::sbc),
            0xF0 => $step.branch($step.cpu.status.zero()),
            0xF1 => $step.apply(IndirectY, Cpu::sbc),
            0xF3 => $step.modify_and_apply(IndirectY, Cpu::inc, Cpu::sbc),
            0xF5 => $step.apply(ZeroPageX, Cpu::sbc),
            0xF6 => _ = $step.modify(ZeroPageX, Cpu::inc),
            0xF7 => $step.modify_and_apply(ZeroPageX, Cpu::inc, Cpu::sbc),
            0xF8 => $step.implied().status.decimal = true,
            0xF9 => $step.apply(AbsoluteY, Cpu::sbc),
            0xFB => $step.modify_and_apply(AbsoluteY, Cpu::inc, Cpu::sbc),
            0xFD => $step.apply(AbsoluteX, Cpu::sbc),
            0xFE => _ = $step.modify(AbsoluteX, Cpu::inc),
            0xFF => $step.modify_and_apply(AbsoluteX, Cpu::inc, Cpu::sbc),
        }
    }};
}

impl<B: Bus> Step<'_, B> {
    #[inline(always)]
    pub(super) fn execute(&mut self, opcode: u8) {
        execute!(self, opcode);
    }

    #[inline(always)]
    pub(super) fn execute_known<const OPCODE: u8>(&mut self) {
        execute!(self, OPCODE);
    }

    #[inline(always)]
    fn implied(&mut self) -> &mut Cpu {
        self.idle();
        self.cpu
    }

    #[inline(always)]
    fn immediate(&mut self, operation: impl FnOnce(&mut Cpu, u8)) {
        let value = self.fetch();
        operation(self.cpu, value);
    }

    #[inline(always)]
    fn apply(&mut self, mode: Mode, operation: impl FnOnce(&mut Cpu, u8)) {
        let value = self.load(mode);
        operation(self.cpu, value);
    }

    #[inline(always)]
    fn modify_a(&mut self, operation: impl FnOnce(&mut Cpu, u8) -> u8) {
        let cpu = self.implied();
        cpu.a = operation(cpu, cpu.a);
    }

    /// SLO, RLA, SRE, RRA, DCP and ISC each do two documented operations in a row.
    #[inline(always)]
    fn modify_and_apply(
        &mut self,
        mode: Mode,
        modification: impl FnOnce(&mut Cpu, u8) -> u8,
        operation: impl FnOnce(&mut Cpu, u8),
    ) {
        let value = self.modify(mode, modification);
        operation(self.cpu, value);
    }

    #[inline(always)]
    fn pla(&mut self) {
        let value = self.first_pull();
        self.cpu.lda(value);
    }

    #[inline(always)]
    fn tas(&mut self) {
        self.cpu.s = self.cpu.a & self.cpu.x;
        self.store_masked_by_page(AbsoluteY, self.cpu.s);
    }
}
