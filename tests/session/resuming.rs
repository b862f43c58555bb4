//! A run that is cut into slices, cloned, or saved and resumed is the same run.

use std::fs;

use fastrand::Rng;
use vicrun::machine::Tv;
use vicrun::session::state::State;
use vicrun::session::{Engine, Options, Session, Stop};

use crate::common::in_repository;
use crate::common::scratch::Scratch;
use crate::common::sessions::{self, fingerprint};
use crate::generator;

const PLAYING: &str =
    "{wait .4}1{return} {joy left+fire .3}{hold shift+a .2}{fire}{paddles 9 99+fire}7{return}{wait .2}ab";
/// Each round sets both VIAs and the VIC at random, and reads them and the open bus. IRQ and NMI are only counted.
const CHIP_TORTURE: &str = "\
10 FOR I=828 TO 849:READ B:POKE I,B:NEXT:POKE 792,60:POKE 793,3
20 DATA 72,230,251,169,127,141,29,145,104,64,0,0,0,0,0,0,0,0,0,0,0,0
30 R=INT(RND(1)*11)+4:IF R<>14 OR RND(1)<.2 THEN POKE 37136+R,RND(1)*255 OR 64
40 POKE 36864+RND(1)*6,RND(1)*256:POKE 36874+RND(1)*5,RND(1)*256
50 S=(S*3+PEEK(37136+RND(1)*16)+PEEK(38400)+PEEK(36868)+PEEK(36870)+PEEK(37120))AND 4095:GOTO 30";

fn options(engine: Engine, seed: u64) -> Options {
    Options {
        engine,
        seed,
        cycle_limit: Some(4_000_000),
        stop_when_waiting: true,
        transcript: true,
        ..Options::default()
    }
}

fn programs() -> impl Iterator<Item = (u64, Tv, String)> {
    let bundled = fs::read_dir(in_repository("basic")).unwrap().map(|entry| entry.unwrap().path());
    let mut texts: Vec<_> = bundled
        .filter(|path| path.extension().unwrap() == "bas")
        .map(|path| fs::read_to_string(path).unwrap())
        .collect();
    texts.sort();
    texts.extend([CHIP_TORTURE; 12].map(String::from));
    let generated = |seed| generator::program(&mut Rng::with_seed(seed));
    texts.extend((0..40).map(generated));
    texts.extend((40..50).map(|seed| generator::typing::retyped(&generated(seed), &mut Rng::with_seed(seed))));
    (0..).zip(texts).map(|(seed, text)| (seed, Tv::ALL[seed as usize % 2], text))
}

fn start(tv: Tv, text: &str, options: Options) -> Session {
    let mut session = sessions::start_on(tv, text, options);
    sessions::send_script(&mut session, PLAYING);
    session
}

/// Runs to the stop in slices, with `between` after each. Returns all that a user could tell apart.
fn outcome(
    mut session: Session,
    seed: u64,
    longest: u64,
    mut between: impl FnMut(Session) -> Session,
) -> impl PartialEq + std::fmt::Debug {
    let (mut rng, mut printed, mut errors) = (Rng::with_seed(seed), Vec::new(), Vec::new());
    loop {
        let stop = session.run(if longest == u64::MAX { longest } else { rng.u64(1..=longest) });
        printed.extend(session.take_printed().petscii().iter().copied().map(char::from));
        errors.extend(session.take_errors());
        if let Some(stop) = stop {
            return (stop, session.cycles(), fingerprint(&session), String::from_iter(printed), errors);
        }
        session = between(session);
    }
}

#[test]
fn saving_and_resuming_at_any_cycle_changes_nothing() {
    for (seed, tv, text) in programs() {
        let options = options(Engine::Emulated, seed);
        let whole = format!("{:?}", outcome(start(tv, &text, options.clone()), seed, u64::MAX, |session| session));
        let broken = format!(
            "{:?}",
            outcome(start(tv, &text, options.clone()), seed, 500_000, |session| {
                State::read(&session.save_state()).unwrap().resume(None, options.clone()).unwrap()
            })
        );
        assert_eq!(broken, whole, "{text}");
    }
}

