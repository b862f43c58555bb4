//! Expressions, leaning towards the values at which integers and floats part.

use super::Generator;

const SMALL: [&str; 12] = ["0", "1", "1", "2", "3", "5", "7", "10", "22", "100", "255", "256"];
const FRACTIONS: [&str; 9] = [".5", ".1", ".7", "2.5", "3.14159", "1E-3", "99.99", ".", "{pi}"];
const LARGE: [&str; 13] = [
    "32767",
    "32768",
    "65535",
    "65537",
    "46341",
    "16777216",
    "16777217",
    "33554435",
    "999999999",
    "1073741825",
    "2147483647",
    "2147483648",
    "4294967297",
];
const EXTREME: [&str; 5] = ["1.70141183E38", "1E38", "3E-39", "1E-20", "1E20"];

impl Generator<'_> {
    pub(super) fn number(&mut self, depth: u32) -> String {
        if depth == 0 || self.one_in(5) {
            return self.operand();
        }
        let inner = depth - 1;
        match self.rng.u8(..20) {
            0..7 => format!("{}{}{}", self.number(inner), self.pick(&["+", "-", "*", "+", "-"]), self.number(inner)),
            7 => format!("{}/{}", self.number(inner), self.divisor(inner)),
            8 => format!("INT({}/{})", self.operand(), self.divisor(inner)),
            9 => format!("({})", self.number(inner)),
            10 => format!("-{}", self.number(inner)),
            11 => format!("({})", self.condition()),
            12 => format!("({} {} {})", self.word(inner), self.pick(&["AND", "OR", "AND NOT"]), self.word(inner)),
            13 | 14 => format!("{}({})", self.pick(&["INT", "INT", "ABS", "SGN"]), self.number(inner)),
            15 if self.one_in(3) => self.slow_function(inner),
            15 if self.one_in(2) => format!("USR({})", self.number(inner)),
            16 => format!("{}({})", self.pick(&["LEN", "VAL"]), self.text(inner)),
            17 if self.first_callable < 2 => {
                format!("FN{}({})", self.pick(&["F", "G"][self.first_callable..]), self.number(inner))
            }
            18 => self
                .pick(&[
                    "RND(1)",
                    "RND(ABS(R)+1)",
                    "FRE(0)",
                    "FRE(A$+B$)",
                    "POS(0)",
                    "ST",
                    "PEEK(214)",
                    "PEEK(51)",
                    "PEEK(139)",
                    "ASC(A$+\"A\")",
                ])
                .to_owned(),
            _ => format!(
                "PEEK({}+({} AND 15))",
                self.pick(&["7680", "828", "49310", "PEEK(45)+256*PEEK(46)"]),
                self.below(16)
            ),
        }
    }

    fn slow_function(&mut self, depth: u32) -> String {
        let argument = self.number(depth);
        match self.rng.u8(..5) {
            _ if self.is_reckless() => format!("{}({argument})", self.pick(&["SQR", "LOG", "EXP", "TAN"])),
            0 => format!("{}(ABS({argument})+1)", self.pick(&["SQR", "LOG"])),
            1 => format!("({argument})^{}", self.pick(&["2", "3", "0", "-1"])),
            2 => format!("EXP(-ABS({argument}))"),
            3 => format!("RND(-ABS({argument})-1)"),
            _ => format!("{}({argument})", self.pick(&["SIN", "COS", "ATN"])),
        }
    }

    fn operand(&mut self) -> String {
        match self.rng.u8(..16) {
            _ if self.is_reckless() => self.pick(&EXTREME).to_owned(),
            0..4 => self.pick(&SMALL).to_owned(),
            4 => self.pick(&FRACTIONS).to_owned(),
            5 if self.one_in(2) => self.pick(&LARGE).to_owned(),
            5..9 => self.pick(&["R", "R", "I", "J", "K", "U", "D", "E", "O"]).to_owned(),
            _ => self.number_variable(),
        }
    }

    pub(super) fn number_variable(&mut self) -> String {
        match self.rng.u8(..12) {
            0 | 1 => format!("P({})", self.below(8)),
            2 => format!("Q%({},{})", self.below(4), self.below(4)),
            3 if self.one_in(2) => format!("T({},{},1)", self.below(2), self.below(4)),
            3 => format!("Z({})", self.below(8)),
            _ => self.pick(&["A", "A", "B", "B", "C", "X", "Y", "N%", "M%"]).to_owned(),
        }
    }

    fn divisor(&mut self, depth: u32) -> String {
        match self.rng.u8(..4) {
            _ if self.is_reckless() => self.number(depth),
            0 => format!("(ABS({})+1)", self.number(depth)),
            _ => self.pick(&["2", "3", "-7", "10", "256", ".3", "65537", "(R-20)", "-1"]).to_owned(),
        }
    }

    /// Usually fits in 16 bits.
    pub(super) fn word(&mut self, depth: u32) -> String {
        match self.rng.u8(..5) {
            _ if self.is_reckless() => self.number(depth),
            0 => self.pick(&SMALL).to_owned(),
            1 => format!("SGN({})*{}", self.number(depth), self.pick(&["3", "32767", "2.5", ".1"])),
            _ => self.pick(&["R", "N%", "M%", "R*-.7", "R*R", "-32768", "LEN(A$)"]).to_owned(),
        }
    }

    /// Usually from zero to just under `limit`, a power of two.
    pub(super) fn below(&mut self, limit: u32) -> String {
        match self.rng.u8(..5) {
            _ if self.is_reckless() => self.pick(&["R", "A", "-.5", "256", "N%", "X"]).to_owned(),
            0 => format!("RND(1)*{limit}"),
            1 if limit >= 8 && self.one_in(3) => self.pick(&["I", "J", "D"]).to_owned(),
            1 | 2 => self.rng.u32(..limit).to_string(),
            _ => format!("({} AND {})", self.word(0), limit - 1),
        }
    }

    pub(super) fn condition(&mut self) -> String {
        let relation = self.pick(&["=", "<", ">", "<>", "<=", ">=", "=>", "<=>"]);
        match self.rng.u8(..8) {
            0 => format!("{}{relation}{}", self.text(1), self.text(1)),
            1 => format!("R{relation}3 {} {}", self.pick(&["AND", "OR", "OR NOT"]), self.condition()),
            2 => format!("{} AND 1", self.word(0)),
            _ => format!("{}{relation}{}", self.number(1), self.number(1)),
        }
    }

    pub(super) fn text(&mut self, depth: u32) -> String {
        if depth == 0 || self.one_in(4) {
            let literals = ["\"\"", "\"A\"", "\"12.5E1\"", "\" -3\"", "\"THE QUICK BROWN FOX\""];
            return if self.one_in(3) { self.pick(&literals).to_owned() } else { self.text_variable() };
        }
        let inner = depth - 1;
        match self.rng.u8(..10) {
            0..3 => format!("{}+{}", self.text(inner), self.text(inner)),
            3 => format!("{}({},{})", self.pick(&["LEFT$", "RIGHT$"]), self.text(inner), self.below(8)),
            4 => format!("MID$({},1+{})", self.text(inner), self.below(8)),
            5 => format!("MID$({},{},{})", self.text(inner), self.pick(&["1", "2", "R", "255"]), self.below(4)),
            6 => format!("CHR$({})", self.below(256)),
            7 => format!("({})", self.text(inner)),
            _ => format!("STR$({})", self.number(inner)),
        }
    }

    pub(super) fn text_variable(&mut self) -> String {
        if self.one_in(4) { format!("S$({})", self.below(4)) } else { self.pick(&["A$", "B$", "C$"]).to_owned() }
    }
}
