//! Which instructions tend to follow each other. It only affects the speed.

use super::opcodes::*;

const ADC_IMMEDIATE: u8 = 0x69;
const ADC_ZERO_PAGE: u8 = 0x65;
const ASL_ZERO_PAGE: u8 = 0x06;
const BCC: u8 = 0x90;
const BCS: u8 = 0xB0;
const BIT_ZERO_PAGE: u8 = 0x24;
const BMI: u8 = 0x30;
const BPL: u8 = 0x10;
const CLC: u8 = 0x18;
const CMP_ZERO_PAGE: u8 = 0xC5;
const CPX_ZERO_PAGE: u8 = 0xE4;
const INC_ZERO_PAGE: u8 = 0xE6;
const LDA_IMMEDIATE: u8 = 0xA9;
const LDA_INDIRECT: u8 = 0xB1;
const LDA_ZERO_PAGE: u8 = 0xA5;
const LDX_IMMEDIATE: u8 = 0xA2;
const LDX_ZERO_PAGE: u8 = 0xA6;
const LDY_IMMEDIATE: u8 = 0xA0;
const LSR_ZERO_PAGE: u8 = 0x46;
const NOP: u8 = 0xEA;
const PHA: u8 = 0x48;
const PHP: u8 = 0x08;
const PLA: u8 = 0x68;
const PLP: u8 = 0x28;
const ROL_A: u8 = 0x2A;
const ROL_ZERO_PAGE: u8 = 0x26;
const ROR_A: u8 = 0x6A;
const ROR_ZERO_PAGE: u8 = 0x66;
const SBC_IMMEDIATE: u8 = 0xE9;
const SBC_ZERO_PAGE: u8 = 0xE5;
const SEC: u8 = 0x38;
const STA_INDIRECT: u8 = 0x91;
const STA_ZERO_PAGE: u8 = 0x85;
const STX_ZERO_PAGE: u8 = 0x86;
const STY_ZERO_PAGE: u8 = 0x84;

/// The opcodes that follow this one at least a fifth of the time, as counted while BASIC programs ran.
pub const fn likely_after(opcode: u8) -> [Option<u8>; 3] {
    let likely: &[u8] = match opcode {
        ADC_IMMEDIATE => &[BCC],
        ADC_ZERO_PAGE | BCC | LDA_IMMEDIATE | PLA | SBC_ZERO_PAGE => &[STA_ZERO_PAGE],
        ASL_ZERO_PAGE => &[ROL_ZERO_PAGE],
        BCS => &[RTS, CMP_IMMEDIATE],
        BIT_ZERO_PAGE => &[BPL, BMI],
        BMI | LDA_ABSOLUTE => &[CMP_IMMEDIATE],
        BPL | INY => &[LDA_INDIRECT],
        CLC => &[ADC_IMMEDIATE, LDA_ZERO_PAGE],
        CMP_IMMEDIATE => &[BCS, BEQ],
        CMP_ZERO_PAGE | DEX => &[BEQ, BNE],
        CPX_ZERO_PAGE | INC_ZERO_PAGE | INX => &[BNE],
        DEY => &[BNE, BPL],
        JSR => &[RTS],
        LDA_INDIRECT => &[STA_INDIRECT, STA_ZERO_PAGE, CMP_ZERO_PAGE],
        LDA_ZERO_PAGE => &[ADC_ZERO_PAGE],
        LDX_IMMEDIATE | LDX_ZERO_PAGE => &[STX_ZERO_PAGE],
        LDY_IMMEDIATE => &[LDA_INDIRECT, STY_ZERO_PAGE],
        LSR_ZERO_PAGE | ROR_ZERO_PAGE => &[ROR_ZERO_PAGE],
        NOP => &[NOP, BNE],
        PHA | STA_ZERO_PAGE => &[LDA_ZERO_PAGE],
        PHP => &[PLP],
        ROL_A => &[BPL, DEY],
        ROL_ZERO_PAGE => &[ROL_ZERO_PAGE, ROL_A],
        ROR_A => &[ROR_ZERO_PAGE, DEX],
        SBC_IMMEDIATE => &[SEC, RTS, CMP_IMMEDIATE],
        SEC => &[SBC_IMMEDIATE],
        STA_INDIRECT => &[DEY, LDA_INDIRECT],
        STX_ZERO_PAGE => &[LDX_ZERO_PAGE],
        STY_ZERO_PAGE => &[LDY_IMMEDIATE],
        _ => &[],
    };
    let (mut ranked, mut rank) = ([None; _], 0);
    while rank < likely.len() {
        ranked[rank] = Some(likely[rank]);
        rank += 1;
    }
    ranked
}
