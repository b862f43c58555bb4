//! Host code is memory-safe only if the bounds hold, so they are tried on random functions and words.

use fastrand::Rng;

use super::interpreter::evaluate;
use super::{Bounds, Builder, ExitMap, Instruction, Operator, Reason, Unary, Value, Width};
use crate::native::runtime::State;

const WIDTHS: [Width; 5] = [Width::U8, Width::U16, Width::I16, Width::I32, Width::I64];
const OPERATORS: [Operator; 14] = {
    use Operator::*;
    [Add, Subtract, Multiply, FloorDivide, And, Or, Xor, ShiftRightSigned, Min, Max, Equal, NotEqual, Less, LessOrEqual]
};

/// Leans towards powers of two and their neighbours.
fn word(rng: &mut Rng) -> i64 {
    let near = match rng.u8(..4) {
        0 => 0,
        1 => rng.i64(..) >> rng.u32(..64),
        _ => {
            (1_i64 << rng.choice([3, 8, 15, 16, 31, 32, 62, 63]).unwrap()).wrapping_mul(if rng.bool() { 1 } else { -1 })
        }
    };
    near.wrapping_add(rng.i64(-2..=2))
}

/// Builds one more value, and works out what it must be without the builder.
fn extend(ir: &mut Builder, known: &[(Value, i64)], rng: &mut Rng) -> (Value, i64) {
    let [(first, a), (second, b), (third, c)] = [(); 3].map(|()| {
        let (constant, (value, word)) = (word(rng), known[rng.usize(..known.len())]);
        match rng.u8(..5) {
            0 => (constant.into(), constant),
            1 => (value.plus(constant), word.wrapping_add(constant)),
            _ => (value, word),
        }
    });
    match rng.u8(..8) {
        0 => {
            let operation =
                [Unary::Abs, Unary::FloatOf, Unary::Floor, Unary::Fit(WIDTHS[rng.usize(..5)])][rng.usize(..4)];
            (ir.unary(operation, first), operation.apply(a))
        }
        1 => (ir.is_within(first, Bounds::new(b.min(c), b.max(c))), (b.min(c)..=b.max(c)).contains(&a).into()),
        2 => (ir.select(first, second, third), if a == 0 { c } else { b }),
        _ => match rng.choice(OPERATORS).unwrap() {
            Operator::FloorDivide => {
                let [first, second] = [first, second].map(|operand| ir.fit(operand, Width::I32));
                (
                    ir.binary(Operator::FloorDivide, first, second),
                    Operator::FloorDivide.apply(Width::I32.fit(a), Width::I32.fit(b)),
                )
            }
            operator => (ir.binary(operator, first, second), operator.apply(a, b)),
        },
    }
}

#[test]
fn values_are_right_and_within_their_bounds_and_accesses_within_the_state() {
    for seed in 0..20_000 {
        let mut rng = Rng::with_seed(seed);
        let widths = [(); 3].map(|()| WIDTHS[rng.usize(..5)]);
        let mut ir = Builder::new([0]);
        ir.open_entry(0, &widths.map(|width| (0, width.bounds())));
        let exit = ir.exit(ExitMap { reason: Reason::Interpret, step: 0.into(), stores: Vec::new() });
        let mut known: Vec<_> =
            ir.switch_to_entry(0).into_iter().zip(widths.map(|width| width.fit(word(&mut rng)))).collect();
        for _ in 0..16 {
            let (value, word) = extend(&mut ir, &known, &mut rng);
            known.push((value, word));
            match rng.u8(..6) {
                0 | 1 if word != 0 => ir.guard(value, exit),
                2 => {
                    let blocks = ir.branch(value);
                    ir.switch_to(blocks[usize::from(word == 0)]);
                }
                3 => ir.store(value, value),
                _ => {}
            }
            assert!(known.iter().all(|&(value, word)| ir.bounds(value).contains(word)), "seed {seed}");
        }
        let function = ir.finish();
        let mut registers = vec![0; function.bounds.len()];
        known[..3].iter().for_each(|&(value, word)| registers[value.base] = word);
        for instruction in function.blocks.iter().flat_map(|block| &block.instructions) {
            match instruction {
                Instruction::Compute(register, formula) => registers[*register] = evaluate(formula, &registers),
                Instruction::Store(address, _) => {
                    assert!((0..State::WORDS as i64).contains(&address.within(&registers)))
                }
                _ => {}
            }
        }
        assert!(known.iter().all(|&(value, word)| value.within(&registers) == word), "seed {seed}");
    }
}
