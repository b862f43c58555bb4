//! BASIC's four operators on the host's floats, which have 13 more bits. Each result is cut or rounded as BASIC would.
//! Wherever that might not give BASIC's last bit, or BASIC has a quirk, the helper is called instead.
//!
//! The left operand is rounded, and so is a divisor.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, Value as Host, types};

use super::Translation;
use super::shortcuts::Ways;
use crate::native::float_bits::{EXPONENT_SHIFT, FULL, HALF_ROUNDED, ROUNDED, below, unit};
use crate::native::ir::{INTEGER_SHIFTER, Precision};

/// What doubling a number adds to its bits.
const OCTAVE: i64 = 1 << EXPONENT_SHIFT;
const EXPONENT_FIELD: i64 = 0x7FF * OCTAVE;
/// Results stay within so many octaves of 1, short of BASIC's limits, where each operator has rules of its own.
const USUAL_OCTAVES: i64 = 120;
/// A sum that is this many octaves under its terms may count as zero.
const DEEPEST_CANCELLING: i64 = 30;
/// Aligning terms that are at most this many octaves apart takes nothing from a rounded one.
const NEAR: i64 = 8;
/// Aligning in 40 bits makes a sum larger by less than this, unless it cancels.
const ALIGNING_ERROR: i64 = unit(FULL - 1);
/// A right-hand factor with no more bits cannot meet the multiplication bug.
const SAFE_FACTOR: u8 = 24;
/// Nor, if it has no more than these, can the host's product be inexact.
const SHORT_FACTOR: u8 = 16;
const QUOTIENT: u8 = 34;
const HOST: u8 = f64::MANTISSA_DIGITS as u8;

impl Translation<'_, '_> {
    pub fn bits(&mut self, float: Host) -> Host {
        self.ins().bitcast(types::I64, MemFlagsData::new(), float)
    }

    /// As [`Unary::Floor`](crate::native::ir::Unary::Floor). Not every x86-64 has an instruction for it.
    pub fn floor(&mut self, bits: Host) -> Host {
        let ([float], shifter) = (self.floats([bits]), self.ins().f64const(INTEGER_SHIFTER));
        let shifted = self.ins().fadd(float, shifter);
        let nearest = self.ins().fsub(shifted, shifter);
        let is_above = self.ins().fcmp(FloatCC::GreaterThan, nearest, float);
        let (excess, shifted) = (self.ins().uextend(types::I64, is_above), self.bits(shifted));
        let nearest = self.ins().iadd_imm_s(shifted, -(INTEGER_SHIFTER.to_bits() as i64));
        self.ins().isub(nearest, excess)
    }

    /// Cuts the smaller term to the larger one's last bit, as BASIC does. The host's sum is then exact.
    pub fn sum(&mut self, [left, right]: [Host; 2], precision: Precision, ways: Ways) -> Host {
        let [left_size, right_size] = [left, right].map(|bits| self.ins().iadd(bits, bits));
        let is_left_larger = self.ins().icmp(IntCC::UnsignedGreaterThan, left_size, right_size);
        let (large, both) = (self.ins().select(is_left_larger, left, right), self.ins().bxor(left, right));
        let small = self.ins().bxor(both, large);
        let [large_head, small_head] = [large, small].map(|bits| self.ins().ushr_imm_u(bits, EXPONENT_SHIFT));
        let head_difference = self.ins().isub(large_head, small_head);
        let distance = self.ins().band_imm_u(head_difference, EXPONENT_FIELD / OCTAVE);
        let (kept, nothing) = (self.constant(!below(FULL)), self.constant(0));
        let kept = self.ins().ishl(kept, head_difference);
        let counts = self.ins().icmp_imm_s(IntCC::UnsignedLessThan, distance, i64::from(FULL));
        let small = self.ins().select(counts, small, nothing);
        let aligned = self.ins().band(small, kept);
        let [first, second] = self.floats([large, aligned]);
        let total = self.ins().fadd(first, second);
        let mut total = self.bits_in_range(total, ways);
        self.require_little_cancelling(total, large, None, ways.detour);
        // With equal signs and exponents a stray carry enters, which shows only if the lowest bit is set.
        if precision.right == FULL {
            let carry = self.constant(unit(FULL + 1));
            let carry = self.ins().select(head_difference, nothing, carry);
            total = self.ins().iadd(total, carry);
        }
        self.ins().band_imm_s(total, !below(FULL))
    }

