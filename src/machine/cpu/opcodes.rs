//! The opcodes that the machine looks for in memory: jumps, and the instructions that idle loops are made of.

pub const BRK: u8 = 0x00;
pub const JSR: u8 = 0x20;
pub const JMP: u8 = 0x4C;
pub const BNE: u8 = 0xD0;
pub const BEQ: u8 = 0xF0;
pub const RTS: u8 = 0x60;
pub const DEX: u8 = 0xCA;
pub const DEY: u8 = 0x88;
pub const INX: u8 = 0xE8;
pub const INY: u8 = 0xC8;
pub const LDA_ABSOLUTE: u8 = 0xAD;
pub const LDX_ABSOLUTE: u8 = 0xAE;
pub const LDY_ABSOLUTE: u8 = 0xAC;
pub const CMP_ABSOLUTE: u8 = 0xCD;
pub const CPX_ABSOLUTE: u8 = 0xEC;
pub const CPY_ABSOLUTE: u8 = 0xCC;
pub const BIT_ABSOLUTE: u8 = 0x2C;
pub const CMP_IMMEDIATE: u8 = 0xC9;
pub const AND_IMMEDIATE: u8 = 0x29;
