//! What ordinary VIC programs do is compiled, and still right.

use vicrun::machine::Key;
use vicrun::session::{Engine, Event, Input, Session};

use crate::common::scratch::Scratch;
use crate::trial::{Trial, finish, finish_in_slices, with_code};

const WORK: &str = "FOR I=1 TO 20:C=C+(I*K AND 15):NEXT";
/// Installs an interrupt handler that counts at 251 and 252, and goes on with the stock one.
const COUNT_INTERRUPTS: &str = "120,169,73,141,20,3,169,3,141,21,3,88,96,230,251,208,2,230,252,76,191,234";

#[track_caller]
fn assert_compiled(session: &Session, text: &str) {
    let share = session.native_share();
    assert!(share > 0.9 && session.handed_over().is_none(), "{share} {:?}: {text}", session.handed_over());
}

#[test]
fn idioms_are_compiled() {
    let idioms = [
        "POKE 162,0:WAIT 162,1",
        "POKE 37154,127:C=C+(PEEK(37152) AND 128):POKE 37154,255:POKE 37139,0:C=C+(PEEK(37151) AND 60)",
        "X=K AND 1:IF N$ THEN C=C+1",
        "GET A:POKE 631,48+(K AND 7):POKE 198,1:GET A,B%:C=C+A",
        "PRINT \"AB\";CHR$(20);CHR$(20);CHR$(20);\"CD\";",
        "POKE 209,22*(K AND 7):POKE 210,30:POKE 211,K AND 15:PRINT \"*\";",
        "PRINT \"{home}{down}{left}{inst}\":POKE 218,132:PRINT TAB(K AND 15)\"*\"",
        "A$=STR$(K)+\"X\":C=C+LEN(A$)",
        "POKE 631,48+(K AND 7):POKE 632,13:POKE 198,2:INPUT \"N\";A:C=C+A",
        "TI$=\"010000\":C=C+INT(TI/1E5)",
        "POKE 1,88:POKE 2,220:C=C+USR(K-500)",
        "POKE 781,K AND 7:POKE 782,3:POKE 783,0:SYS 65520",
    ];
    for idiom in idioms {
        let text = format!("10 POKE 56,28:FOR K=1 TO 1000\n20 {idiom}\n30 NEXT:PRINT:PRINT C");
        assert_compiled(&Trial::new(&text).agreed().0, &text);
    }
}

#[test]
fn a_run_of_wrong_guesses_soon_ends() {
    for (statement, rounds) in [("V#=K*9999999*9", 500), ("IF K*9999999*9>0 THEN C=C+1", 3000)] {
        let lines = (0..20).map(|index| {
            let name = format!("{}{}", ["V", "W"][index / 10], index % 10);
            format!("{} {}\n", 20 + index, statement.replace("V#", &name))
        });
        let text = format!("10 FOR K=1 TO {rounds}\n{}90 NEXT:PRINT C", lines.collect::<String>());
        assert_compiled(&Trial::new(&text).options(|options| options.cycle_limit = None).agreed().0, &text);
    }
}

#[test]
fn sequential_files_are_compiled() {
    let text = "10 OPEN 2,8,2,\"F,S,W\":FOR K=1 TO 2000:PRINT#2,\"N\";K;\",\";K/4:NEXT:CLOSE 2\n20 OPEN 2,8,2,\"F\"\n\
        30 GET#2,A$:INPUT#2,N$,A:C=C+A+VAL(N$):IF ST=0 THEN 30\n40 PRINT C";
    let (session, end) = Trial::new(text).agreed();
    assert_compiled(&session, text);
    assert_eq!(end.text().trim(), "2501250");
}

#[test]
fn a_jump_whose_digits_are_poked_is_compiled() {
    let text = "1 GOTO10\n2 GOTO3\n3 C=C+1:RETURN\n4 C=C+1000:RETURN\n10 FOR K=1 TO 900:POKE 4110,51+(K AND 1):GOSUB 2:NEXT:PRINT C";
    let (session, end) = Trial::new(text).agreed();
    assert_compiled(&session, text);
    assert_eq!(end.text().trim(), "450450");
}

#[test]
fn a_loop_beside_a_rare_step_is_compiled() {
    for rare in ["SYS 828", "IF N$ THEN C=C+1", "CLR:DIM A(9):K=PEEK(900)"] {
        let rest = format!("10 POKE 900,0\n20 K=PEEK(900)+1:POKE 900,K\n30 {rare}\n40 {WORK}:{WORK}:IF K<200 THEN 20");
        assert_compiled(&Trial::new(&with_code("96", &rest)).agreed().0, &rest);
    }
}

