//! Random operands that favour the corners: extreme and nearly equal exponents, runs of zeros and ones, odd text.

use fastrand::Rng;
use vicrun::basic::float::{Accumulator, Float};

use crate::engine::integer;

fn exponent(rng: &mut Rng) -> u8 {
    match rng.u8(..8) {
        0 => rng.u8(..4),
        1 => rng.u8(252..),
        2 => rng.u8(..),
        3 => [0x40, 0xC0, 0x90, 0xA0][rng.usize(..4)] + rng.u8(..5) - 2,
        _ => rng.u8(0x7C..0x8A),
    }
}

fn fraction(rng: &mut Rng) -> u64 {
    let plain = rng.u8(..3) == 0;
    (0..5).fold(0, |fraction, _| {
        let byte = match rng.u8(..8) {
            _ if plain => rng.u8(..),
            0..3 => 0,
            3..6 => 0xFF,
            6 => 0x7F + rng.u8(..3),
            _ => rng.u8(..),
        };
        fraction << 8 | u64::from(byte)
    })
}

pub fn accumulator(rng: &mut Rng) -> Accumulator {
    match rng.u8(..16) {
        0 | 1 => integer(rng.i8(..)),
        2 => integer(rng.i32(..) >> rng.u8(..32)),
        // Either side of a power of ten, where printing changes its course.
        3 => nudged((0..rng.u8(..30)).fold(integer(1), |power, _| power.times_ten().expect("below 1E38")), rng),
        _ => Accumulator::new(rng.bool(), exponent(rng), fraction(rng)),
    }
}

fn nudged(value: Accumulator, rng: &mut Rng) -> Accumulator {
    let bits = rng.u8(..12);
    let magnitude = u64::from(value.exponent()) << 39 | value.fraction() & ((1 << 39) - 1);
    let magnitude = magnitude.saturating_add_signed(rng.i64(-1 << bits..1 << bits));
    Accumulator::new(rng.bool(), (magnitude >> 39) as u8, magnitude)
}

pub fn pair(rng: &mut Rng) -> (Float, Accumulator) {
    let left = accumulator(rng);
    let right = match rng.u8(..8) {
        0 => nudged(left, rng),
        1 => Accumulator::new(rng.bool(), left.exponent().wrapping_add_signed(rng.i8(-42..43)), fraction(rng)),
        _ => accumulator(rng),
    };
    (Float::truncated(left), right)
}

pub fn text(rng: &mut Rng) -> Vec<u8> {
    let longest_run = if rng.u8(..20) == 0 { 140 } else { 12 };
    let parts: [(&[u8], usize); 8] = [
        (b"-+ ", 1),
        (b"0001234567899 ", 12),
        (b".", 1),
        (b"0", longest_run),
        (b"0123456789 ", 12),
        (b"E", 1),
        (b"--+\xAA\xAB ", 1),
        (b"001122333456789", 3),
    ];
    let mut text = Vec::new();
    for (bytes, most) in parts {
        text.extend((0..rng.usize(..=most)).map(|_| bytes[rng.usize(..bytes.len())]));
    }
    text.insert(rng.usize(..=text.len()), b"        .E-:/,X\xAB"[rng.usize(..16)]);
    text
}
