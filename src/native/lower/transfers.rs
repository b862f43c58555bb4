//! PRINT, READ, GET and INPUT, and their forms for files.

use super::Lowering;
use super::places::Cell;
use super::values::{Numeric, Real};
use crate::basic::float::Accumulator;
use crate::basic::syntax::{Expression, Node, Number, Place, Print, Text};
use crate::basic::{Type, token};
use crate::native::cost;
use crate::native::ir::Value;
use crate::native::plan::{continues_read, keyword_of};
use crate::native::runtime::{Handle, Helper, files, helper, input, print, reply};

impl Lowering<'_> {
    pub(super) fn print(&mut self, item: &Print) {
        let (helper, operand) = match item {
            Print::Value(Expression::Number(number)) => {
                self.by_form(number, [helper!(print::number::<i32>), helper!(print::number::<Accumulator>)])
            }
            Print::Value(Expression::Text(text))
                if let Text::Literal(span) = &**text
                    && print::can_show(self.job.program.text(span.clone())) =>
            {
                self.call(helper!(print::literal), &[span.start, span.len()].map(|it| Value::constant(it as i64)));
                return;
            }
            Print::Value(Expression::Text(text)) => (helper!(print::text), self.text(text)),
            Print::Tab(column) => (helper!(print::tab), self.byte(column)),
            Print::Spaces(count) => (helper!(print::spaces), self.byte(count)),
            Print::NextZone => (helper!(print::next_zone), 0.into()),
            Print::NewLine => (helper!(print::new_line), 0.into()),
        };
        self.call(helper, &[operand]);
    }

    pub(super) fn print_file(&mut self, file: &Node<Number>, items: &[Print]) {
        let file = self.byte(file);
        self.call(helper!(files::start_output), &[file]);
        items.iter().for_each(|item| self.print(item));
        self.call(helper!(files::finish_output), &[]);
        self.commit();
    }

    pub(super) fn read(&mut self, place: &Place) {
        let is_first = Value::constant((!continues_read(self.job.program, self.draft.step)).into());
        if self.job.program.type_of(place) == Type::Text {
            self.make_if_missing(place);
            let target = self.text_place(place);
            self.call(helper!(input::read_text), &[is_first, target]);
            self.commit();
        } else {
            self.assign(place, |this| Real::unrounded(this.call(helper!(input::read_number), &[is_first])).into());
        }
    }

    pub(super) fn get(&mut self, place: &Place) {
        self.charge(cost::GET);
        if self.job.program.type_of(place) == Type::Text {
            self.make_if_missing(place);
            let target = self.text_place(place);
            self.call(helper!(input::get_text), &[target, self.path.budget]);
            self.commit();
        } else {
            self.charge(cost::GET_DIGIT);
            self.assign(place, |this| {
                let digit = this.call_free(helper!(input::get_digit), &[this.path.budget], None);
                Numeric::Whole(digit)
            });
        }
    }

    pub(super) fn input(&mut self, prompt: Option<&Text>, places: &[Place]) {
        let prompt = prompt.map_or(Handle::default().0.into(), |prompt| self.text(prompt));
        self.call(helper!(reply::start_typed), &[prompt]);
        let numbers = self.items(places, helper!(reply::text));
        self.call(helper!(reply::finish_typed), &[prompt]);
        self.commit_items(numbers);
    }

    /// INPUT# or GET#.
    pub(super) fn input_file(&mut self, file: &Node<Number>, places: &[Place]) {
        let (file, is_get) = (self.byte(file), keyword_of(self.job.program, self.draft.step) == token::GET);
        self.call(helper!(files::start_input), &[file]);
        let numbers = self.items(places, if is_get { helper!(files::get_text) } else { helper!(reply::text) });
        self.call(helper!(files::finish_input), &[]);
        self.commit_items(numbers);
    }

    /// Returns the numbers, which are stored only once no later item can fail.
    fn items(&mut self, places: &[Place], read_text: Helper) -> Vec<(Cell, Numeric)> {
        let mut numbers = Vec::new();
        for place in places {
            self.require_existing(place);
            if self.job.program.type_of(place) == Type::Text {
                let target = self.text_place(place);
                self.call(read_text, &[target]);
            } else {
                let (cell, bits) = (self.number_place(place), self.call(helper!(reply::number), &[]));
                let value = self.convert_for(cell, Real::unrounded(bits).into());
                self.draft.shadows.extend(cell.scalar.map(|scalar| (scalar, value)));
                numbers.push((cell, value));
            }
        }
        numbers
    }

    fn commit_items(&mut self, numbers: Vec<(Cell, Numeric)>) {
        self.commit();
        numbers.into_iter().for_each(|(cell, value)| self.put(cell, value));
    }
}
