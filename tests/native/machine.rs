//! Compiled code shares the machine with the 6502: keys, the prompt, machine code and the stack.

use vicrun::machine::Key;
use vicrun::session::{Button, Engine, Event, Input, Session, Stop};

use crate::common::vicrun;
use crate::trial::{Trial, finish};

fn endless(text: &str) -> Session {
    let mut session = Trial::new(text).options(|options| options.cycle_limit = None).start(Engine::Native);
    assert_eq!(session.run(50_000_000), None);
    session
}

fn tap(session: &mut Session, key: Key) {
    let inputs = vec![Input::Press(key.into()), Input::Wait(60_000), Input::Release(key.into())];
    session.send(Event { at: session.now(), inputs });
    session.run(60_000);
    // The KERNAL has to see the key come up, even if the prompt is waiting.
    let until = session.cycles() + 40_000;
    while session.cycles() < until {
        session.run(1000);
    }
}

#[test]
fn the_stop_key_breaks_in_and_cont_goes_on() {
    let mut session = endless("10 FOR I=1 TO 1E9:GOSUB 20:NEXT\n20 S=S+2:IF Q THEN PRINT S/I:END\n30 RETURN");
    tap(&mut session, Key::RunStop);
    assert!(finish(&mut session).text().contains("BREAK IN"));
    session.type_keys(b"CONT\r");
    assert_eq!(session.run(50_000_000), None);
    tap(&mut session, Key::RunStop);
    finish(&mut session);
    session.type_keys(b"Q=1:CONT\r");
    assert!(finish(&mut session).text().ends_with("\r 2 \r"));
}

#[test]
fn restore_with_the_stop_key_warm_starts() {
    let mut session = endless("10 GOTO 10");
    session.send(Event { at: 0, inputs: vec![Input::Press(Button::Restore)] });
    tap(&mut session, Key::RunStop);
    let end = finish(&mut session);
    assert!(end.stop == Stop::Ready && !end.text().contains("BREAK"));
}

#[test]
fn a_pressed_key_reaches_get_and_peek() {
    let mut session = endless("10 GET K$:IF K$=\"\" THEN 10\n20 PRINT K$;PEEK(197)");
    tap(&mut session, Key::Q);
    assert_eq!(finish(&mut session).text().trim(), "Q 48");
}

#[test]
fn typed_keys_reach_get_and_wait() {
    let text = "10 FOR I=1 TO 60:WAIT 198,1:GET K$:S=S+ASC(K$):NEXT:PRINT S";
    assert_eq!(Trial::new(text).typing(&"AB".repeat(30)).agreed().1.text().trim(), "3930");
}

#[test]
fn run_at_the_prompt_is_native_again() {
    // The 6502 would need hours for this many cycles.
    let trial = Trial::new("10 FOR I=1 TO 1E8:NEXT:PRINT I").options(|options| options.cycle_limit = None);
    let end = finish(&mut trial.typing("RUN\r").start(Engine::Native));
    assert_eq!(end.text().matches("100000001").count(), 2);
}

#[test]
fn a_subroutine_called_from_the_prompt_returns_there() {
    let trial =
        Trial::new("10 END\n20 FOR I=1 TO 300:S=S+J:NEXT:RETURN").typing("FOR J=1 TO 3:GOSUB 20:NEXT:PRINT S\r");
    assert!(trial.agreed().1.text().contains("1800"));
}

#[test]
fn usr_runs_on_the_6502() {
    // The USR jump goes to the routine that multiplies by ten.
    let text = "10 POKE 1,226:POKE 2,218:FOR I=1 TO 300:S=S+USR(I):T=T+1:NEXT:PRINT S;T";
    assert_eq!(Trial::new(text).agreed().1.text().trim(), "451500  300");
}

