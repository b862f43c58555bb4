//! `vicrun debug`, from a pipe, in a terminal and beside a window.

use crate::common::scratch::{Outcome, Scratch, outcome};
use crate::{GAME, WITH_CODE};

fn debug(scratch: &Scratch, commands: &str) -> Outcome {
    scratch.write("commands", commands);
    let commands = std::fs::File::open(scratch.path("commands")).unwrap();
    outcome(scratch.command("debug test.bas --headless").stdin(commands))
}

/// Lines that start with `> ` are the commands, and the others are what they print.
#[track_caller]
fn assert_dialogue(scratch: &Scratch, dialogue: &str) {
    let lines = dialogue.lines().map(str::trim).filter(|line| !line.is_empty());
    let (commands, answers): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with("> "));
    let outcome = debug(scratch, &commands.iter().map(|line| format!("{}\n", &line[2..])).collect::<String>());
    let printed: Vec<_> = outcome.stdout.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    assert_eq!((printed.join("\n"), outcome.stderr.as_str(), outcome.status), (answers.join("\n"), "", 0));
}

#[test]
fn the_walkthrough_in_the_manual_is_true() {
    let manual = std::fs::read_to_string(crate::common::in_repository("docs/debugging.md")).unwrap();
    let blocks = |kind: &str| -> String {
        manual.split(&format!("```{kind}\n")).skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
    };
    let dialogue = blocks("console").replace("(vicrun) ", "> ").replace("$ vicrun debug scores.bas --headless", "");
    assert_dialogue(&Scratch::with(&blocks("basic")), &dialogue.replace("scores.bas", "test.bas"));
}

#[test]
fn a_long_search_ends_before_the_next_command_is_read() {
    let scratch = Scratch::with("10 FOR I=1 TO 20000\n20 NEXT");
    let stdout = debug(&scratch, "continue\nbreak 20 if SQR(I*I)<2\nreverse\nprint i\n").stdout;
    assert!(stdout.ends_with("Breakpoint 1\nline 20: NEXT\n1\n"), "{stdout}");
}

#[test]
fn it_steps_into_over_and_out() {
    let dialogue = "
        line 10: DIM SUM(5)
        > step 3
        line 30: GOSUB 60
        > next
        line 30:2: GOSUB 100
        > step
        line 100: SUM(SLOT)=TURN*10
        > where
        line 100: SUM(SLOT)=TURN*10
        called from line 30:2: GOSUB 100
        in the loop of line 20, with TURN at 1 of 9, step 1
        > out
        1
        line 40: NEXT
        > variables
        NAME$ = \"ADA\"
        TURN = 1
        SLOT = 1
        SUM() = 0 to 5
        > back 2
        line 100:2: PRINT SLOT;";
    assert_dialogue(&Scratch::with(GAME), dialogue);
}

#[test]
fn it_stops_on_conditions_and_watches_and_sets_variables() {
    let dialogue = "
        line 10: DIM SUM(5)
        > break 60:2 if turn=2
        Breakpoint 1: line 60:2 if turn=2
        > continue
        1
        Breakpoint 1
        line 60:2: IF TURN=3 THEN SLOT=SLOT+1
        > set name$=name$+\"M\"
        > set slot=0
        > ? name$
        \"ADAM\"
        > watch sum()
        Watch 2: SUM()
        > c
        SUM(0) changes from 0 to 20
        line 100:2: PRINT SLOT;
        > delete
        > set turn=9
        > c
        0
        The program has ended";
    assert_dialogue(&Scratch::with(GAME), dialogue);
}

#[test]
fn it_follows_a_sys_and_comes_back() {
    let dialogue = "
        line 10: FOR A=828 TO 840
        > labels test.lbl
        > break 20
        Breakpoint 1: line 20
        > c
        Breakpoint 1
        line 20: SYS 828
        > step
        $033C  A2 03     LDX #$03
        > next 2
        $0341  CA        DEX
        > break *bump
        Breakpoint 2: $0345 (bump)
        > c
        Breakpoint 2
        $0345  EE 00 1E  bump: INC $1E00
        > back
        $033E  20 45 03  JSR bump
        > memory 828,3
        $033C  A2 03 20
        > delete
        > out
        line 20:2: PRINT \"BACK\"
        > back
        line 20: SYS 828";
    assert_dialogue(&Scratch::with(WITH_CODE).holding("test.lbl", "al C:0345 .bump\n"), dialogue);
}

