//! Generated programs give the same results on both engines.
//!
//! `VICRUN_PROGRAMS` sets how many are tried, and `VICRUN_FIRST_SEED` where to start.

use std::num::NonZeroU64;
use std::ops::Range;

use fastrand::Rng;
use vicrun::basic::{Line, Program, token};
use vicrun::machine::Expansion;
use vicrun::session::{Engine, Session, Stop, StopAt};

use crate::generator;
use crate::snapshot::Snapshot;
use crate::trial::{Trial, finish, finish_in_slices};

/// How often a program is restarted from the prompt after an error or a STOP.
const RESTARTS: usize = 4;
/// In cycles.
const LONGEST_RUN: u64 = 2_000_000;

pub fn seeds(default_count: u64) -> Range<u64> {
    let setting = |name| std::env::var(name).ok().map(|value| value.parse().expect("a number"));
    let first = setting("VICRUN_FIRST_SEED").unwrap_or(0);
    first..first + setting("VICRUN_PROGRAMS").unwrap_or(default_count)
}

fn trial_for(text: &str, rng: &mut Rng) -> Trial {
    let line = rng.u16(1..=text.lines().count() as u16) * generator::LINE_STEP;
    let count = NonZeroU64::new(rng.u64(1..8)).unwrap();
    Trial::new(text).typing(if rng.bool() { "Y 1\"\u{11}" } else { "" }).options(|options| {
        options.compile_at_once = rng.u8(..4) != 0;
        options.profile = rng.u8(..4) == 0;
        options.stop_at = (rng.u8(..3) == 0).then_some(StopAt { line, count });
        options.cycle_limit = Some(3 * LONGEST_RUN);
    })
}

/// What a user might type to make the program go on.
fn restart(snapshot: &Snapshot) -> Option<String> {
    match (snapshot.stop, snapshot.errors.last()) {
        (Stop::Line, _) => Some(String::new()),
        (Stop::Ready, Some(error)) => {
            Some(format!("\u{13}{:22}\u{13}GOTO{}:\r", "", error.line? + generator::LINE_STEP))
        }
        (Stop::Ready, None) => snapshot.text().contains("BREAK").then(|| "CONT:\r".to_owned()),
        _ => None,
    }
}

/// The number of stops at which the engines were compared, or the first difference.
fn compare(trial: &Trial, slice: u64) -> Result<usize, String> {
    let emulated = trial.clone().options(|options| options.cycle_limit = Some(LONGEST_RUN));
    let mut sessions = [emulated.start(Engine::Emulated), trial.start(Engine::Native)];
    for stops in 0..RESTARTS {
        let expected = finish(&mut sessions[0]);
        // The engines' clocks differ, so a limit on the time stops them at different points.
        if expected.stop == Stop::Seconds {
            return Ok(stops);
        }
        finish_in_slices(&mut sessions[1], slice).difference_from(&expected).map_or(Ok(()), Err)?;
        let Some(keys) = restart(&expected) else { return Ok(stops + 1) };
        sessions.iter_mut().for_each(|session| session.type_keys(keys.as_bytes()));
    }
    Ok(RESTARTS)
}

#[test]
fn the_engines_agree() {
    let (seeds, mut failures) = (seeds(200), Vec::new());
    for seed in seeds.clone() {
        let mut rng = Rng::with_seed(seed);
        // A program that takes too long is replaced by another.
        loop {
            let text = generator::program(&mut rng);
            let text = if rng.bool() { generator::typing::retyped(&text, &mut rng) } else { text };
            let slice = if rng.bool() { u64::MAX } else { rng.u64(1..50_000) };
            match compare(&trial_for(&text, &mut rng), slice) {
                Ok(0) => continue,
                Ok(_) => {}
                Err(difference) => {
                    println!("seed {seed}: {difference}\n{text}");
                    failures.push(seed);
                }
            }
            break;
        }
    }
    assert_eq!(failures, [] as [u64; 0], "of seeds {seeds:?}");
}

#[test]
fn slicing_a_run_changes_neither_results_nor_time() {
    for seed in seeds(40) {
        let mut rng = Rng::with_seed(seed);
        let text = generator::program(&mut rng);
        let trial = trial_for(&text, &mut rng);
        let [(whole, whole_time), (sliced, sliced_time)] = [u64::MAX, rng.u64(1..5000)].map(|slice| {
            let mut session = trial.start(Engine::Native);
            (finish_in_slices(&mut session, slice), time_of(&session))
        });
        assert_eq!((sliced.difference_from(&whole), sliced_time), (None, whole_time), "seed {seed}\n{text}");
    }
}

fn time_of(session: &Session) -> (u64, [u8; 3]) {
    (session.cycles(), [160, 161, 162].map(|address| session.machine().peek(address)))
}

/// Either any bytes at all, or well-linked lines of bytes that lean towards BASIC.
fn noise(rng: &mut Rng) -> Vec<u8> {
    if rng.u8(..4) == 0 {
        return (0..rng.usize(..600)).map(|_| rng.u8(..)).collect();
    }
    let listing = Trial::new(&generator::program(rng)).setup.program.unwrap().files.remove(0).bytes;
    let mut program = Program::from_bytes(&listing).unwrap();
    for Line { tokens, .. } in &mut program.lines {
        for _ in 0..rng.usize(..3) {
            let (index, keyword) = (rng.usize(..tokens.len()), rng.u8(token::END..=token::GO));
            tokens[index] = if rng.bool() { keyword } else { rng.u8(1..) };
        }
    }
    program.to_bytes(Expansion::None.basic_start())
}

#[test]
fn random_bytes_neither_panic_nor_outlast_the_time_limit() {
    const LIMIT: u64 = 1_500_000;
    for seed in seeds(150) {
        let trial = Trial::of_bytes(noise(&mut Rng::with_seed(seed)), Expansion::None)
            .options(|options| (options.compile_at_once, options.cycle_limit) = (true, Some(LIMIT)));
        let mut session = trial.start(Engine::Native);
        for _ in 0..RESTARTS {
            // Typing RUN can itself hang the firmware, before the limit starts to count.
            let Some(stop) = session.run(2 * LIMIT) else { break };
            let Some(keys) = restart(&Snapshot::take(&mut session, stop)) else { break };
            session.type_keys(keys.as_bytes());
        }
        assert!(session.cycles() < 2 * LIMIT, "seed {seed}");
    }
}
