//! Random BASIC programs that mostly run for a while, end by themselves and never depend on the time.

mod expressions;
mod statements;
mod transfers;
pub mod typing;

use fastrand::Rng;

pub const LINE_STEP: u16 = 10;
const SUBROUTINES: usize = 2;
const COUNTERS: [&str; 3] = ["I", "J", "K"];
/// A jump to the stock interrupt handler, where only the high byte of the vector has to change.
const OWN_HANDLER: &str = "POKE 959,76:POKE 960,191:POKE 961,234:POKE 789,3";

/// Comes first, so that the digit in line 2 is at 4110.
const SWITCH: &str = "1 GOTO10\n2 GOTO3\n3 A=A+1:RETURN\n4 B=B/2:RETURN\n";

/// Lines name their targets by marks, which [`Generator::numbered`] replaces.
struct Generator<'a> {
    rng: &'a mut Rng,
    lines: Vec<String>,
    /// The line at which each mark stands.
    marks: Vec<usize>,
    /// The subroutines and functions below this number may not be called, which rules out recursion.
    first_callable: usize,
    /// One choice in this many is of something likely to be an error.
    rarity: u32,
}

pub fn program(rng: &mut Rng) -> String {
    let rarity = *rng.choice(&[25, 100, 400]).unwrap();
    let mut generator = Generator { rng, lines: Vec::new(), marks: vec![0; SUBROUTINES], first_callable: 0, rarity };
    generator.preamble();
    let rounds = generator.rng.u8(2..12);
    generator.lines.push(format!("FOR R=1 TO {rounds}"));
    generator.block(0, 6);
    let ending = generator.pick(&["END", "END", "END", "RUN", "RUN 10", "CLR:GOTO 10", "FOR I=1 TO 2:CLR:GOTO 10"]);
    generator.lines.push(format!("NEXT R:POKE 829,PEEK(829)+1:IF PEEK(829)<6 THEN {ending}"));
    generator.lines.push("END".to_owned());
    for subroutine in 0..SUBROUTINES {
        (generator.first_callable, generator.marks[subroutine]) = (subroutine + 1, generator.lines.len());
        generator.block(2, 2);
        generator.lines.push("RETURN".to_owned());
    }
    generator.data();
    SWITCH.to_owned() + &generator.numbered()
}

