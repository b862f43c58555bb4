//! A renumbered or crunched program does what the original does.

use std::fs;
use std::num::NonZeroU16;

use fastrand::Rng;
use vicrun::basic::{Name, Program, Type};
use vicrun::firmware::{self, ram};
use vicrun::listing::{self, Case, Listing, Numbering, Source};
use vicrun::machine::{Config, Expansion, Tv};
use vicrun::session::{Autostart, Options, Session, Setup, Stop};

use crate::common::in_repository;
use crate::generator;
use crate::support::read;

const LONGEST_RUN: u64 = 3_000_000;

/// What a program prints, less the line numbers in errors, and its numeric variables. `None` if it does not stop.
fn behaviour(program: &Program, expansion: Expansion) -> Option<(Stop, String, Vec<Vec<u8>>)> {
    let start = expansion.basic_start();
    let setup = Setup {
        config: Config { tv: Tv::Pal, expansion, roms: firmware::roms(Tv::Pal), cartridge: Vec::new() },
        program: Some(Autostart::basic(start, program.to_bytes(start))),
        disk: None,
        options: Options {
            cycle_limit: Some(LONGEST_RUN),
            stop_when_waiting: true,
            transcript: true,
            ..Options::default()
        },
    };
    let mut session = Session::new(&setup).unwrap();
    let stop =
        std::iter::repeat_with(|| session.run(u64::MAX)).flatten().next().filter(|&stop| stop != Stop::Seconds)?;
    let printed: String = session.take_printed().petscii().iter().copied().map(char::from).collect();
    let parts: Vec<_> =
        printed.split(" IN ").map(|part| part.trim_start_matches(|it: char| it.is_ascii_digit())).collect();

    let peek = |address| session.machine().peek(address);
    let [first, end] = [ram::VARIABLES_START, ram::ARRAYS_START].map(|at| u16::from_le_bytes([peek(at), peek(at + 1)]));
    let variables = (first..end).step_by(7).map(|at| (at..at + 7).map(peek).collect::<Vec<u8>>());
    let numeric = variables.filter(|entry| matches!(Name([entry[0], entry[1]]).of(), Type::Real | Type::Integer));
    Some((stop, parts.join(" IN "), numeric.collect()))
}

/// Returns how many of the two rewrites were made and compared.
fn compare_rewrites(listing: &Listing, expansion: Expansion, rng: &mut Rng, what: &str) -> usize {
    let Some(expected) = behaviour(&listing.program, expansion) else { return 0 };
    let numbering = Numbering { start: rng.u16(..2000), step: NonZeroU16::new(rng.u16(1..100)).unwrap() };
    let renumbered = listing::renumber(listing, numbering, Case::Auto, Some(expansion)).map(|text| read(&text).program);
    let crunched = listing::crunch(listing, Some(expansion));
    assert!(crunched.iter().all(|crunched| crunched.size() <= listing.program.size()), "{what}");
    let compare = |program: &Program| {
        // The crunched program is the faster one, and the renumbered one may just miss the limit.
        let found = behaviour(program, expansion);
        assert!(
            found.iter().all(|found| *found == expected),
            "{what}\n{}\n{found:?}\n{expected:?}",
            listing::list(program, "", 0)
        );
        usize::from(found.is_some())
    };
    [renumbered, crunched].iter().flatten().map(compare).sum()
}

fn generated(rng: &mut Rng) -> String {
    // These measure the program's size.
    const MEASURES: [&str; 6] =
        ["FRE(0)", "FRE(A$+B$)", "PEEK(51)", "PEEK(45)+256*PEEK(46)", "PEEK(47)+256*PEEK(48)", "PEEK(46)"];
    let text = generator::program(rng).replace("POKE 56,", "POKE 828,");
    MEASURES.iter().fold(text, |text, measure| text.replace(measure, "(200+30)"))
}

fn rewrites_compared(programs: u64, make: impl Fn(&mut Rng) -> String) -> usize {
    let compare = |seed| {
        let mut rng = Rng::with_seed(seed);
        let text = make(&mut rng);
        compare_rewrites(&read(&text), Expansion::None, &mut rng, &text)
    };
    (0..programs).map(compare).sum()
}

#[test]
fn generated_programs_keep_their_meaning() {
    let compared = rewrites_compared(260, generated);
    // The others never stop, or are declined for their machine code.
    assert!(compared > 180, "{compared}");
}

#[test]
fn so_do_untidy_ones() {
    let compared = rewrites_compared(120, |rng| generator::typing::retyped(&generated(rng), rng));
    assert!(compared > 80, "{compared}");
}

#[test]
fn recorded_programs_keep_their_meaning() {
    let (mut rng, mut compared) = (Rng::with_seed(1), 0);
    for folder in ["basic", "compiler-traps", "language", "listings", "programs"] {
        let files = fs::read_dir(in_repository("tests/cases").join(folder)).unwrap();
        let mut paths: Vec<_> = files.map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        for path in paths.iter().filter(|path| path.extension().is_some_and(|end| end == "bas")) {
            let source = Source::decode("case", &fs::read(path).unwrap()).unwrap();
            let listing = listing::tokenize(source, Case::Auto).unwrap();
            let text = listing::list(&listing.program, "", 0);
            // What these give depends on a program's size or speed.
            if !["fre(", "peek(4", "peek(5", "=ti", "ti$"].iter().any(|measure| text.contains(measure)) {
                let expansion = listing::choose_memory(&listing.program, listing.load_address).0;
                compared += compare_rewrites(&listing, expansion, &mut rng, &path.to_string_lossy());
            }
        }
    }
    assert!(compared > 300, "{compared}");
}
