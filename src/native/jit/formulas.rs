//! Values and formulas. Comparisons stay bytes until a word is needed, so that Cranelift can branch on them directly.

use cranelift_codegen::ir::condcodes::{CondCode, IntCC};
use cranelift_codegen::ir::{InstBuilder, InstructionData, Value as Host, types};

use super::Translation;
use crate::native::float_bits::SIGN_SHIFT;
use crate::native::ir::{Bounds, Formula, Operator, Unary, Value, Width};

impl Translation<'_, '_> {
    pub fn constant(&mut self, value: i64) -> Host {
        self.ins().iconst(types::I64, value)
    }

    pub fn word(&mut self, value: Value) -> Host {
        if let Some(constant) = value.as_constant() {
            return self.constant(constant);
        }
        let base = self.registers[value.base].expect("a register is set before it is used");
        let base = if self.is_flag(base) { self.ins().uextend(types::I64, base) } else { base };
        if value.offset == 0 {
            return base;
        }
        self.sums.iter().rev().take(4).find(|(sum, _)| *sum == value).map(|&(_, sum)| sum).unwrap_or_else(|| {
            let sum = self.ins().iadd_imm_s(base, value.offset);
            self.sums.push((value, sum));
            sum
        })
    }

    /// A byte or a word.
    pub fn condition(&mut self, value: Value) -> Host {
        self.flag(value).unwrap_or_else(|| self.word(value))
    }

    pub fn opposite(&mut self, condition: Host) -> Host {
        let flow = &self.builder.func.dfg;
        match flow.value_def(condition).inst().map(|instruction| flow.insts[instruction]) {
            Some(InstructionData::IntCompare { cond, args: [left, right], .. }) => {
                self.ins().icmp(cond.complement(), left, right)
            }
            _ => self.ins().icmp_imm_s(IntCC::Equal, condition, 0),
        }
    }

    pub fn formula(&mut self, formula: Formula) -> Host {
        match formula {
            Formula::Unary(operation, operand) => {
                let operand = self.word(operand);
                match operation {
                    Unary::Abs => self.ins().iabs(operand),
                    Unary::FloatOf => {
                        let float = self.ins().fcvt_from_sint(types::F64, operand);
                        self.bits(float)
                    }
                    Unary::Floor => self.floor(operand),
                    Unary::Fit(width) => self.fit(operand, width),
                }
            }
            Formula::Binary(operator, left, right) => self.binary(operator, left, right),
            Formula::IsWithin(value, bounds) if bounds == Width::I32.bounds() => {
                let word = self.word(value);
                let fitted = self.fit(word, Width::I32);
                self.ins().icmp(IntCC::Equal, fitted, word)
            }
            Formula::IsWithin(value, Bounds { min, max }) => {
                let above_min = self.word(value.plus(min.wrapping_neg()));
                self.ins().icmp_imm_s(IntCC::UnsignedLessThanOrEqual, above_min, max.wrapping_sub(min))
            }
            Formula::Select(condition, then, otherwise) => {
                let (condition, then, otherwise) = (self.condition(condition), self.word(then), self.word(otherwise));
                self.ins().select(condition, then, otherwise)
            }
        }
    }

    pub fn fit(&mut self, word: Host, width: Width) -> Host {
        let part = match width {
            Width::U8 => self.ins().ireduce(types::I8, word),
            Width::U16 | Width::I16 => self.ins().ireduce(types::I16, word),
            Width::I32 => self.ins().ireduce(types::I32, word),
            Width::I64 => return word,
        };
        if width.bounds().min < 0 { self.ins().sextend(types::I64, part) } else { self.ins().uextend(types::I64, part) }
    }

    fn binary(&mut self, operator: Operator, left: Value, right: Value) -> Host {
        let flags = self.flag(left).zip(self.flag(right)).filter(|_| matches!(operator, Operator::And | Operator::Or));
        let (a, b) = flags.unwrap_or_else(|| (self.word(left), self.word(right)));
        match operator {
            Operator::Add => self.ins().iadd(a, b),
            Operator::Subtract => self.ins().isub(a, b),
            Operator::Multiply if let Some(factor @ 1..) = right.as_constant().filter(|it| it.count_ones() == 1) => {
                self.ins().ishl_imm_u(a, i64::from(factor.ilog2()))
            }
            Operator::Multiply => self.ins().imul(a, b),
            Operator::FloorDivide if let Some(divisor @ 2..) = right.as_constant() => self.divide_by(a, divisor),
            Operator::FloorDivide => self.divide(a, b),
            Operator::And => self.ins().band(a, b),
            Operator::Or => self.ins().bor(a, b),
            Operator::Xor => self.ins().bxor(a, b),
            Operator::ShiftRightSigned => self.ins().sshr(a, b),
            Operator::Min => self.ins().smin(a, b),
            Operator::Max => self.ins().smax(a, b),
            Operator::Equal => self.ins().icmp(IntCC::Equal, a, b),
            Operator::NotEqual => self.ins().icmp(IntCC::NotEqual, a, b),
            Operator::Less => self.ins().icmp(IntCC::SignedLessThan, a, b),
            Operator::LessOrEqual => self.ins().icmp(IntCC::SignedLessThanOrEqual, a, b),
        }
    }

    fn divide(&mut self, dividend: Host, divisor: Host) -> Host {
        let truncated = self.ins().sdiv(dividend, divisor);
        let product = self.ins().imul(truncated, divisor);
        let remainder = self.ins().isub(dividend, product);
        let disagreement = self.ins().imul(remainder, divisor);
        let correction = self.ins().sshr_imm_u(disagreement, SIGN_SHIFT);
        self.ins().iadd(truncated, correction)
    }

    /// Multiplies by the reciprocal, whose 64 bits are plenty for operands of 32. A negative dividend is inverted for it.
    fn divide_by(&mut self, dividend: Host, divisor: i64) -> Host {
        let sign = self.ins().sshr_imm_u(dividend, SIGN_SHIFT);
        let natural = self.ins().bxor(dividend, sign);
        let reciprocal = self.constant((u64::MAX / divisor as u64 + 1) as i64);
        let quotient = self.ins().umulhi(natural, reciprocal);
        self.ins().bxor(quotient, sign)
    }

    fn flag(&self, value: Value) -> Option<Host> {
        self.registers[value.base].filter(|&host| value.offset == 0 && self.is_flag(host))
    }

    fn is_flag(&self, host: Host) -> bool {
        self.builder.func.dfg.value_type(host) == types::I8
    }
}