#[test]
fn a_program_that_keeps_starting_afresh_is_compiled() {
    let count = "POKE 252,PEEK(252)-(PEEK(251)=255):POKE 251,PEEK(251)+1 AND 255:IF PEEK(252)<4 THEN";
    for (start, again) in [
        ("CLR:DIM A(9),B$(2,PEEK(251) AND 7):A(3)=5:X=A(3)+1:B$(2,0)=STR$(X):Y$=B$(2,0)", "10"),
        ("POKE 52,28:POKE 56,28:CLR:DEF FNA(Z)=Z*2:READ A,B$:X=FNA(A):DATA 4,A", "RUN"),
        ("FOR I=1 TO 3:GET K$", "RUN 10"),
        ("POKE 7680,81", "RUN"),
    ] {
        let text = format!("10 {start}\n20 {count} {again}");
        assert_compiled(&Trial::new(&text).agreed().0, &text);
    }
}

#[test]
fn a_held_key_leaves_only_the_interrupts_to_the_6502() {
    let text = format!("10 FOR K=1 TO 300:{WORK}:IF PEEK(197)=17 THEN H=H+1\n20 NEXT:GET A$:PRINT A$;H>290;C");
    let [emulated, native] = [Engine::Emulated, Engine::Native].map(|engine| {
        let mut session = Trial::new(&text).start(engine);
        session.send(Event { at: session.now(), inputs: vec![Input::Press(Key::A.into())] });
        (finish(&mut session).text(), session)
    });
    assert!(emulated.0.starts_with("A-1") && native.0 == emulated.0, "{} {}", emulated.0, native.0);
    assert_compiled(&native.1, &text);
}

#[test]
fn wait_ends_in_the_jiffy_that_it_waits_for() {
    let text = "10 FOR K=1 TO 200:POKE 162,0:WAIT 162,16:S=S+PEEK(162):NEXT:PRINT S";
    let (session, end) = Trial::new(text).options(|options| options.profile = true).agreed();
    assert_compiled(&session, text);
    assert_eq!(end.text().trim(), "3200");
}

#[test]
fn a_programs_own_handler_takes_every_interrupt() {
    // The powers take several jiffies each.
    for work in [WORK, "X=K^1.5+K^2.5", "POKE 253,0:X=K^1.5:IF PEEK(162)=PEEK(253) THEN X=RND(0)", "WAIT 251,1"] {
        let report = "30 POKE 37166,127:PRINT TI-PEEK(251)-256*PEEK(252);TI";
        let start = "10 SYS 828:POKE 37166,127:TI$=\"000000\":POKE 251,0:POKE 252,0:POKE 37166,192";
        let text = with_code(COUNT_INTERRUPTS, &format!("{start}\n20 FOR K=1 TO 900:{work}\n25 NEXT\n{report}"));
        let [(whole, session), (sliced, other)] = [u64::MAX, 7001].map(|slice| {
            let mut session = Trial::new(&text).start(Engine::Native);
            (finish_in_slices(&mut session, slice), session)
        });
        assert_eq!((sliced.difference_from(&whole), other.cycles()), (None, session.cycles()), "{work}");
        let numbers: Vec<u64> = whole.text().split_whitespace().map(|number| number.parse().unwrap()).collect();
        assert!(numbers[0] == 0 && numbers[1].abs_diff(session.cycles() / 18_472) < 20, "{work}: {numbers:?}");
        assert!(session.native_share() > 0.85, "{work}: {}", session.native_share());
    }
}

#[test]
fn the_cursor_blinks_at_its_own_pace() {
    let text = "10 POKE 204,0:T=TI\n20 B=PEEK(207):IF B<>L THEN L=B:N=N+1\n30 IF TI<T+2010 THEN 20\n40 PRINT N";
    let mut session = Trial::new(text).start(Engine::Native);
    assert_eq!(finish(&mut session).text().trim(), "101");
    assert_compiled(&session, text);
}

#[test]
fn the_share_counts_only_what_compiled_code_ran() {
    let mut session = Trial::new("10 GOTO 10").start(Engine::Native);
    session.send(Event { at: 10_000_000, inputs: vec![Input::Engine(Engine::Emulated)] });
    session.run(20_000_000);
    assert!((0.48..0.5).contains(&session.native_share()), "{}", session.native_share());

    let scratch = Scratch::with("10 FOR I=1 TO 9000:NEXT");
    let [emulated, native] = ["", "--native"].map(|engine| {
        scratch.run(&format!("{engine} --stats stats.json"));
        scratch.stats()["native_share"].as_f64().unwrap()
    });
    assert!(emulated == 0.0 && (0.95..1.0).contains(&native), "{emulated} {native}");
}