#[test]
fn the_stack_runs_out_at_the_same_depth() {
    let statements = [
        "N=N+1",
        "N=1+(N+(0+(0)))",
        "N=N+1+P(P(P(0)))",
        "N=FNA(FNA(N))",
        "N=N+LEN(MID$(\"A\",1,ABS(1)))",
        "P(0*-0)=1",
        "POKE 828,0+1*NOT -1",
        "PRINT TAB(0+0*0);",
        "A$=\"\"+(STR$(N)+CHR$(1+0))",
        "RESTORE:READ P(0+0*0)",
        "GET A$(0+0*0)",
        "FOR J=0 TO 1 STEP 1+0*(0):NEXT",
        "N=Q(0,0,0+0)",
        "ON 0+0*0 GOTO 20",
        "N=(\"\"<LEFT$(\"A\",1+0))",
    ];
    // Each count of loops leaves another remainder of the seven bytes that a GOSUB takes.
    for (statement, loops) in statements.into_iter().flat_map(|statement| (0..7).map(move |loops| (statement, loops))) {
        let loops: String = (0..loops).map(|index| format!("FOR L{index}=0 TO 1:")).collect();
        let text = format!("10 DEF FNA(X)=X+.5:DIM P(1),Q(0,0,0):{loops}DATA 0\n20 {statement}:D=D+1:GOSUB 20");
        let (_, end) = Trial::new(&text).options(|options| options.compile_at_once = true).agreed();
        assert!(end.text().contains("OUT OF MEMORY"), "{text}");
    }
}

#[test]
fn the_deepest_nesting_is_still_compiled() {
    // The 6502 would need many minutes for this many cycles.
    let loops: String = (0..9).map(|index| format!("FOR L{index}=1 TO 7:")).collect();
    let text = format!("10 {loops}N=N+1:{}PRINT N", "NEXT:".repeat(9));
    let end = finish(&mut Trial::new(&text).options(|options| options.cycle_limit = None).start(Engine::Native));
    assert_eq!(end.text().trim(), "40353607");
}

#[test]
fn an_error_in_the_middle_of_read_gives_its_items_back() {
    let text = "10 FOR I=1 TO 99:RESTORE:READ A:READ B,C(I/9):NEXT:DATA 1,2,3";
    assert!(Trial::new(text).typing("READ D:PRINT D\r").agreed().1.text().ends_with("\r 2 \r"));
}

#[test]
fn code_outlasts_clr() {
    let text =
        "10 CLR:DIM A(50):FOR I=1 TO 50:A(I)=A(I-1)+I:NEXT:N=PEEK(828)+1:POKE 828,N:IF N<9 THEN 10\n20 PRINT A(50)";
    // Otherwise host code would be made whenever that came to pay.
    let (mut session, end) = Trial::new(text).options(|options| options.compile_at_once = true).agreed();
    assert_eq!(end.text().trim(), "1275");
    let mut run_again = || {
        session.type_keys(b"POKE 828,0:RUN\r");
        finish(&mut session);
        session.compile_time()
    };
    let settled = (0..4).map(|_| run_again()).max();
    assert_eq!(Some(run_again()), settled);
}

#[test]
fn a_long_program_is_compiled_in_parts_that_agree() {
    let body: String = (1..300).map(|n| format!("{} A=A+{n}:IF A>999 THEN A=A/2:GOSUB 9000\n", n * 10)).collect();
    let text = format!("1 FOR R=1 TO 25\n{body}8000 NEXT:PRINT A;B:END\n9000 B=B+1:RETURN");
    assert_eq!(Trial::with_memory(&text, vicrun::machine::Expansion::K24).agreed().0.handed_over(), None);
}

#[test]
fn files_work_from_a_compiled_loop() {
    let folder = tempfile::tempdir().unwrap();
    let text = "10 OPEN 2,8,2,\"SUMS,S,W\":FOR I=1 TO 300:S=S+I:PRINT#2,S:NEXT:CLOSE 2\n\
                20 OPEN 2,8,2,\"SUMS,S,R\"\n30 INPUT#2,A:T=T+A:IF ST=0 THEN 30\n40 CLOSE 2:PRINT T\n";
    std::fs::write(folder.path().join("sums.bas"), text).unwrap();
    let output = vicrun().current_dir(&folder).args(["sums.bas", "--native", "--headless"]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), "4545100");
}
