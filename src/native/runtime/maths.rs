//! The float operations.

use super::Context;
use crate::basic::float::{Accumulator, Float, Result};
use crate::native::cost;

/// What `^` and SQR have worked out of late. Programs keep asking for a few powers, such as those of 2, or for several
/// powers of one number.
#[derive(Clone)]
pub struct Powers {
    /// The operands and the result, by a hash of the operands.
    results: [(Float, Accumulator, Accumulator); 64],
    /// The last base, and its logarithm.
    log: (Accumulator, Result<Accumulator>),
}

impl Default for Powers {
    fn default() -> Self {
        let zero = Accumulator::ZERO;
        Self { results: [(Float::ZERO, zero, Float::ONE.load()); _], log: (zero, zero.log()) }
    }
}

/// Their left operand has been rounded.
macro_rules! operators {
    ($($name:ident),*) => {$(
        #[inline]
        pub fn $name<const ROUNDS: bool>(_: &mut Context, left: Accumulator, right: Accumulator) -> Option<Accumulator> {
            let result = Float::truncated(left).$name(right).ok()?;
            if ROUNDS { result.round().ok().map(Float::load) } else { Some(result) }
        }
    )*};
}

macro_rules! functions {
    ($($name:ident: $cycles:expr),*) => {$(
        #[inline]
        pub fn $name(context: &mut Context, argument: Accumulator) -> Option<Accumulator> {
            context.spend($cycles(argument));
            argument.$name().ok()
        }
    )*};
}

operators!(plus, minus, times, over);
functions!(
    exp: |argument| cost::series(cost::EXP, argument),
    sin: |angle| cost::series(cost::SIN, angle),
    cos: |_| cost::SIN,
    tan: |_| cost::TAN,
    atn: |argument| cost::series(cost::ATN, argument)
);

pub fn log(context: &mut Context, argument: Accumulator) -> Option<Accumulator> {
    context.spend(cost::LOG);
    recall_log(&mut context.kept.powers.log, argument).ok()
}

pub fn sqr(context: &mut Context, argument: Accumulator) -> Option<Accumulator> {
    context.spend(cost::root(argument));
    power(context, argument, Float::HALF.load())
}

pub fn to_the(context: &mut Context, base: Accumulator, exponent: Accumulator) -> Option<Accumulator> {
    context.spend(cost::power(base, exponent));
    // Commodore's BASIC takes the parity of a power beyond the integers from its scratch memory.
    (!base.is_negative() || exponent.round().ok()?.load().floor().is_some()).then_some(())?;
    power(context, base, exponent)
}

fn power(context: &mut Context, base: Accumulator, exponent: Accumulator) -> Option<Accumulator> {
    let (base, Powers { results: powers, log }) = (base.round().ok()?, &mut context.kept.powers);
    let hash = (base.to_bits() ^ exponent.to_bits().rotate_right(20)).wrapping_mul(super::SCATTER);
    let known = &mut powers[(hash >> (u64::BITS - powers.len().ilog2())) as usize];
    if (known.0, known.1) != (base, exponent) {
        *known = (base, exponent, base.to_the_by(exponent, |base| recall_log(log, base)).ok()?);
    }
    Some(known.2)
}

fn recall_log(last: &mut (Accumulator, Result<Accumulator>), base: Accumulator) -> Result<Accumulator> {
    if last.0 != base {
        *last = (base, base.log());
    }
    last.1
}

pub fn int(_: &mut Context, argument: Accumulator) -> Accumulator {
    argument.int()
}

/// The sign of `right` minus `left`.
#[inline]
pub fn compare(_: &mut Context, left: Accumulator, right: Accumulator) -> Option<i64> {
    Some(right.compare(left.round().ok()?) as i64)
}

#[inline]
pub fn to_integer_variable(_: &mut Context, value: Accumulator) -> Option<i16> {
    value.to_integer_variable().ok()
}

#[inline]
pub fn rnd(context: &mut Context, argument: Accumulator, budget: i64) -> Option<Accumulator> {
    if argument.is_zero() {
        context.catch_up(budget)?;
        context.dither();
    }
    context.spend(if argument.signum() > 0 { cost::RND } else { cost::RESEED });
    context.cursors.random.now.rnd(argument, |timer| context.machine.read(timer, &mut ())).ok().map(Float::load)
}
