//! Going back finds the very moments that going forward passed.

use proptest::prelude::*;
use vicrun::debug::{Back, Forward, Halt, Statement, Target};
use vicrun::session::Options;

use crate::WITH_CODE;
use crate::common::seeded;
use crate::common::sessions::{fingerprint, send_script, start};
use crate::rig::Rig;

const KEYS: &str = "{wait 0.2}ab{joy up 0.1}c";
const STATEMENTS: [&str; 10] = [
    "A=A+RND(0)",
    "B$=RIGHT$(B$+CHR$(65+A-INT(A/20)*20),30)",
    "GET K$:IF K$<>\"\" THEN PRINT K$;",
    "GOSUB 900",
    "FOR I=1 TO 3:C(I)=C(I)+TI:NEXT",
    "POKE 7700,PEEK(37137)",
    "PRINT A",
    "IF A>2 THEN A=A/2:GOSUB 900",
    "D=FRE(0)+SQR(A)",
    "POKE 828,232:POKE 829,96:SYS 828",
];

/// It never ends.
fn program() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(&STATEMENTS[..]), 1..8).prop_map(|statements| {
        let lines: String = (10..).zip(statements).map(|(number, text)| format!("{number} {text}\n")).collect();
        lines + "800 GOTO 10\n900 E=E+1:RETURN\n"
    })
}

fn point() -> impl Strategy<Value = (Target, String)> {
    const OPERANDS: [&str; 14] = [
        "A",
        "E",
        "N%",
        "C(2)",
        "LEN(B$)",
        "TI/20",
        "PEEK(162)/9",
        "PEEK(7700)/16",
        "(PEEK(37137) AND 4)",
        "PEEK(214)",
        "PEEK(51)/9",
        "3300-FRE(0)",
        "(PEEK(38400) AND 7)",
        "RND(1)*30",
    ];
    let comparison = || {
        (prop::sample::select(&OPERANDS[..]), prop::sample::select(&["<", "=", ">"][..]), 0..16)
            .prop_map(|(left, relation, right)| format!("{left}{relation}{right}"))
    };
    let targets = vec![Target::Statement(Statement { line: 800, number: 1 }), Target::Code(828)];
    (prop::sample::select(targets), prop::collection::vec(comparison(), 1..3).prop_map(|all| all.join(" AND ")))
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn n_steps_forward_and_n_back_restore_each_state(text in program(), steps in 1..80usize, by_instruction: bool) {
        let (forward, back) = if by_instruction { (Forward::Instruction, Back::Instruction) } else { (Forward::Step, Back::Step) };
        let mut rig = Rig::new(&text, KEYS);
        let mut states = vec![rig.state()];
        for _ in 0..steps {
            prop_assert_eq!(rig.go(forward), Halt::Arrived);
            rig.leave_code(forward);
            states.push(rig.state());
        }
        for state in states.iter().rev().skip(1) {
            rig.debugger.go_back(&mut rig.player, back.clone());
            prop_assert_eq!(&rig.state(), state);
        }
        for state in &states[1..] {
            rig.go(forward);
            rig.leave_code(forward);
            prop_assert_eq!(&rig.state(), state);
        }
    }

    #[test]
    fn a_new_condition_is_found_where_it_last_held(text in program(), (target, condition) in point()) {
        let text = text.replace("800 GOTO 10", "800 POKE 828,96:SYS 828:N%=N%+1:IF TI<400 THEN 10\n810 END");
        legs_to_find(&mut Rig::new(&text, KEYS), &text, KEYS, &target, &condition);
    }

    #[test]
    fn breakpoints_and_looks_change_nothing(text in program(), stops in 1..25usize) {
        let mut rig = Rig::new(&text, KEYS);
        let line = Target::Statement(Statement { line: 800, number: 1 });
        rig.debugger.add_point(rig.player.shown(), line, Some("RND(1)<2")).unwrap();
        for watched in ["A", "C()", "7700"] {
            let target = rig.debugger.watchable(rig.player.shown(), watched).unwrap();
            rig.debugger.add_point(rig.player.shown(), target, None).unwrap();
        }
        for stop in 0..stops {
            rig.go(Forward::Continue);
            rig.debugger.evaluate(rig.player.shown(), "B$+STR$(RND(1)+FRE(0)+Z(3))").unwrap();
            if stop % 5 == 3 {
                rig.debugger.go_back(&mut rig.player, Back::Continue);
            }
        }
        let mut plain = start(&text, Options::default());
        send_script(&mut plain, KEYS);
        plain.run(rig.player.shown().now() - plain.now());
        prop_assert_eq!(fingerprint(&plain), rig.state());
    }
}

