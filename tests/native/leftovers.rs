//! Programs that read what the interpreter leaves behind get the same from both engines.

use crate::trial::{Trial, finish, with_code};

/// Long enough to be compiled.
const LOOP: &str = "FOR I=1 TO 400:S=S+I:NEXT";
/// Copies the low byte of the last variable, an integer, to 251.
const READ_LAST_VARIABLE: &str = "160,1,177,71,133,251,96";

#[track_caller]
fn printed(text: &str) -> String {
    let [usual, at_once] = [false, true]
        .map(|at_once| Trial::new(text).options(|options| options.compile_at_once = at_once).agreed().1.text());
    assert_eq!(usual, at_once);
    usual.trim().to_owned()
}

#[test]
fn machine_code_finds_the_last_variable() {
    for call in ["SYS 828", "SYS P+0*X%", "GOSUB 90", "POKE 252,USR(0) AND 0"] {
        let rest = format!(
            "10 P=828:POKE 1,60:POKE 2,3:FOR K=1 TO 400:X%=K AND 7:X%=X%:{call}:C=C+PEEK(251):NEXT:PRINT C:END\n\
             90 SYS 828:RETURN"
        );
        assert_eq!(printed(&with_code(READ_LAST_VARIABLE, &rest)), "1400", "{call}");
    }
}

#[test]
fn the_first_call_from_a_compiled_loop_finds_it_too() {
    let rest = "10 X%=0:FOR K=1 TO 900:S=S+K:IF K=777 THEN X%=42:POKE 780,0:SYS 828\n20 NEXT:PRINT PEEK(251)";
    assert_eq!(printed(&with_code(READ_LAST_VARIABLE, rest)), "42");
}

#[test]
fn machine_code_and_peek_see_all_of_scratch_memory() {
    let work = "A$=STR$(K)+\"X\":X=K/7:RESTORE:READ B:GOSUB 90";
    for address in (3..115).chain(255..264).chain(496..506) {
        let load = format!("173,{},{},133,251,96", address % 256, address / 256);
        for look in ["SYS 828:C=C+PEEK(251)", "POKE 252,PEEK(P):C=C+PEEK(252)"] {
            let rest = format!("10 P={address}:FOR K=1 TO 30:{work}:{look}:NEXT:PRINT C:END\n90 RETURN");
            Trial::new(&with_code(&load, &rest)).agreed();
        }
    }
}

#[test]
fn the_first_peek_after_compiled_code_is_right_too() {
    for address in (3..115).chain(255..264) {
        for look in ["C=PEEK(P)", "IF K THEN POKE 251,PEEK(P)", "PRINT \"{home}\";PEEK(P)"] {
            let work = "A$=STR$(K)+\"X\":X=K/7:RESTORE:READ B";
            let text = format!("10 P=900:FOR K=1 TO 40:IF K=40 THEN P={address}\n20 {work}:{look}\n30 NEXT:DATA 5");
            Trial::new(&text).agreed();
        }
    }
}

#[test]
fn so_is_machine_code_that_reads_it_only_now_and_then() {
    // The routine at 828 returns at once unless A is set. That at 838 always does.
    let code = format!("240,6,{READ_LAST_VARIABLE},0,96");
    for call in ["POKE 780,-(K=333):POKE 783,-2*(K<>333):X%=X%:SYS 828", "SYS 838+8*(K=333)+0*X%"] {
        let rest = format!("10 FOR K=1 TO 400:X%=K:{call}:NEXT:PRINT PEEK(251)");
        assert_eq!(printed(&with_code(&code, &rest)), "77", "{call}");
    }
}

#[test]
fn machine_code_that_reads_only_its_own_parameters_is_no_hand_over() {
    // Evaluates a comma and a number, and copies the accumulator's exponent to 251.
    let rest = format!("10 FOR K=1 TO 30:SYS 828,K:C=C+PEEK(251):{LOOP}:NEXT:PRINT C");
    let (session, end) = Trial::new(&with_code("32,253,206,32,138,205,165,97,133,251,96", &rest)).agreed();
    assert_eq!((session.handed_over(), end.text().trim()), (None, "3964"));
}

#[test]
fn a_zero_keeps_its_sign() {
    let text = "10 I=0:P=0:S=0:DIM A(60):P=PEEK(47)+256*PEEK(48)+7\n20 FOR I=0 TO 60:POKE P+5*I+1,128:NEXT\n\
                30 FOR I=0 TO 60:S=S+A(I):B$=STR$(A(I)):NEXT:PRINT S;A(50);B$";
    assert_eq!(printed(text), "0 -0 -0");
}