    /// Rounding hides what aligning loses, unless the sum is just short of halfway between two stored numbers.
    pub fn rounded_sum(&mut self, terms: [Host; 2], subtracts: bool, precision: Precision, ways: Ways) -> Host {
        let [left, right] = self.floats(terms);
        let total = if subtracts { self.ins().fsub(left, right) } else { self.ins().fadd(left, right) };
        let total = self.bits_in_range(total, ways);

        let past_danger = |this: &mut Self| {
            let past_danger = this.ins().iadd_imm_s(total, ALIGNING_ERROR - HALF_ROUNDED);
            this.ins().band_imm_u(past_danger, below(ROUNDED))
        };
        if precision.right > ROUNDED {
            let past_danger = past_danger(self);
            let is_safe = self.ins().icmp_imm_s(IntCC::SignedGreaterThan, past_danger, ALIGNING_ERROR);
            // The host may have rounded a sum of far terms up to just halfway. That of near ones is exact.
            self.unless(is_safe, |this, next| {
                let short_of_halfway = this.ins().bxor_imm_s(past_danger, ALIGNING_ERROR);
                let far = this.farness(terms);
                let doubt = this.ins().bor(short_of_halfway, far);
                this.ins().brif(doubt, ways.detour, &[], next, &[]);
            });
            self.require_little_cancelling(total, terms[0], (precision.right == FULL).then_some(terms[1]), ways.detour);
        } else {
            // Near terms land just on halfway too often to ask that first.
            let far = self.farness(terms);
            let are_near = self.ins().icmp_imm_s(IntCC::Equal, far, 0);
            self.unless(are_near, |this, next| {
                let past_danger = past_danger(this);
                let is_safe = this.ins().icmp_imm_s(IntCC::SignedGreaterThan, past_danger, ALIGNING_ERROR);
                this.ins().brif(is_safe, next, &[], ways.detour, &[]);
            });
            self.require_little_cancelling(total, terms[0], None, ways.detour);
        }
        let raised = self.raised(total);
        self.ins().band_imm_s(raised, !below(ROUNDED))
    }

    pub fn product(&mut self, factors: [Host; 2], precision: Precision, ways: Ways) -> Host {
        let [left, right] = self.floats(factors);
        let product = self.ins().fmul(left, right);
        let product = self.bits_in_range(product, ways);
        // A power of two adds no bits.
        let (left, right) = (precision.left, precision.right);
        let exact_bits = left + right - u8::from(left.min(right) == 1);
        let rounds = precision.rounds && exact_bits > ROUNDED;
        let (product, kept) = if rounds { (self.raised(product), ROUNDED) } else { (product, FULL) };
        if right > SAFE_FACTOR || exact_bits > HOST {
            let (checked, long_part) =
                (self.builder.create_block(), self.ins().band_imm_u(factors[1], below(SHORT_FACTOR)));
            let is_short = self.ins().icmp_imm_s(IntCC::Equal, long_part, 0);
            self.skip_if(is_short, checked);
            // The bug needs two zero bytes above one that is not.
            for bits_above in [ROUNDED, SAFE_FACTOR].into_iter().filter(|&bits| right > bits) {
                let pair = self.ins().band_imm_u(factors[1], 0xFFFF * unit(bits_above));
                self.branch_unless(pair, ways.detour);
            }
            if exact_bits > HOST {
                self.require_clear_cut(product, kept, factors, ways.detour);
            }
            self.ins().jump(checked, &[]);
            self.go_on_in(checked);
        }
        if rounds {
            return self.ins().band_imm_s(product, !below(ROUNDED));
        }
        if exact_bits < FULL {
            return product;
        }
        let is_short = self.exponent_parity(product, factors);
        self.cut(product, FULL, is_short)
    }

    pub fn quotient(&mut self, operands: [Host; 2], precision: Precision, ways: Ways) -> Host {
        let [dividend, divisor] = self.floats(operands);
        let quotient = self.ins().fdiv(dividend, divisor);
        let quotient = self.bits_in_range(quotient, ways);
        if precision.rounds {
            let raised = self.raised(quotient);
            self.require_clear_cut(raised, ROUNDED, [quotient, operands[1]], ways.detour);
            return self.ins().band_imm_s(raised, !below(ROUNDED));
        }
        self.require_clear_cut(quotient, QUOTIENT, [quotient, operands[1]], ways.detour);
        let is_long = self.exponent_parity(quotient, operands);
        let is_short = self.ins().bnot(is_long);
        self.cut(quotient, QUOTIENT, is_short)
    }

    fn floats<const COUNT: usize>(&mut self, words: [Host; COUNT]) -> [Host; COUNT] {
        let mut last = None;
        words.map(|bits| {
            let known = last.filter(|&(known, _)| known == bits).map(|(_, float)| float);
            last.insert((bits, known.unwrap_or_else(|| self.ins().bitcast(types::F64, MemFlagsData::new(), bits)))).1
        })
    }