#[test]
fn slicing_cloning_and_watching_change_nothing_on_either_engine() {
    for ((seed, tv, text), engine) in programs().flat_map(|program| Engine::ALL.map(|engine| (program.clone(), engine)))
    {
        let whole =
            format!("{:?}", outcome(start(tv, &text, options(engine, seed)), seed, u64::MAX, |session| session));
        let mut rng = Rng::with_seed(seed);
        let paced = Options { paced: true, ..options(engine, seed) };
        let sliced = outcome(start(tv, &text, paced), seed, 60_000, |session| {
            let mut copy = session.clone();
            copy.set_drawing(rng.bool());
            copy.set_sample_rate(rng.bool().then_some(48_000));
            copy
        });
        assert_eq!(format!("{sliced:?}"), whole, "{engine:?}: {text}");
    }
}

#[test]
fn a_state_of_either_engine_gives_the_same_answer_on_the_other() {
    let listing = "10 DIM A(99):FOR I=1 TO 40:FOR J=0 TO 99:A(J)=A(J)+I*J:A$=STR$(J):GOSUB 30:NEXT J,I:PRINT A(99);S:END\n30 S=S+LEN(A$):RETURN";
    for (first, second) in [("--native", "--native"), ("--native", ""), ("", "--native")] {
        let scratch = Scratch::with(listing);
        assert_eq!(scratch.run(&format!("{first} --seconds 20 --save-state s.vicstate")).stdout, "");
        assert_eq!(scratch.succeed(&format!("s.vicstate --headless {second}")).stdout, " 81180  11600 \n");
    }
}

#[test]
fn a_note_goes_on_in_the_same_phase() {
    let mut session = sessions::start("10 POKE 36878,15:POKE 36874,130:POKE 36877,200:GOTO 10", Options::default());
    session.set_sample_rate(Some(48_000));
    session.run(1_234_567);
    let mut resumed = State::read(&session.save_state()).unwrap().resume(None, Options::default()).unwrap();
    let mut copy = session.clone();
    let [expected, found] = [&mut copy, &mut resumed].map(|session| {
        session.take_samples();
        assert_eq!(session.run(500_000), None::<Stop>);
        // The steps between samples do not depend on the level that the output filter has settled at.
        session.take_samples().windows(2).map(|pair| f64::from(pair[1]) - f64::from(pair[0])).collect::<Vec<_>>()
    });
    let product = |left: &[f64], right: &[f64]| left.iter().zip(right).map(|(left, right)| left * right).sum::<f64>();
    let likeness = product(&expected, &found) / (product(&expected, &expected) * product(&found, &found)).sqrt();
    assert!(likeness > 0.95, "{likeness}");
}

#[test]
fn open_files_go_on_where_they_were_and_the_clock_counts_from_the_first_run() {
    let listing = "10 OPEN 2,8,2,\"IN,S,R\":OPEN 3,8,3,\"OUT,S,W\":OPEN 4,1,1,\"COPY\"\n\
        20 INPUT#2,A:E=ST:PRINT#3,A*2:PRINT#4,A:PRINT A:IF E=0 THEN 20\n30 CLOSE 2:CLOSE 3:CLOSE 4";
    let numbers: String = (1..=100).map(|number| format!("{number}\r")).collect();
    let [whole, broken] = [(); 2].map(|()| Scratch::with(listing).holding("in.seq", &numbers));
    let expected = whole.run("--dump dump --stats stats.json").stdout;

    let mut printed = broken.run("--seconds 0.7 --save-state s.vicstate").stdout;
    printed += &broken.succeed("s.vicstate --headless --seconds 1.3 --save-state s.vicstate").stdout;
    printed += &broken.succeed("s.vicstate --headless --dump dump --stats stats.json").stdout;
    assert_eq!(printed.replace(char::is_whitespace, ""), expected.replace(char::is_whitespace, ""));
    assert_eq!(broken.stats()["cycles"], whole.stats()["cycles"]);
    for name in ["out.seq", "copy.seq", "dump"] {
        assert!(broken.read(name) == whole.read(name), "{name}");
    }
}
