//! Numbers at a known address.

use crate::basic::float::Float;
use crate::firmware::ram;
use crate::machine::Memory;

#[inline]
pub fn bytes_at<const COUNT: usize>(memory: &Memory, address: u16) -> [u8; COUNT] {
    std::array::from_fn(|offset| memory[address.wrapping_add(offset as u16)])
}

#[inline]
pub fn read_float(memory: &Memory, address: u16) -> Float {
    Float::from_bytes(bytes_at(memory, address))
}

/// TI.
#[inline]
pub fn read_clock(memory: &Memory) -> u32 {
    let [high, middle, low] = bytes_at(memory, ram::JIFFY_CLOCK);
    u32::from_be_bytes([0, high, middle, low])
}

/// What each digit of TI$ is worth.
pub const DIGIT_JIFFIES: [u32; 6] = [2_160_000, 216_000, 36_000, 3600, 600, 60];

/// TI$.
pub fn clock_digits(mut jiffies: u32) -> [u8; 6] {
    DIGIT_JIFFIES.map(|worth| {
        let digit = jiffies / worth;
        jiffies %= worth;
        b'0' + digit as u8
    })
}
