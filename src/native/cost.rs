//! What the interpreter would have spent, in cycles. The figures are fitted to the emulated engine, and include the
//! share of the jiffy interrupt.

use crate::basic::float::{Accumulator, NumberText};
use crate::basic::syntax::{Action, Number, Part, Span, Step, Tree, Walk};
use crate::basic::token;

// Reading the text.
pub const STATEMENT: u32 = 90;
pub const LINE: u32 = 93;
const READ_BYTE: u32 = 25;
pub const SKIP_BYTE: u32 = 27;
const LITERAL: u32 = 710;
const LATER_DIGIT: u32 = 1060;
const DECIMAL_PLACE: u32 = 2500;
const DECIMAL_POWER: u32 = 300;

// Variables.
pub const SCALAR: u32 = 280;
pub const PASS_VARIABLE: u32 = 35;
pub const INTEGER_VARIABLE: u32 = 190;
pub const ELEMENT: u32 = 1190;
pub const SUBSCRIPT: u32 = 890;
pub const LATER_SUBSCRIPT: u32 = 470;
pub const ASSIGN: u32 = 410;
pub const NEW_SCALAR: u32 = 250;
/// Of the arrays, which make way for a new scalar.
pub const MOVE_BYTE: u32 = 17;
pub const NEW_ARRAY: u32 = 700;
pub const CLEAR_BYTE: u32 = 12;
pub const CLEAR: u32 = 180;

// Arithmetic.
pub const GROUP: u32 = 300;
pub const NEGATE: u32 = 410;
pub const ADD: u32 = 630;
/// A product or quotient that is zero.
pub const VANISH: u32 = 520;
/// By a factor of at most 16 bits.
pub const MULTIPLY_SHORT: u32 = 1580;
pub const MULTIPLY: u32 = 2670;
pub const DIVIDE: u32 = 2960;
const POWER: u32 = 48_700;
const POWER_OF_TWO: u32 = 29_300;
const POWER_OF_ONE: u32 = 22_500;
const SERIES_OF_ZERO: u32 = 3700;
pub const LOGIC: u32 = 1610;
pub const COMPARE: u32 = 820;
pub const SIMPLE_FUNCTION: u32 = 470;
pub const INT: u32 = 810;
pub const RND: u32 = 3160;
pub const RESEED: u32 = 400;
pub const LOG: u32 = 20_500;
pub const EXP: u32 = 25_600;
pub const SIN: u32 = 24_900;
pub const TAN: u32 = 47_900;
pub const ATN: u32 = 38_300;
pub const CALL: u32 = 1040;
pub const PEEK: u32 = 890;
pub const POKE: u32 = 1650;

// Control.
pub const IF: u32 = 440;
pub const GOTO: u32 = 350;
const PASS_LINE: u32 = 59;
pub const GOSUB: u32 = 89;
pub const SYS: u32 = 800;
pub const ENTER_ROUTINE: u32 = 10;
pub const PASS_REGISTERS: u32 = 66;
pub const RETURN: u32 = 150;
pub const ON: u32 = 590;
pub const FOR: u32 = 750;
pub const NEXT: u32 = 850;

// Strings.
pub const TEXT_LITERAL: u32 = 150;
pub const NEW_TEXT: u32 = 360;
pub const COPY_BYTE: u32 = 28;
pub const TEXT_ARGUMENT: u32 = 1200;
pub const MEASURE: u32 = 710;
pub const COMPARE_TEXT: u32 = 1100;
pub const COMPARE_BYTE: u32 = 19;
pub const ASSIGN_TEXT: u32 = 310;
pub const COLLECT_DESCRIPTOR: u32 = 81;
const FORMAT: u32 = 5490;
const FORMAT_FRACTION: u32 = 640;
const FORMAT_SCALING: u32 = 280;
const TIMES_TEN: u32 = 700;
pub const CLOCK_TEXT: u32 = 3190;
pub const SET_CLOCK: u32 = 5000;
pub const READ: u32 = 140;
pub const GET: u32 = 210;
pub const GET_DIGIT: u32 = 700;