impl Generator<'_> {
    fn pick<'t>(&mut self, choices: &[&'t str]) -> &'t str {
        choices[self.rng.usize(..choices.len())]
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    fn is_reckless(&mut self) -> bool {
        self.one_in(self.rarity)
    }

    fn preamble(&mut self) {
        // A small heap makes garbage collection frequent.
        let heap = self.pick(&[
            "POKE 56,PEEK(46)+3:CLR",
            "POKE 56,PEEK(46)+4:CLR",
            "POKE 56,PEEK(46)+4",
            "POKE 658,1",
            "A=RND(-3)",
            OWN_HANDLER,
        ]);
        let variables =
            self.pick(&["A=1:B=2:C=3:X=.5:Y=0:N%=7:M%=0:A$=\"ABC\":B$=\"\":C$=A$+\"12\"", "A=5:B$=\"7.5\""]);
        // 829 counts the times that the program has started afresh.
        let arrays = self.pick(&[
            "DIM P(7),Q%(3,3),S$(3),T(1,3,1)",
            "DIM P(7+LEN(B$+B$)),S$(3+PEEK(829)),W,T(1,3,1),C$,Q%(3+A,3+PEEK(829)/2)",
            "DIM T(1,3,1):IF PEEK(829) AND 1 THEN DIM Q%(3,4),P(T(0,1,1)+7)",
        ]);
        // Nothing else sets these, though a POKE may change the first variable.
        let constants = self.pick(&["D=4:E=.37:O=D*E", "O=D+1:D=3:E=1/D", "E=16777217:D=2"]);
        let [first, second] = if self.rng.bool() { [variables, constants] } else { [constants, variables] };
        self.lines.extend([heap, first, second, arrays].map(str::to_owned));
        // USR is BASIC's own ABS, INT or negation, and SYS 1000 counts at 828.
        let usr = self.pick(&["88:POKE 2,220", "204:POKE 2,220", "180:POKE 2,223"]);
        self.lines.push(format!("POKE 1,{usr}:POKE 1000,238:POKE 1001,60:POKE 1002,3:POKE 1003,96"));
        for (index, name) in ["F", "G"].into_iter().enumerate() {
            self.first_callable = index + 1;
            let (parameter, body) = (self.pick(&["X", "A", "U"]), self.number(2));
            self.lines.push(format!("DEF FN{name}({parameter})={parameter}+{body}"));
        }
        self.first_callable = 0;
    }

    fn data(&mut self) {
        for _ in 0..2 {
            let items: Vec<&str> = (0..8).map(|_| self.datum()).collect();
            self.lines.push(format!("{}DATA {}", self.rng.choice(["", "REM", "A=1:"]).unwrap(), items.join(",")));
        }
        self.lines.push("DATA 1,2,3,4,5,6,7,8,9".to_owned());
    }

    fn datum(&mut self) -> &'static str {
        if self.is_reckless() {
            self.pick(&["AB C", "\"A,:\"", "\"A\"B", "1E39"])
        } else {
            self.pick(&["1", "-7", " 300 ", "", "2.5", "1E3", "0"])
        }
    }

    fn block(&mut self, depth: usize, most: usize) {
        for _ in 0..self.rng.usize(1..=most) {
            match self.rng.u8(..12) {
                0 | 1 if depth < COUNTERS.len() => self.for_loop(depth),
                2 => self.skip(depth),
                3 if depth == 0 => self.goto_loop(),
                6 if self.one_in(3) => self.text_condition(),
                7 if depth == 0 && self.one_in(2) => self.file(),
                8 if self.one_in(3) => self.typed_reply(),
                4 | 5 => {
                    let line = format!("IF {} THEN {}", self.condition(), self.statements());
                    self.lines.push(line);
                }
                _ => {
                    let line = self.statements();
                    self.lines.push(line);
                }
            }
        }
    }

    /// It goes by what came before it, on its own line or on any way to it.
    fn text_condition(&mut self) {
        let before = if self.rng.bool() { format!("{}:", self.statement()) } else { String::new() };
        let line = format!("{before}IF {} THEN A=A+1", self.text_variable());
        self.lines.push(line);
    }

    fn for_loop(&mut self, depth: usize) {
        let ranges = [
            "0 TO 3",
            "1 TO 2",
            "-1 TO 1",
            "1 TO 6",
            "1 TO D",
            "D TO 0 STEP -1",
            "0 TO I AND 3",
            "0 TO 1 STEP O",
            "3 TO 1 STEP -1",
            "0 TO 1 STEP .5",
            "1 TO 2.5",
            "2 TO -.5 STEP -2",
            "5 TO 1",
            "1 TO R/4",
            "R TO 0 STEP -3",
            "0 TO 5 STEP R",
            "1 TO -3 STEP -R",
            "0 TO 0 STEP 0",
            "1 TO .1*20",
            "1 TO 1-2^-33",
            "2147483646 TO 2147483647",
            "-1 TO -1E10 STEP -2E9",
            "1 TO 4E9 STEP 2E9",
        ];
        let (counter, range) = (COUNTERS[depth], self.pick(&ranges));
        self.lines.push(format!("FOR {counter}={range}"));
        self.block(depth + 1, 3);
        let (after, condition) = (self.new_mark(), self.condition());
        match self.rng.u8(..8) {
            0 | 1 => self.lines.push(format!("IF {condition} THEN {after}")),
            2 if self.first_callable > 0 => self.lines.push(format!("IF {condition} THEN RETURN")),
            3 => self.lines.push(format!("IF {condition} THEN NEXT {counter}:GOTO {after}")),
            _ => {}
        }
        let next = match self.rng.u8(..5) {
            0 => "NEXT".to_owned(),
            1 => format!("FOR L=1 TO 2:NEXT L,{counter}"),
            _ => format!("NEXT {counter}"),
        };
        self.lines.push(next);
        self.place(&after);
    }

    fn goto_loop(&mut self) {
        self.lines.push("W=0".to_owned());
        let top = self.new_mark();
        self.place(&top);
        self.block(1, 2);
        self.lines.push(format!("W=W+1:IF W<3 GOTO {top}"));
    }

    fn skip(&mut self, depth: usize) {
        let after = self.new_mark();
        let line = match self.rng.u8(..3) {
            0 => format!("ON {} GOTO {after},{after}", self.below(4)),
            1 => format!("IF {} THEN GO TO {after}", self.condition()),
            _ => format!("IF {} THEN {after}", self.condition()),
        };
        self.lines.push(line);
        self.block(depth + 1, 1);
        self.place(&after);
    }

    fn new_mark(&mut self) -> String {
        self.marks.push(0);
        mark(self.marks.len() - 1)
    }

    /// Puts the mark at the next line.
    fn place(&mut self, name: &str) {
        let index = (0..self.marks.len()).find(|&index| mark(index) == name).unwrap();
        self.marks[index] = self.lines.len();
    }

    fn numbered(&self) -> String {
        let number = |line: usize| (line + 1) * usize::from(LINE_STEP);
        let text: String =
            self.lines.iter().enumerate().map(|(line, text)| format!("{} {text}\n", number(line))).collect();
        self.marks
            .iter()
            .enumerate()
            .fold(text, |text, (index, &line)| text.replace(&mark(index), &number(line).to_string()))
    }
}

fn mark(index: usize) -> String {
    format!("<<{index}>>")
}
