//! Where BASIC and the KERNAL keep the state that the host looks at.

pub const USR_JUMP: u16 = 0x00;
/// Not zero for a string.
pub const VALUE_TYPE: u16 = 0x0D;
/// The file that PRINT or INPUT is using, or 0.
pub const CHANNEL: u16 = 0x13;
/// The address that SYS calls.
pub const CALL_ADDRESS: u16 = 0x14;
/// Points at the first free descriptor in `TEMPORARIES`, which has room for three.
pub const NEXT_TEMPORARY: u16 = 0x16;
pub const TEMPORARIES: u16 = 0x19;
pub const PROGRAM_START: u16 = 0x2B;
pub const VARIABLES_START: u16 = 0x2D;
pub const ARRAYS_START: u16 = 0x2F;
pub const ARRAYS_END: u16 = 0x31;
pub const STRINGS_START: u16 = 0x33;
pub const BASIC_TOP: u16 = 0x37;
/// Its high byte is 255 in direct mode.
pub const CURRENT_LINE: u16 = 0x39;
pub const DIRECT_MODE: u8 = 0xFF;
/// The byte before the current statement, for CONT and REDO FROM START.
pub const RESUME_TEXT: u16 = 0x3D;
pub const DATA_LINE: u16 = 0x3F;
pub const DATA_POINTER: u16 = 0x41;
pub const FAC_EXPONENT: u16 = 0x61;
/// The last byte of the accumulator, where an argument from 0 to 255 is left.
pub const BYTE_ARGUMENT: u16 = 0x65;
/// Eight more bits of the accumulator's fraction.
pub const FAC_EXTRA: u16 = 0x70;
pub const CHRGET: u16 = 0x73;
pub const TEXT_POINTER: u16 = 0x7A;
pub const RND_SEED: u16 = 0x8B;
pub const IO_STATUS: u16 = 0x90;
pub const STOP_KEY_ROW: u16 = 0x91;
pub const VERIFYING: u16 = 0x93;
pub const OPEN_FILE_COUNT: u16 = 0x98;
pub const INPUT_DEVICE: u16 = 0x99;
pub const OUTPUT_DEVICE: u16 = 0x9A;
pub const MESSAGE_MODE: u16 = 0x9D;
/// Three bytes, the highest first.
pub const JIFFY_CLOCK: u16 = 0xA0;
/// The place in the cassette buffer of the last byte that was read.
pub const TAPE_INDEX: u16 = 0xA6;
pub const TRANSFER_POINTER: u16 = 0xAC;
/// The address after the last byte that LOAD stored, or that SAVE is to write.
pub const LOAD_END: u16 = 0xAE;
/// Points at the cassette buffer.
pub const TAPE_BUFFER: u16 = 0xB2;
pub const FILE_NAME_LENGTH: u16 = 0xB7;
pub const CURRENT_FILE: u16 = 0xB8;
pub const SECONDARY_ADDRESS: u16 = 0xB9;
/// While this is the current device, ST is another byte, which reading clears.
pub const RS232_DEVICE: u8 = 2;
pub const CURRENT_DEVICE: u16 = 0xBA;
pub const FILE_NAME: u16 = 0xBB;
pub const MOTOR_LOCK: u16 = 0xC0;
pub const SAVE_START: u16 = 0xC1;
pub const LOAD_TARGET: u16 = 0xC3;
pub const LAST_KEY: u16 = 0xC5;
pub const KEY_COUNT: u16 = 0xC6;
pub const REVERSE_MODE: u16 = 0xC7;
pub const INPUT_LINE_END: u16 = 0xC8;
pub const INPUT_START_ROW: u16 = 0xC9;
pub const INPUT_START_COLUMN: u16 = 0xCA;
pub const CURRENT_KEY: u16 = 0xCB;
pub const CURSOR_HIDDEN: u16 = 0xCC;
pub const BLINK_COUNTDOWN: u16 = 0xCD;
pub const CURSOR_LIT: u16 = 0xCF;
pub const READING_LINE: u16 = 0xD0;
pub const LINE_POINTER: u16 = 0xD1;
/// Counts from the start of the logical line.
pub const CURSOR_COLUMN: u16 = 0xD3;
pub const QUOTE_MODE: u16 = 0xD4;
pub const LINE_LAST_COLUMN: u16 = 0xD5;
pub const CURSOR_ROW: u16 = 0xD6;
pub const LAST_PRINTED: u16 = 0xD7;
pub const INSERT_COUNT: u16 = 0xD8;
/// Each row's screen page, with [`LINE_START`] set where a logical line starts.
pub const LINE_LINKS: u16 = 0xD9;
pub const LINE_START: u8 = 0x80;
/// The size of the screen that the editor works on.
pub const COLUMNS: u8 = 22;
pub const ROWS: u8 = 23;
pub const OPENED_ROW: u16 = 0xF2;
pub const COLOUR_POINTER: u16 = 0xF3;
pub const INPUT_BUFFER: u16 = 0x0200;
pub const FILE_NUMBERS: u16 = 0x0259;
pub const FILE_DEVICES: u16 = 0x0263;
pub const FILE_SECONDARY_ADDRESSES: u16 = 0x026D;
pub const KEY_BUFFER: u16 = 0x0277;
pub const KEY_BUFFER_BYTES: u8 = 10;
pub const TEXT_COLOUR: u16 = 0x0286;
pub const SCREEN_PAGE: u16 = 0x0288;
pub const REPEAT_MODE: u16 = 0x028A;
pub const SHIFT_KEYS: u16 = 0x028D;
pub const LAST_SHIFT_KEYS: u16 = 0x028E;
/// Non-zero if a growing line pushes the rows below it down.
pub const INSERT_ROWS: u16 = 0x0292;
pub const SAVED_IRQ_VECTOR: u16 = 0x029F;
pub const STATEMENT_VECTOR: u16 = 0x0308;
pub const OPERAND_VECTOR: u16 = 0x030A;
/// A, X, Y and the flags, before and after the routine of a SYS.
pub const SYS_REGISTERS: u16 = 0x030C;
pub const IRQ_VECTOR: u16 = 0x0314;
pub const NMI_VECTOR: u16 = 0x0318;
pub const CHKIN_VECTOR: u16 = 0x031E;
pub const CHKOUT_VECTOR: u16 = 0x0320;
pub const CLRCHN_VECTOR: u16 = 0x0322;
pub const CHRIN_VECTOR: u16 = 0x0324;
pub const CHROUT_VECTOR: u16 = 0x0326;
pub const STOP_VECTOR: u16 = 0x0328;
pub const GETIN_VECTOR: u16 = 0x032A;
pub const CLALL_VECTOR: u16 = 0x032C;
/// The end of the four pages that the firmware works in.
pub const SYSTEM_END: u16 = 0x0400;
/// The end of the largest memory that BASIC can have.
pub const RAM_LIMIT: u16 = 0x8000;