// The screen.
pub const PRINT_ITEM: u32 = 390;
pub const PRINT_CHARACTER: u32 = 340;
pub const MOVE_ROW: u32 = 760;
pub const CLEAR_ROW: u32 = 570;
pub const INPUT: u32 = 1500;
pub const TYPED_KEY: u32 = 500;

// Files.
pub const SELECT_FILE: u32 = 700;
pub const FILE_BYTE: u32 = 100;

/// Between lines, by their indices. The search starts from the first line unless it goes forwards.
pub fn jump(from: usize, to: usize) -> u32 {
    GOTO + PASS_LINE * if to > from { to - from - 1 } else { to } as u32
}

pub fn read_step(program: &Tree, step: &Step) -> u32 {
    match step.action {
        Action::Nothing | Action::Data(_) => SKIP_BYTE * (step.end - step.pointer) as u32,
        _ => read_code(program, step.span(), &step.action),
    }
}

/// The interpreter converts each literal whenever it meets it.
pub fn read_code(program: &Tree, span: Span, code: &impl Walk) -> u32 {
    let mut cycles = read_text(program.text(span));
    code.walk(&mut |part| match part {
        Part::Number(node) if matches!(**node, Number::Constant(_)) => {
            cycles += parse_number(program.text(node.span.clone()));
        }
        _ => {}
    });
    cycles
}

pub fn read_text(text: &[u8]) -> u32 {
    READ_BYTE * text.len() as u32
}

pub fn parse_number(text: &[u8]) -> u32 {
    let (mut cycles, mut per_place) = (0, 0);
    for (index, &byte) in text.iter().enumerate() {
        match byte {
            b'0'..=b'9' => cycles += LATER_DIGIT + per_place,
            b'.' => per_place = DECIMAL_PLACE,
            b'E' => return cycles.saturating_sub(LATER_DIGIT - LITERAL) + parse_exponent(&text[index..]),
            _ => {}
        }
    }
    cycles.saturating_sub(LATER_DIGIT - LITERAL)
}

/// The interpreter multiplies or divides by ten that many times.
fn parse_exponent(text: &[u8]) -> u32 {
    let digits = text.iter().filter(|byte| byte.is_ascii_digit());
    let power = digits.fold(0, |power, digit| (10 * power + u32::from(digit - b'0')).min(100));
    let is_negative = text.iter().any(|byte| [b'-', token::MINUS].contains(byte));
    power * if is_negative { DECIMAL_PLACE } else { DECIMAL_POWER }
}

/// Powers go through LOG and EXP, whose series are quicker when their argument is zero.
pub fn power(base: Accumulator, exponent: Accumulator) -> u32 {
    match exponent.exact_integer() {
        Some(0) => SERIES_OF_ZERO,
        Some(_) if base.fraction().is_power_of_two() => root(base).min(POWER_OF_TWO),
        _ => root(base),
    }
}

pub fn root(base: Accumulator) -> u32 {
    match base.exact_integer() {
        Some(0) => ADD,
        Some(1) => POWER_OF_ONE,
        _ => POWER,
    }
}

/// A function that takes `usual` cycles for any other argument than zero.
pub fn series(usual: u32, argument: Accumulator) -> u32 {
    if argument.is_zero() { SERIES_OF_ZERO } else { usual }
}

/// `text` is the result. Most of the time goes on scaling the number to nine digits.
#[inline]
pub fn format_number(text: &NumberText) -> u32 {
    match (&**text, text.point()) {
        (b" 0", _) => FORMAT_SCALING,
        (&[.., b'E', sign, tens, units], _) => {
            let power = u32::from(10 * (tens - b'0') + units - b'0');
            FORMAT + if sign == b'-' { MULTIPLY + TIMES_TEN * power } else { DECIMAL_PLACE * power.saturating_sub(8) }
        }
        (_, Some(point)) => FORMAT + FORMAT_FRACTION + FORMAT_SCALING * 10u32.saturating_sub(point),
        (_, None) => FORMAT + FORMAT_SCALING * 10u32.saturating_sub(text.len() as u32),
    }
}
