//! The P register.

const CARRY: u8 = 0x01;
const ZERO: u8 = 0x02;
pub(super) const INTERRUPT_MASK: u8 = 0x04;
const DECIMAL: u8 = 0x08;
pub(super) const BREAK: u8 = 0x10;
const UNUSED: u8 = 0x20;
const OVERFLOW: u8 = 0x40;
const NEGATIVE: u8 = 0x80;

/// The flags, kept apart because most instructions set some and few read them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Status {
    pub carry: bool,
    pub overflow: bool,
    pub decimal: bool,
    pub interrupts_masked: bool,
    /// The last result. Bit 15 stands for N where that has to go with a zero low byte.
    pub(super) result: u16,
}

impl Status {
    #[inline(always)]
    pub fn zero(&self) -> bool {
        self.result as u8 == 0
    }

    #[inline(always)]
    pub fn negative(&self) -> bool {
        self.result & 0x8080 != 0
    }

    /// Sets N and Z as loading `value` does, and returns it.
    #[inline(always)]
    pub(crate) fn set_result(&mut self, value: u8) -> u8 {
        self.result = value.into();
        value
    }

    #[inline(always)]
    pub(super) fn set_negative_and_zero(&mut self, negative: bool, zero: bool) {
        self.result = u16::from(negative) << 15 | u16::from(!zero);
    }

    /// The byte that PHP pushes.
    #[inline(always)]
    pub fn to_byte(&self) -> u8 {
        let bit = |set: bool, mask: u8| if set { mask } else { 0 };
        bit(self.carry, CARRY)
            | bit(self.zero(), ZERO)
            | bit(self.interrupts_masked, INTERRUPT_MASK)
            | bit(self.decimal, DECIMAL)
            | BREAK
            | UNUSED
            | bit(self.overflow, OVERFLOW)
            | bit(self.negative(), NEGATIVE)
    }

    #[inline(always)]
    pub fn load(&mut self, byte: u8) {
        self.carry = byte & CARRY != 0;
        self.overflow = byte & OVERFLOW != 0;
        self.decimal = byte & DECIMAL != 0;
        self.interrupts_masked = byte & INTERRUPT_MASK != 0;
        self.set_negative_and_zero(byte & NEGATIVE != 0, byte & ZERO != 0);
    }
}