#[test]
fn a_change_and_a_breakpoint_long_ago_are_found_though_nobody_watched_then() {
    let mut rig = Rig::new("10 A=1:POKE 7900,7\n20 FOR I=1 TO 9000:B=I:NEXT\n30 END", "");
    for (back, place) in [("A", (10, 1)), ("7900", (10, 2)), ("B", (20, 2))] {
        assert_eq!(rig.go(Forward::Continue), Halt::Ended);
        let target = rig.debugger.watchable(rig.player.shown(), back).unwrap();
        assert!(matches!(rig.debugger.go_back(&mut rig.player, Back::Change(target)), Halt::Changed { .. }));
        let Statement { line, number } = rig.debugger.location(rig.player.shown()).unwrap().statement;
        assert_eq!((line, number), place);
    }
    let target = Target::Statement(Statement { line: 20, number: 2 });
    let point = rig.debugger.add_point(rig.player.shown(), target, Some("I=8000")).unwrap();
    assert_eq!(rig.debugger.go_back(&mut rig.player, Back::Continue), Halt::Breakpoint(point.id));
    assert_eq!(rig.debugger.evaluate(rig.player.shown(), "B").unwrap().to_string(), "7999");
    assert_eq!(rig.debugger.go_back(&mut rig.player, Back::Continue), Halt::Beginning);
}

#[test]
fn a_byte_that_machine_code_changed_leads_to_its_instruction() {
    let mut rig = Rig::new(WITH_CODE, "");
    rig.go(Forward::Continue);
    rig.debugger.go_back(&mut rig.player, Back::Change(Target::Byte(7680)));
    let cpu = rig.player.shown().machine().cpu;
    assert_eq!((cpu.pc, cpu.x), (837, 1));
}

#[test]
fn a_new_breakpoint_on_an_instruction_is_found_at_once_however_long_ago_it_ran() {
    let mut rig = Rig::new(&format!("{WITH_CODE}40 FOR I=1 TO 2E4:NEXT"), "");
    rig.go(Forward::Continue);
    let point = rig.debugger.add_point(rig.player.shown(), Target::Code(837), None).unwrap();
    for x in 1..=3 {
        let (halt, legs) = rig.search(Back::Continue);
        assert!(halt == Halt::Breakpoint(point.id) && legs <= 2, "{halt:?} after {legs} legs");
        assert_eq!(rig.player.shown().machine().cpu.x, x);
    }
    assert_eq!(rig.debugger.go_back(&mut rig.player, Back::Continue), Halt::Beginning);
}

#[test]
fn a_new_condition_is_found_where_it_would_have_stopped_the_run_without_replaying_the_rest() {
    let text = "5 DEF FNS(I)=I*I+X:DIM T(3,2)\n\
        10 FOR I=1 TO 3000:IF I=1500 THEN N%=-4:X=.1:A$=\"LIFE\":T(2,1)=7:U$(3)=\"B\":POKE 7700,9\n\
        20 IF I=1503 THEN N%=9:X=2:A$=\"\":T(2,1)=0:U$(3)=\"\":POKE 7700,0\n30 NEXT";
    let line = Target::Statement(Statement { line: 30, number: 1 });
    let conditions = [
        "I=7",
        "I<3",
        "5>=I",
        "X=.1",
        "N%=-4",
        "N%<-3 AND RND(1)<2",
        "(I=9 OR I=1400)",
        "X=0 AND I>1495",
        "I<N%",
        "ZZ",
        "SQR(I)=2",
        "INT(LOG(I)*SIN(1)+ATN(I)-COS(0)+TAN(0)*EXP(1))=2",
        "I^2<50 OR I/7=1",
        "ABS(SGN(N%)-1)=2",
        "NOT I>5",
        "FNS(I+1)=25",
        "T(I AND 3,1)",
        "U$(3)>\"A\"",
        "A$",
        "MID$(A$,2,1)+RIGHT$(A$,2)+LEFT$(A$,1)=CHR$(73)+\"FEL\"",
        "VAL(STR$(I)+\"0\")=ASC(\"F\")+LEN(A$)",
        "PEEK(7700)",
        "TI<30",
        "RND(1)*I<.5 AND RND(1)>0",
        "I=4 AND FRE(0)",
    ];
    assert_found_at_once(text, "", &line, &conditions);
}

