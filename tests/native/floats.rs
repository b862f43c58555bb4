//! Host code does the four operators in line, on the host's floats. They must be the interpreter's to the last bit.

use std::iter;

use fastrand::Rng;
use vicrun::basic::float::{Accumulator, Float, Result};
use vicrun::basic::memory::Variables;
use vicrun::machine::Expansion;
use vicrun::session::{Engine, Event, Input};

use crate::generated::seeds;
use crate::trial::{Trial, finish};

/// RND of a negative number turns its lowest bits into the highest, and a difference from the rounded result shows the
/// extra ones.
const RESULTS: &str = "\
    10 X=RND(-1):FOR I=1 TO 500:GOSUB 90:A=V:GOSUB 90:B=V:IF RND(1)<.3 THEN B=A*(1+V/1E9)\n\
    20 D=A+B:E=D-(A+B):GOSUB 80:D=A-B:E=D-(A-B):GOSUB 80:D=A*B:E=D-A*B:GOSUB 80\n\
    30 D=A*A-B*B:E=A*(B*.7)+(A+B)*(A-B):GOSUB 80:IF B THEN D=A/B:E=D-A/B:GOSUB 80\n\
    40 NEXT:PRINT S:END\n\
    80 S=S+RND(-ABS(D)-(D=0)*-I)+RND(-ABS(E)-(E=0)*-I)+SGN(D)+SGN(E):RETURN\n\
    90 V=RND(1)-.5:R=RND(1):IF R<.3 THEN V=INT(V*64)+INT(R*9)/16777216\n\
    91 IF R>.6 THEN V=V*EXP(RND(1)*40-20)\n\
    92 RETURN";

#[test]
fn results_are_exact_at_every_size() {
    let (session, end) = Trial::new(RESULTS).options(|options| options.compile_at_once = true).agreed();
    assert!(end.errors.is_empty() && session.native_share() > 0.95, "{:?} {}", end.errors, session.native_share());
}

type Operation = fn(Float, Accumulator) -> Result<Accumulator>;

const OPERATORS: [(char, Operation); 4] =
    [('+', Float::plus), ('-', Float::minus), ('*', Float::times), ('/', Float::over)];
const CASES: usize = 600;

/// The host rounds at 53 bits where BASIC cuts at 40, which shows only after a long run of zeros or ones.
fn operand(rng: &mut Rng, exponent: u8) -> Float {
    let run = |rng: &mut Rng| (u32::MAX >> rng.u32(..32)) * u32::from(rng.u8(..4) != 0);
    let fraction = run(rng) ^ run(rng) ^ run(rng) ^ rng.u32(..) & run(rng) & !run(rng);
    let exponent = if rng.u8(..30) == 0 { [0, rng.u8(..)][rng.usize(..2)] } else { exponent };
    Float::truncated(Accumulator::new(rng.bool(), exponent, u64::from(fraction) << 8))
}

/// `A`, and the `B` and `C` whose sum makes a right operand with extra bits.
fn operands(rng: &mut Rng) -> [Float; 3] {
    // Some sums, products and quotients come near the largest and the smallest number.
    let middle: u8 = [0x80, 0x80, 0x80, 0x08, 0x42, 0xBE, 0xF8][rng.usize(..7)];
    let (first, spread) = (middle.wrapping_add_signed(rng.i8(-8..8)), [0, 1, 2, 10, 42][rng.usize(..5)]);
    let second = if rng.bool() { first } else { first.wrapping_neg() }.wrapping_add_signed(rng.i8(-spread..=spread));
    [first, second, second.saturating_sub(rng.u8(1..40))].map(|exponent| operand(rng, exponent))
}

/// The rounded result, and what rounding has changed of it.
fn expected(operation: Operation, [a, b, c]: [Float; 3], has_extra: bool) -> Result<[Float; 2]> {
    let result = operation(a, if has_extra { b.plus(c.load())? } else { b.load() })?;
    Ok([result.round()?, result.round()?.minus(result)?.round()?])
}

/// Has host code work out `expression` for each case, and gives what [`expected`] does.
fn found(expression: &str, cases: &[[Float; 3]]) -> Vec<[Float; 2]> {
    let last = cases.len() - 1;
    let text = format!(
        "10 A=.5:B=A:C=B:D=C:I=0:DIM V(4,{last}):V(0,0)=.5:STOP\n\
         20 FOR I=0 TO {last}:A=V(0,I):B=V(1,I):C=V(2,I):D={expression}:V(3,I)=D:V(4,I)=D-({expression}):NEXT"
    );
    let trial = Trial::with_memory(&text, Expansion::K24).options(|options| options.compile_at_once = true);
    let mut session = trial.start(Engine::Native);
    finish(&mut session);
    let array = Variables::in_memory(session.machine().memory()).arrays.remove(0).value;
    let bytes = cases.iter().flat_map(|&[a, b, c]| [a, b, c, Float::ZERO, Float::ZERO]).flat_map(Float::to_bytes);
    let inputs = array.clone().zip(bytes).map(|(address, value)| Input::Poke { address, value }).collect();
    session.send(Event { at: session.now() + 1, inputs });
    session.type_keys(b"CONT\r");
    assert!(finish(&mut session).errors.is_empty() && session.native_share() > 0.8, "{expression}");
    let numbers = session.machine().memory().0[array.start.into()..array.end.into()].as_chunks().0;
    numbers.chunks(5).map(|row| [row[3], row[4]].map(Float::from_bytes)).collect()
}

#[test]
fn results_are_exact_where_the_host_would_round_otherwise() {
    for mut rng in seeds(24).map(Rng::with_seed) {
        for ((sign, operation), has_extra) in OPERATORS.into_iter().flat_map(|it| [(it, false), (it, true)]) {
            let all = iter::repeat_with(|| operands(&mut rng));
            let with_result = |case| Some((case, expected(operation, case, has_extra).ok()?));
            let (cases, results): (Vec<_>, Vec<_>) = all.filter_map(with_result).take(CASES).unzip();
            let expression = format!("A{sign}{}", if has_extra { "(B+C)" } else { "B" });
            for ((case, result), found) in cases.iter().zip(results).zip(found(&expression, &cases)) {
                assert_eq!(found, result, "{expression} of {case:x?}");
            }
        }
    }
}