    /// Zero just if `bits` exceed `base` by less than so many `octaves`, a power of two. Signs do not count.
    fn outside(&mut self, bits: Host, base: Host, octaves: i64) -> Host {
        let excess = self.ins().isub(bits, base);
        self.ins().band_imm_s(excess, EXPONENT_FIELD & -(octaves * OCTAVE))
    }

    /// Zero if the terms are [`NEAR`].
    fn farness(&mut self, [left, right]: [Host; 2]) -> Host {
        let (gap, least) = (self.ins().isub(left, right), self.constant(-NEAR * OCTAVE));
        self.outside(gap, least, 2 * NEAR)
    }

    /// A zero ends the shortcut at once, without its sign.
    fn bits_in_range(&mut self, result: Host, ways: Ways) -> Host {
        // Doubling the bits drops the sign.
        let (bits, least) = (self.bits(result), self.constant(2 * (1_f64.to_bits() as i64 - USUAL_OCTAVES * OCTAVE)));
        let unsigned = self.ins().iadd(bits, bits);
        let excess = self.ins().isub(unsigned, least);
        let is_usual = self.ins().icmp_imm_s(IntCC::UnsignedLessThan, excess, 4 * USUAL_OCTAVES * OCTAVE);
        self.unless(is_usual, |this, _| {
            let unsigned = this.ins().iadd(bits, bits);
            // A block of its own, or Cranelift would make one and lay it out in the usual way's path.
            let zero = this.builder.create_block();
            this.ins().brif(unsigned, ways.detour, &[], zero, &[]);
            this.builder.switch_to_block(zero);
            this.builder.set_cold_block(zero);
            this.ins().jump(ways.done, &[unsigned.into()]);
        });
        bits
    }

    /// Cancelling may leave only extra bits. It also magnifies the last bit of `unaligned`, which aligning may drop.
    fn require_little_cancelling(&mut self, total: Host, term: Host, unaligned: Option<Host>, detour: Block) {
        let mut depth = self.constant(DEEPEST_CANCELLING * OCTAVE);
        if let Some(bits) = unaligned {
            let exponents = self.ins().bxor(term, bits);
            let (is_shifted, shallow) = (self.as_last_bit(exponents, FULL), self.constant(OCTAVE));
            let last_bit = self.ins().band(bits, is_shifted);
            depth = self.ins().select(last_bit, shallow, depth);
        }
        let drop = self.ins().isub(term, total);
        // No sum drops by more octaves than its terms have bits.
        let is_safe = self.outside(drop, depth, i64::from(FULL.next_power_of_two()));
        self.branch_unless(is_safe, detour);
    }

    /// The host rounds where BASIC cuts, which shows only if the result has nothing after its `kept` bits. It is still
    /// right if `factors` are so short that their product is exact.
    fn require_clear_cut(&mut self, result: Host, kept: u8, factors: [Host; 2], detour: Block) {
        let rest = self.ins().band_imm_u(result, below(kept));
        self.unless(rest, |this, next| {
            let [first, second] = factors.map(|bits| this.ins().ctz(bits));
            let zeros = this.ins().iadd(first, second);
            let is_exact = this.ins().icmp_imm_s(IntCC::SignedGreaterThan, zeros, i64::from(HOST) + 2);
            this.ins().brif(is_exact, next, &[], detour, &[]);
        });
    }

    /// The exponent's lowest bit tells whether the result had to be normalised.
    fn exponent_parity(&mut self, result: Host, [left, right]: [Host; 2]) -> Host {
        if left == right {
            return result;
        }
        let operands = self.ins().bxor(left, right);
        self.ins().bxor(result, operands)
    }

    /// BASIC cuts before it normalises, so a short result has one bit less.
    fn cut(&mut self, result: Host, kept: u8, is_short: Host) -> Host {
        let lost = self.as_last_bit(is_short, kept);
        let (mask, result) = (self.ins().bnot(lost), self.ins().band_imm_s(result, !below(kept)));
        self.ins().band(result, mask)
    }

    /// The lowest bit of an exponent, in the place of the last of `kept` bits.
    fn as_last_bit(&mut self, bits: Host, kept: u8) -> Host {
        let shifted = self.ins().ushr_imm_u(bits, i64::from(kept) - 1);
        self.ins().band_imm_u(shifted, unit(kept))
    }

    /// The first half of rounding.
    fn raised(&mut self, bits: Host) -> Host {
        self.ins().iadd_imm_s(bits, HALF_ROUNDED)
    }
}