#[test]
fn so_is_one_on_the_chips_the_clock_or_free_memory() {
    let text = "5 DIM U$(3):POKE 37139,0\n\
        10 FOR I=1 TO 4000:IF I=900 THEN POKE 36879,8:POKE 36867,40:POKE 38400,5:U$(2)=STR$(I)+\"A\":READ A:POKE 144,66\n\
        20 IF I=903 THEN POKE 36879,27:POKE 36867,46:POKE 38400,1:U$(2)=\"\":READ A:POKE 144,0\n30 NEXT\n40 DATA 1\n50 DATA 2";
    let conditions = [
        "PEEK(36879)=8",
        "(PEEK(36867) AND 126)=40",
        "(15 AND PEEK(38400))=5",
        "(PEEK(37137) AND 4)=0",
        "PEEK(63)=40",
        "PEEK(49152+I)=PEEK(49152) AND I<900",
        "ST",
        "TI$=\"000003\"",
        "FRE(0)=FRE(U$(2)) AND FRE(\"\")+LEN(U$(2))<>FRE(0)",
        "FRE(0)+PEEK(47)+256*PEEK(48)=7656",
    ];
    assert_found_at_once(
        text,
        "{wait 2}{joy up 0.1}",
        &Target::Statement(Statement { line: 30, number: 1 }),
        &conditions,
    );
}

#[test]
fn so_is_one_in_a_program_that_changes_its_text() {
    let text = "1 REM SCORE\n10 FOR I=1 TO 4000:POKE 4104,48+(I AND 7)\n30 NEXT";
    assert_found_at_once(text, "", &Target::Statement(Statement { line: 30, number: 1 }), &["I=7"]);
}

#[test]
fn so_is_one_in_machine_code() {
    // Each round counts at 251 and 252, and leaves 7 at 7700 and 9 at 253 only for a moment, when the count is 770.
    let code = "230,251,208,2,230,252,165,251,201,2,208,26,165,252,201,3,208,20,\
        169,7,141,20,30,169,9,133,253,234,169,32,141,20,30,169,0,133,253,234,\
        160,0,136,208,253,165,252,201,60,208,207,96";
    let text =
        format!("10 FOR A=828 TO 877:READ B:POKE A,B:NEXT:POKE 251,0:POKE 252,0:POKE 253,0:SYS 828\n20 DATA {code}");
    assert_found_at_once(&text, "", &Target::Code(828), &["PEEK(252)=2", "PEEK(251)+256*PEEK(252)=9", "PEEK(252)>99"]);
    assert_found_at_once(&text, "", &Target::Code(855), &["PEEK(7700)=7 AND PEEK(253)"]);
    for (address, condition, stop) in [(253, None, 863), (251, Some("PEEK(252)=1"), 828)] {
        let mut rig = Rig::new(&text, "");
        rig.go(Forward::Continue);
        rig.debugger.add_point(rig.player.shown(), Target::Byte(address), condition).unwrap();
        let (halt, legs) = rig.search(Back::Continue);
        assert!(matches!(halt, Halt::Changed { .. }) && legs <= 2, "{halt:?} after {legs} legs");
        assert_eq!(rig.player.shown().machine().cpu.pc, stop);
    }
}

#[test]
fn so_is_one_on_a_variable_in_machine_code() {
    let text = "10 FOR A=828 TO 833:READ B:POKE A,B:NEXT:DATA 232,208,253,230,251,96\n\
        20 FOR K=1 TO 4000:N%=-(K<9):X=-K/4:SYS 828:NEXT";
    assert_found_at_once(text, "", &Target::Code(831), &["K=333", "N%", "X>-30", "K*2<PEEK(251)+9", "ZZ"]);
}

#[track_caller]
fn assert_found_at_once(text: &str, script: &str, target: &Target, conditions: &[&str]) {
    let mut past = Rig::new(text, script);
    for &condition in conditions {
        let legs = legs_to_find(&mut past, text, script, target, condition);
        assert!(legs <= 2, "{condition} took {legs} legs");
    }
}

/// Sets the breakpoint once `past` has ended, and checks that going back finds where it last stops another run.
#[track_caller]
fn legs_to_find(past: &mut Rig, text: &str, script: &str, target: &Target, condition: &str) -> usize {
    let mut forward = Rig::new(text, script);
    let mut last = (Halt::Beginning, forward.state());
    forward.debugger.add_point(forward.player.shown(), target.clone(), Some(condition)).unwrap();
    assert_eq!(past.go(Forward::Continue), Halt::Ended);
    let point = past.debugger.add_point(past.player.shown(), target.clone(), Some(condition)).unwrap();
    while forward.go(Forward::Continue) != Halt::Ended {
        last = (Halt::Breakpoint(point.id), forward.state());
    }
    let (halt, legs) = past.search(Back::Continue);
    assert_eq!((halt, past.state()), last, "{condition}");
    past.debugger.remove_point(point.id).unwrap();
    legs
}

