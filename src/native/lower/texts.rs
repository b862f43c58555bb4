//! String expressions. Each gives a [`Handle`].

use super::Lowering;
use crate::basic::float::Accumulator;
use crate::basic::syntax::{Number, Text};
use crate::native::cost;
use crate::native::ir::{Bounds, Value};
use crate::native::runtime::{Handle, helper, strings};

const LONGEST: i64 = u8::MAX as i64;

impl Lowering<'_> {
    pub(super) fn text(&mut self, text: &Text) -> Value {
        match text {
            Text::Literal(span) => {
                self.charge(cost::TEXT_LITERAL);
                Handle::of_program_text(span.start as u16, span.len() as u8).0.into()
            }
            Text::Variable(place) => self.text_place(place),
            Text::Group(inner) => {
                self.charge(cost::GROUP);
                self.text(inner)
            }
            Text::Join(left, right) => {
                let operands = [self.text(left), self.text(right)];
                self.call(helper!(strings::join), &operands)
            }
            Text::Chr(code) => {
                let code = self.text_argument(code);
                self.call(helper!(strings::character), &[code])
            }
            Text::Str(number) => {
                let helpers = [helper!(strings::format::<i32>), helper!(strings::format::<Accumulator>)];
                let (helper, number) = self.by_form(number, helpers);
                self.call(helper, &[number])
            }
            Text::Left(source, count) => {
                let operands = [self.text(source), 0.into(), self.text_argument(count)];
                self.call(helper!(strings::middle), &operands)
            }
            Text::Right(source, count) => {
                let operands = [self.text(source), self.text_argument(count)];
                self.call(helper!(strings::right), &operands)
            }
            Text::Mid(source, position, count) => {
                self.charge(cost::TEXT_ARGUMENT);
                let (source, position) = (self.text(source), self.number(position));
                let start = self.floor_within(position, Bounds::new(1, LONGEST)).plus(-1);
                let count = count.as_ref().map_or(LONGEST.into(), |count| self.text_argument(count));
                self.call(helper!(strings::middle), &[source, start, count])
            }
            Text::Error(_) => unreachable!("the step was found compilable"),
            Text::Clock => {
                self.charge(cost::CLOCK_TEXT);
                self.call(helper!(strings::clock), &[self.path.budget])
            }
        }
    }

    fn text_argument(&mut self, number: &Number) -> Value {
        self.charge(cost::TEXT_ARGUMENT);
        self.byte(number)
    }
}