#[test]
fn a_program_that_asks_gets_keys() {
    let dialogue = "
        line 10: INPUT A
        > c
        ?
        The program waits for input, such as `type ADA{return}`
        line 10: INPUT A
        > type 21{return}
        > c
        21
        42
        The program has ended";
    assert_dialogue(&Scratch::with("10 INPUT A:PRINT A*2"), dialogue);
}

#[test]
fn a_bad_command_is_refused_and_the_next_is_obeyed() {
    let bad = [
        "leap",
        "break 55",
        "break 10:9",
        "break 10 if (",
        "break 10 if 1 then",
        "print 1/0",
        "print",
        "watch 1+",
        "step x",
        "set 1",
        "poke 1,256",
    ];
    let outcome = debug(&Scratch::with(GAME), &(bad.join("\n") + "\nprint 6*7\n"));
    assert_eq!(outcome.stderr.lines().filter(|line| line.starts_with("error: ")).count(), bad.len(), "{outcome:?}");
    assert!(outcome.stdout.ends_with("\n42\n"), "{outcome:?}");
}

#[test]
fn an_error_shows_its_values_without_a_debugger_on_both_engines() {
    for engine in ["", "--native"] {
        let outcome = Scratch::with(GAME).run(engine);
        assert!(outcome.stderr.ends_with("\n  SLOT is 6; TURN is 5; SUM has 0 to 5\n"), "{outcome:?}");
    }
}

#[cfg(unix)]
#[test]
fn in_a_terminal_ctrl_c_breaks_in_and_the_arrow_recalls_a_command() {
    let scratch = Scratch::with("10 PRINT\"GOING\"\n20 GOTO 20");
    let script = "export XDG_STATE_HOME=$PWD/state; exec \"$@\"";
    let Some(tmux) = crate::common::tmux::Tmux::start(scratch, script, "debug test.bas --headless") else { return };
    for (shown, keys) in [
        ("(vicrun)", &["c", "Enter"][..]),
        ("\nGOING", &["C-c"]),
        ("GOTO 20\n(vicrun)", &["?6*7", "Enter"]),
        ("42\n(vicrun)", &["Up", "0", "Enter"]),
    ] {
        tmux.wait_for_text(shown);
        tmux.command(&[&["send-keys"], keys].concat());
    }
    tmux.wait_for_text("420");
}

#[test]
fn ctrl_c_ends_a_long_search_and_leaves_the_run_where_it_was() {
    let scratch = Scratch::with("10 FOR I=1 TO 2E5\n20 NEXT");
    let script = "export XDG_STATE_HOME=$PWD/state; exec \"$@\"";
    let Some(tmux) = crate::common::tmux::Tmux::start(scratch, script, "debug test.bas --headless") else { return };
    for (shown, keys) in [
        ("(vicrun)", &["c", "Enter"][..]),
        ("has ended", &["break 20 if RND(0)+SQR(SQR(I))=0", "Enter"]),
        ("=0\n(vicrun)", &["reverse", "Enter"]),
        ("searching further back", &["C-c"]),
        ("here\n(vicrun)", &["?I+1", "Enter"]),
    ] {
        tmux.wait_for_text(shown);
        tmux.command(&[&["send-keys"], keys].concat());
    }
    tmux.wait_for_text("200002");
}

#[cfg(target_os = "linux")]
#[test]
fn the_pause_key_of_the_window_goes_on_and_breaks_in() {
    use crate::common::process::{Running, wait_for};
    let Some(x) = crate::common::x_server::XServer::start() else { return };
    let scratch = Scratch::with("10 PRINT\"GOING\"\n20 GOTO 20");
    let mut command = scratch.command("debug test.bas");
    command.stdin(std::process::Stdio::piped()).stdout(scratch.create("stdout"));
    let mut running: Running = x.show(&scratch, command);
    wait_for(|| scratch.text("stdout"), |text| text.contains("line 10"));
    x.xdotool("key ctrl+p");
    x.wait_for_text("GOING");
    x.xdotool("key ctrl+p");
    wait_for(|| scratch.text("stdout"), |text| text.ends_with("line 20: GOTO 20\n"));
    x.xdotool("key ctrl+q");
    assert_eq!(running.status(), Some(0));
}
