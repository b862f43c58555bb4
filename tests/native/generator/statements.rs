//! Statements that do not jump away for good.

use super::{Generator, SUBROUTINES, mark};

/// Leaves room for an IF within the longest line.
const MOST_CHARACTERS: usize = 110;
const CONTROL_CODES: [&str; 16] =
    ["13", "141", "17", "17", "145", "29", "157", "19", "147", "18", "146", "34", "28", "158", "20", "148"];

impl Generator<'_> {
    pub(super) fn statements(&mut self) -> String {
        loop {
            let statements: Vec<String> = (0..self.rng.u8(1..4)).map(|_| self.statement()).collect();
            let line = statements.join(":");
            if line.len() <= MOST_CHARACTERS {
                return line;
            }
        }
    }

    pub(super) fn statement(&mut self) -> String {
        match self.rng.u8(..24) {
            _ if self.is_reckless() => self.mischief(),
            0..8 => self.assignment(),
            8..11 => format!("{}=LEFT$({},30)", self.text_variable(), self.text(2)),
            11 => format!("{}={}", self.text_variable(), self.text(1)),
            12..16 => self.print(),
            16 => {
                format!("POKE {}+{},{}", self.pick(&["7680", "38400", "828", "2000"]), self.below(16), self.below(256))
            }
            17 => self.poke_setting(),
            18 | 19 if self.first_callable < SUBROUTINES => {
                let target = mark(self.rng.usize(self.first_callable..SUBROUTINES));
                if self.rng.bool() {
                    format!("GOSUB {target}")
                } else {
                    format!("ON {} GOSUB {target},{target}", self.below(4))
                }
            }
            20 => format!("READ {},{}", self.number_variable(), self.text_variable()),
            21 => format!("RESTORE:READ {}", self.number_variable()),
            22 if self.rng.bool() => format!("GET {}", self.text_variable()),
            22 => format!("POKE 631,48+{}:POKE 198,1:GET {}", self.below(8), self.number_variable()),
            _ => self
                .pick(&[
                    "A=A+1",
                    "DEF FNG(X)=X*2",
                    "B=B*3+1",
                    "C=C-B",
                    "A=A+A",
                    "X=X/2",
                    "LET N%=N%+1",
                    "SYS 1000",
                    "POKE 4110,51+(R AND 1):GOSUB 2",
                    "I=I+1",
                    "FOR L=1 TO 20:NEXT",
                    "FOR L=R TO 5*D STEP 3:NEXT L",
                    "WAIT 646,255,128",
                    "POKE 162,0:WAIT 162,2",
                    "POKE 37154,127:C=PEEK(37152) AND 128:POKE 37154,255",
                    "TI$=\"120000\":C=INT(TI/1E5)",
                    "TI$=RIGHT$(STR$(1010000+R*1E4),6):A$=LEFT$(TI$,3)",
                    "POKE 37139,0:C=PEEK(37151) AND 60",
                    ":",
                ])
                .to_owned(),
        }
    }

    fn assignment(&mut self) -> String {
        let variable = self.number_variable();
        let is_integer = variable.split('(').next().unwrap().ends_with('%');
        let value = if is_integer && !self.one_in(8) { self.word(2) } else { self.number(3) };
        format!("{variable}={value}")
    }

    fn print(&mut self) -> String {
        let mut statement = "PRINT ".to_owned();
        for _ in 0..self.rng.u8(..4) {
            statement += &match self.rng.u8(..8) {
                0 | 1 => self.number(2),
                2 | 3 => self.text(1),
                4 => format!("{}{})", self.pick(&["TAB(", "SPC("]), self.below(64)),
                5 => "\"TWENTY-THREE CHARACTERS\"".to_owned(),
                _ => format!("CHR$({})", self.pick(&CONTROL_CODES)),
            };
            statement += self.pick(&[";", ";", ","]);
        }
        if self.rng.bool() { statement.trim_end_matches([';', ',']).to_owned() } else { statement }
    }

    fn poke_setting(&mut self) -> String {
        match self.rng.u8(..7) {
            4 => format!(
                "PRINT \"{{home}}{{down}}{{left}}{{inst}}\":POKE 218,{}",
                self.pick(&["132", "158", "30", "159"])
            ),
            0 => format!("POKE 214,6+{}:PRINT", self.below(16)),
            1 => format!("POKE 211,{}", self.below(16)),
            2 => format!("POKE 781,7+{}:POKE 782,3:POKE 783,0:SYS 65520", self.below(16)),
            3 => format!("POKE 209,22*{}:POKE 210,30:POKE 211,{}:PRINT \"**\";:PRINT", self.below(8), self.below(16)),
            _ => format!("POKE {},{}", self.pick(&["646", "199", "212", "658", "36879", "36878"]), self.below(2)),
        }
    }

    fn mischief(&mut self) -> String {
        let statements = [
            "STOP",
            "RETURN",
            "NEXT K",
            "A$=1",
            "A=(1",
            "DIM P(3)",
            "P(1,1)=0",
            "PRINT 1;2;)",
            "DEF FNF(B)=B*B",
            "GET A",
            "A=0:POKE PEEK(45)+256*PEEK(46)+3,R*64 AND 192",
            "POKE 900,165:POKE 901,69:POKE 902,96:SYS 900:C=PEEK(780)",
            "IF A THEN POKE PEEK(45)+256*PEEK(46)+3,R",
            "POKE PEEK(47)+256*PEEK(48)+7,129",
            "A=ASC(B$)",
            "TI$=A$",
            "I=I+.5",
            "I=I-2",
            "H=D+O:D=H",
            "A=FNH(1)",
            "A=((((((((((((((((((((((((((((((1))))))))))))))))))))))))))))))",
            "A$=\"A\"+(\"B\"+(\"C\"+\"D\"))",
            "CLR",
            "A$=A$+A$+A$+A$",
            "FOR V=1 TO 3",
            "PRINT CHR$(14)",
            "POKE 4110,53:GOSUB 2",
            "POKE 1001,134:POKE 1002,2",
            "POKE 1,72:POKE 2,210",
            "PRINT#2,A",
            "INPUT#2,A",
            "OPEN 1,3:PRINT#1,A;B:CLOSE 1",
        ];
        self.pick(&statements).to_owned()
    }
}
