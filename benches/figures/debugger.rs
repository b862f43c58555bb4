//! How soon `vicrun debug` goes back, an hour into a run.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::Instant;

use crate::process::Bench;
use crate::table;

/// Printed after each command, to tell when that has ended.
const MARK: &str = "987654";
/// Machine code that runs once, before Life.
const OPENING: &str = "5 POKE 251,1:POKE 828,96:SYS 828\n";
/// The breakpoint that is set after the hour, the command that is timed, and a part of its answer.
const CASES: [(&str, &str, &str); 15] = [
    ("", "back", "line "),
    ("", "backi", "$"),
    ("", "last W", "line 40"),
    ("", "last 36879", "line 60"),
    ("", "last 251", "line 5"),
    ("break 110", "reverse", "line 110"),
    ("break *828", "reverse", "$033C"),
    ("break 460 if G=1", "reverse", "line 460"),
    ("break 660 if G=1 AND N=2", "reverse", "line 660"),
    ("break 460 if SQR(G)=1", "reverse", "line 460"),
    ("break 660 if SIN(X*Y+G)>2", "reverse", "start of the run"),
    ("break 660 if STR$(G)+\"!\"=\" 1!\"", "reverse", "line 660"),
    ("break 460 if FRE(0)=0", "reverse", "start of the run"),
    ("break 660 if PEEK(36879)=0", "reverse", "start of the run"),
    ("watch N if G*G=1 AND N=2", "reverse", "N "),
];

pub fn run(bench: &Bench) {
    table::heading("Going back, an hour into our own life.bas", &["New breakpoint", "Command", "Time"]);
    bench.write("hour.bas", OPENING.to_owned() + include_str!("../../basic/life.bas"));
    let mut command = bench.vicrun("debug hour.bas --headless --seconds 3600");
    let mut console = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("vicrun");
    let (mut input, mut output) =
        (console.stdin.take().expect("a pipe"), BufReader::new(console.stdout.take().expect("a pipe")).lines());
    let mut obey = |commands: &str| -> String {
        writeln!(input, "{commands}\nprint {MARK}").expect("a running debugger");
        output.by_ref().map(|line| line.expect("text")).take_while(|line| line != MARK).collect()
    };
    for (breakpoint, command, expected) in CASES {
        obey(&format!("delete\ncontinue\n{breakpoint}"));
        let start = Instant::now();
        let answer = obey(command);
        let milliseconds = start.elapsed().as_secs_f64() * 1000.0;
        assert!(answer.contains(expected), "{command}: {answer}");
        table::row(&[breakpoint, command, &table::figure(milliseconds, " ms")]);
    }
    drop(input);
    console.wait().expect("an exit status");
}
