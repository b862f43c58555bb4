//! What each operation gives, and within which bounds. Memory safety rests on those bounds.

use super::{Bounds, Width};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Abs,
    Fit(Width),
    /// The bits of the `f64` for an integer.
    FloatOf,
    /// The floor of the `f64` with these bits. For one beyond 2^51 it is some other integer that is as far from zero.
    Floor,
}

/// Adding this to an `f64` rounds it to an integer, and leaves that in the lowest bits.
pub const INTEGER_SHIFTER: f64 = (3_u64 << 51) as f64;

/// Arithmetic wraps, shifts go by their low six bits, and comparisons are signed and give 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Only for operands of 32 bits, behind a guard against zero.
    FloorDivide,
    And,
    Or,
    Xor,
    ShiftRightSigned,
    Min,
    Max,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
}

impl Unary {
    #[inline(always)]
    pub fn apply(self, operand: i64) -> i64 {
        match self {
            Self::Abs => operand.wrapping_abs(),
            Self::Fit(width) => width.fit(operand),
            Self::FloatOf => (operand as f64).to_bits() as i64,
            Self::Floor => {
                let float = f64::from_bits(operand as u64);
                let shifted = float + INTEGER_SHIFTER;
                let nearest = shifted.to_bits().wrapping_sub(INTEGER_SHIFTER.to_bits()) as i64;
                nearest.wrapping_sub((shifted - INTEGER_SHIFTER > float).into())
            }
        }
    }

    pub fn bounds(self, operand: Bounds) -> Bounds {
        match self {
            Self::Abs => operand.min.checked_neg().map_or(Bounds::ANY, |depth| Bounds::new(0, depth.max(operand.max))),
            Self::Fit(width) => width.bounds(),
            Self::FloatOf if operand.min >= 0 => Bounds::new(self.apply(operand.min), self.apply(operand.max)),
            Self::FloatOf | Self::Floor => Bounds::ANY,
        }
    }
}

impl Operator {
    #[inline(always)]
    pub fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Add => left.wrapping_add(right),
            Self::Subtract => left.wrapping_sub(right),
            Self::Multiply => left.wrapping_mul(right),
            Self::FloorDivide => floor_divide(left, right).unwrap_or(0),
            Self::And => left & right,
            Self::Or => left | right,
            Self::Xor => left ^ right,
            Self::ShiftRightSigned => left.wrapping_shr(right as u32),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Equal => (left == right).into(),
            Self::NotEqual => (left != right).into(),
            Self::Less => (left < right).into(),
            Self::LessOrEqual => (left <= right).into(),
        }
    }

    pub fn bounds(self, left: Bounds, right: Bounds) -> Bounds {
        if let (Some(left), Some(right)) = (left.as_constant(), right.as_constant()) {
            return Bounds::exactly(self.apply(left, right));
        }
        // For an operation that moves only one way with each operand. `None` is an overflow.
        let corners = |apply: &dyn Fn(i64, i64) -> Option<i64>| {
            let pairs = [(left.min, right.min), (left.min, right.max), (left.max, right.min), (left.max, right.max)];
            let ends = pairs.map(|(left, right)| apply(left, right).map_or(Bounds::ANY, Bounds::exactly));
            ends.into_iter().fold(ends[0], Bounds::union)
        };
        let at_corners = || corners(&|left, right| Some(self.apply(left, right)));
        let is_plain_shift = Bounds::new(0, 63).covers(right);
        match self {
            Self::Add => corners(&i64::checked_add),
            Self::Subtract => corners(&i64::checked_sub),
            Self::Multiply => corners(&i64::checked_mul),
            Self::FloorDivide if right.min > 0 => at_corners(),
            Self::FloorDivide => Self::Multiply.bounds(left, Bounds::new(-1, 1)),
            Self::And if left.min >= 0 || right.min >= 0 => {
                let limit = |side: Bounds| if side.min >= 0 { side.max } else { i64::MAX };
                Bounds::new(0, limit(left).min(limit(right)))
            }
            Self::Or if left.min >= 0 && right.min >= 0 => {
                Bounds { min: left.min.max(right.min), ..bits_of(left, right) }
            }
            Self::And | Self::Or | Self::Xor => bits_of(left, right),
            Self::ShiftRightSigned if is_plain_shift => at_corners(),
            Self::ShiftRightSigned => Bounds::ANY,
            Self::Min | Self::Max | Self::Less | Self::LessOrEqual => at_corners(),
            Self::Equal | Self::NotEqual if left.intersection(right).is_none() => at_corners(),
            Self::Equal | Self::NotEqual => Bounds::FLAG,
        }
    }

    pub fn is_commutative(self) -> bool {
        use Operator::*;
        matches!(self, Add | Multiply | And | Or | Xor | Min | Max | Equal | NotEqual)
    }

    pub fn is_comparison(self) -> bool {
        matches!(self, Self::Equal | Self::NotEqual | Self::Less | Self::LessOrEqual)
    }
}

fn floor_divide(left: i64, right: i64) -> Option<i64> {
    let (quotient, remainder) = (left.checked_div(right)?, left.checked_rem(right)?);
    Some(quotient - i64::from(remainder != 0 && (remainder ^ right) < 0))
}

/// All numbers with no more bits than these have.
fn bits_of(left: Bounds, right: Bounds) -> Bounds {
    let Bounds { min, max } = left.union(right);
    let largest = if min < 0 { max.max(!min) } else { max };
    let all_ones = u64::MAX.checked_shr(largest.leading_zeros()).unwrap_or(0) as i64;
    Bounds::new(if min < 0 { !all_ones } else { 0 }, all_ones)
}