#[test]
fn assigning_zero_clears_the_unused_bytes() {
    let text = "10 Z=0:P=PEEK(45)+256*PEEK(46)+5:FOR I=1 TO 300:POKE P,7:Z=0:S=S+PEEK(P):NEXT:PRINT S";
    assert_eq!(printed(text), "0");
}

#[test]
fn a_string_as_a_condition_goes_by_what_came_before() {
    let ways = [
        ("X=I AND 1:", "200"),
        ("X%=(I AND 3)/4:", "300"),
        ("B$=LEFT$(\"A\",I AND 1):", "200"),
        ("X=I AND 1:B$=A$:", "200"),
        ("GOSUB 90:", "100"),
        ("IF I AND 1 THEN X=0\n15 ", "0"),
    ];
    for (before, count) in ways {
        let text = format!(
            "10 A$=\"A\":FOR I=1 TO 400:{before}IF A$ THEN S=S+1\n20 NEXT:PRINT S:END\n90 X=(I AND 3)=0:RETURN"
        );
        assert_eq!(printed(&text), count, "{before}");
    }
}

#[test]
fn a_replay_has_the_files_too() {
    let text = "10 OPEN 2,8,2,\"F,S,W\":FOR K=1 TO 300:PRINT#2,K:NEXT:CLOSE 2:OPEN 2,8,2,\"F\"\n\
        20 POKE 900,165:POKE 901,69:POKE 902,96:FOR K=1 TO 300:INPUT#2,Z:NEXT\n30 SYS 900:PRINT CHR$(PEEK(780))";
    assert_eq!(Trial::new(text).agreed().1.text().trim(), "Z");
}

#[test]
fn a_call_may_follow_an_empty_statement_after_then() {
    for then in ["THEN:", "THEN : :", "THEN\n20 IF K>300 THEN "] {
        let rest = format!("10 FOR K=1 TO 400:IF K>300 {then}SYS 828\n30 NEXT:PRINT PEEK(251)");
        assert_eq!(printed(&with_code("169,7,133,251,96", &rest)), "7", "{then}");
    }
}

/// Returns the first letter of the last variable, at 780.
const NAME_LAST_VARIABLE: &str = "POKE 900,165:POKE 901,69:POKE 902,96";

#[test]
fn a_replay_has_the_keys_too() {
    let text = format!(
        "10 {NAME_LAST_VARIABLE}:FOR K=1 TO 300:GET A$:B$=B$+A$:NEXT:Z=1:IF 1 THEN 30\n30 SYS 900:PRINT CHR$(PEEK(780));B$"
    );
    assert_eq!(Trial::new(&text).typing("ABC").agreed().1.text().trim(), "ZABC");
}

#[test]
fn a_replay_goes_past_the_prompt() {
    let text = format!("10 {NAME_LAST_VARIABLE}:{LOOP}:FOR Z=1 TO 300:NEXT Z:END\n30 SYS 900:PRINT CHR$(PEEK(780))");
    let (mut session, _) = Trial::new(&text).options(|options| options.compile_at_once = true).agreed();
    session.type_keys(b"GOTO 30\r");
    assert_eq!(finish(&mut session).text().split_whitespace().last(), Some("Z"));
}

#[test]
fn a_cursor_far_below_the_screen_finds_the_same_links() {
    // The table of links runs on into the work bytes of multiplication.
    for row in 72..82 {
        Trial::new(&format!("10 FOR K=1 TO 400:X=K*1.37/7:NEXT:POKE 214,{row}:{LOOP}:PRINT:PRINT \"A\"")).agreed();
    }
}

#[test]
fn so_does_one_that_plot_puts_there() {
    for row in 70..82 {
        let text = format!("10 FOR K=1 TO 400:X=K*1.37/7:POKE 781,-{row}*(K=400):POKE 783,0:SYS 65520:NEXT:PRINT");
        Trial::new(&text).agreed();
    }
}

#[test]
fn a_read_is_noticed_during_a_hand_over() {
    let text = format!(
        "10 Z=0:{NAME_LAST_VARIABLE}:FOR K=1 TO 400:IF K=400 THEN IF Y=0 THEN POKE PEEK(45)+256*PEEK(46)+3,128:GOTO 30\n\
         20 NEXT\n30 SYS 900:PRINT CHR$(PEEK(780))"
    );
    let (session, end) = Trial::new(&text).options(|options| options.compile_at_once = true).agreed();
    assert!(session.is_handed_over() && end.text().trim() == "Y", "{}", end.text());
}