#[test]
fn a_watch_with_a_new_condition_is_found_without_replaying_the_rest() {
    let mut rig = Rig::new("10 FOR I=1 TO 9000:A=I*I:NEXT", "");
    rig.go(Forward::Continue);
    let target = rig.debugger.watchable(rig.player.shown(), "A").unwrap();
    rig.debugger.add_point(rig.player.shown(), target, Some("SQR(A)<20.5")).unwrap();
    let (halt, legs) = rig.search(Back::Continue);
    assert!(matches!(halt, Halt::Changed { .. }) && legs <= 3, "{halt:?} after {legs} legs");
    assert_eq!(rig.debugger.evaluate(rig.player.shown(), "I").unwrap().to_string(), "20");
}

#[test]
fn a_new_condition_goes_by_the_past_as_it_has_been_changed() {
    let mut rig = Rig::new("10 FOR I=1 TO 6000:B=I-A\n20 NEXT", "");
    let line = Target::Statement(Statement { line: 20, number: 1 });
    let go_back_to = |rig: &mut Rig, condition| {
        assert_eq!(rig.go(Forward::Continue), Halt::Ended);
        let point = rig.debugger.add_point(rig.player.shown(), line.clone(), Some(condition)).unwrap();
        let halt = rig.debugger.go_back(&mut rig.player, Back::Continue);
        rig.debugger.remove_point(point.id).unwrap();
        (halt == Halt::Breakpoint(point.id))
            .then(|| rig.debugger.evaluate(rig.player.shown(), "I").unwrap().to_string())
    };
    assert_eq!(go_back_to(&mut rig, "B=2000").as_deref(), Some("2000"));
    rig.debugger.set(&mut rig.player, "A=1500").unwrap();
    assert_eq!(go_back_to(&mut rig, "B=1000").as_deref(), Some("2500"));
    assert_eq!(go_back_to(&mut rig, "B=400").as_deref(), Some("400"));
    assert_eq!(go_back_to(&mut rig, "B=5000"), None);
}

#[test]
fn an_old_change_is_found_after_its_array_has_moved_or_been_cleared() {
    let wait = "FOR I=1 TO 9000:NEXT";
    for (rest, most_legs) in [(format!("B=1:{wait}:{wait}"), 3), (format!("CLR:DIM C(9),A(5):{wait}"), 9)] {
        let mut rig = Rig::new(&format!("10 DIM A(5):{wait}\n20 A(3)=7\n30 A(3)=0:{wait}:{wait}\n40 {rest}"), "");
        rig.go(Forward::Continue);
        let target = rig.debugger.watchable(rig.player.shown(), "A(3)").unwrap();
        let (halt, legs) = rig.search(Back::Change(target));
        assert!(matches!(halt, Halt::Changed { .. }) && legs <= most_legs, "{halt:?} after {legs} legs");
        assert_eq!(rig.debugger.location(rig.player.shown()).unwrap().statement, Statement { line: 30, number: 1 });
    }
}

#[test]
fn a_long_search_goes_in_legs_and_passes_over_nothing() {
    // The condition is worked out thousands of times a second in the first, and far more often in the second.
    let in_basic = "10 FOR I=1 TO 20000:POKE 1,I/100:NEXT";
    // It counts the byte up from 0 to 200, with INY, BNE, INC 1, LDA 1, CMP #200, BNE and RTS.
    let in_code = "10 FOR A=828 TO 839:READ B:POKE A,B:NEXT:POKE 1,0:SYS 828\n\
                   20 DATA 200,208,253,230,1,165,1,201,200,208,245,96";
    for (text, target) in
        [(in_basic, Target::Statement(Statement { line: 10, number: 3 })), (in_code, Target::Code(828))]
    {
        let mut rig = Rig::new(text, "");
        rig.go(Forward::Continue);
        // Only the interpreter can work out RND(0).
        let condition = "PEEK(1+0*RND(0))/25=INT(PEEK(1)/25) AND PEEK(1+0*RND(0))<101";
        let point = rig.debugger.add_point(rig.player.shown(), target, Some(condition)).unwrap();
        let (halt, legs) = rig.search(Back::Continue);
        assert!(legs > 3 && halt == Halt::Breakpoint(point.id), "{halt:?} after {legs} legs");
        assert_eq!(rig.player.shown().machine().peek(1), 100);
        assert_eq!(rig.go(Forward::Continue), Halt::Ended, "it was not the last time");
    }
}
