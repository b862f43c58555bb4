//! Powers, logarithms and trigonometry. The order of operands and every rounding decide the last bits.

use super::accumulator::BIAS;
use super::constants::{
    ATN_SERIES, EXP_SERIES, HALF, HALF_PI, LN_TWO, LOG_SERIES, LOG2_E, MINUS_HALF, QUARTER, SIN_SERIES, SQRT_HALF,
    SQRT_TWO, TWO_PI,
};
use super::parts::{Parts, add_exponents};
use super::{Accumulator, Float, FloatError, Result};

/// What EXP adds to the extra bits of its scaled argument.
const EXP_NUDGE: u8 = 0x50;

impl Float {
    /// The `^` operator. A negative base needs an integer power; powers from 2^31 up count as even.
    pub fn to_the(self, power: Accumulator) -> Result<Accumulator> {
        self.to_the_by(power, Accumulator::log)
    }

    /// The same, for a caller that may know the logarithm already.
    #[inline]
    pub fn to_the_by(
        self,
        power: Accumulator,
        log: impl FnOnce(Accumulator) -> Result<Accumulator>,
    ) -> Result<Accumulator> {
        let base = self.load();
        if power.is_zero() {
            return Ok(Self::ONE.load());
        }
        if base.is_zero() {
            return Ok(base);
        }
        let power = power.round()?;
        if base.is_negative() && power.load().int() != power.load() {
            return Err(FloatError::IllegalQuantity);
        }
        let is_odd = power.load().floor().is_some_and(|floor| floor & 1 != 0);
        Ok(power.times(log(base.abs())?)?.exp()?.negated_if(base.is_negative() && is_odd))
    }
}

impl Accumulator {
    pub fn sqr(self) -> Result<Self> {
        self.round()?.to_the(HALF.load())
    }

    pub fn log(self) -> Result<Self> {
        if self.signum() <= 0 {
            return Err(FloatError::IllegalQuantity);
        }
        let fraction = Self::new(false, BIAS, self.fraction());
        let ratio = Float::ONE.minus(SQRT_TWO.over(SQRT_HALF.plus(fraction)?)?)?;
        let log2_of_fraction = MINUS_HALF.plus(odd_series(ratio.round()?, &LOG_SERIES)?)?;
        let power_of_two = Float::from_i32(i32::from(self.exponent()) - i32::from(BIAS));
        LN_TWO.times(log2_of_fraction.round()?.plus(power_of_two.load())?)
    }

    pub fn exp(self) -> Result<Self> {
        let scaled = LOG2_E.times(self)?;
        if scaled.is_zero() {
            return Ok(Float::ONE.load());
        }
        let scaled = scaled.plus_extra(EXP_NUDGE)?;
        if scaled.exponent() >= BIAS + 8 {
            return if scaled.is_negative() { Ok(Self::ZERO) } else { Err(FloatError::Overflow) };
        }
        let whole = Float::truncated(scaled).load().small_floor();
        let remainder = Float::from_i32(whole).minus(scaled)?.negated();
        let result = series(remainder.round()?, &EXP_SERIES)?.joined();
        let exponent = add_exponents((whole + i32::from(BIAS)) as u8, result.exponent())?;
        Ok(Self::new(false, exponent.unwrap_or(0), result.fraction()))
    }

    pub fn sin(self) -> Result<Self> {
        sine_of_turns(Angle::reduce(self)?.turns)
    }

    pub fn cos(self) -> Result<Self> {
        HALF_PI.plus(self)?.sin()
    }

    pub fn tan(self) -> Result<Self> {
        let angle = Angle::reduce(self)?;
        let sine = sine_of_turns(angle.turns)?.round()?;
        let complement = QUARTER.minus(angle.turns.load().abs())?.negated_if(angle.cosine_is_negative);
        sine.over(sine_of_turns(complement.round()?)?)
    }

    pub fn atn(self) -> Result<Self> {
        let magnitude = self.abs();
        let is_steep = self.exponent() > BIAS;
        let slope = if is_steep { Float::ONE.over(magnitude)? } else { magnitude };
        let angle = odd_series(slope.round()?, &ATN_SERIES)?;
        let angle = if is_steep { HALF_PI.minus(angle)? } else { angle };
        Ok(angle.negated_if(self.is_negative()))
    }
}

/// An angle folded into the quarter turn either side of zero, keeping its sine.
struct Angle {
    turns: Float,
    cosine_is_negative: bool,
}

impl Angle {
    fn reduce(radians: Accumulator) -> Result<Self> {
        let turns = radians.round()?.over(TWO_PI.load())?.round()?;
        let to_peak = QUARTER.minus(turns.minus(turns.load().int())?)?;
        let past_peak = to_peak.is_negative();
        let to_extreme = if past_peak { HALF.plus(to_peak)? } else { to_peak };
        Ok(Self {
            turns: QUARTER.minus(to_extreme.abs())?.negated_if(past_peak).round()?,
            cosine_is_negative: past_peak && !to_extreme.is_negative(),
        })
    }
}

fn sine_of_turns(turns: Float) -> Result<Accumulator> {
    odd_series(turns, &SIN_SERIES)
}

/// Horner's rule, with nothing rounded between the steps.
#[inline(always)]
fn series<const TERMS: usize>(x: Float, coefficients: &[Float; TERMS]) -> Result<Parts> {
    let mut sum = coefficients[1].parts().plus(coefficients[0].parts().times(x.parts())?)?;
    // Written out, so that each coefficient is a constant.
    macro_rules! steps {
        ($($index:literal)*) => {$(
            if let Some(coefficient) = coefficients.get($index) {
                sum = coefficient.parts().plus(x.parts().times(sum)?)?;
            }
        )*};
    }
    const { assert!(TERMS <= 12) };
    steps!(2 3 4 5 6 7 8 9 10 11);
    Ok(sum)
}

/// A series in the odd powers of `x`.
#[inline(always)]
fn odd_series<const TERMS: usize>(x: Float, coefficients: &[Float; TERMS]) -> Result<Accumulator> {
    x.parts().times(series(x.times(x.load())?.round()?, coefficients)?).map(Parts::joined)
}
