//! Looking at variables, working out expressions, and setting variables.

use std::ops::Range;

use super::{Debugger, Error};
use crate::basic::evaluate::{assignment, evaluate};
use crate::basic::memory::{Variable, Variables};
use crate::basic::{Name, Type, Value};
use crate::firmware::entry;
use crate::front::Player;
use crate::listing::{self, Case, Source};
use crate::session::{Event, Input, Session};
use crate::text::printable;

/// A scalar, an array or an element, under its name in the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shown {
    pub name: String,
    /// For an array, its bounds.
    pub value: String,
    /// How many an array has, and otherwise 0.
    pub elements: usize,
}

impl Debugger {
    /// The scalars, and then the arrays.
    pub fn variables(&self, session: &Session) -> Vec<Shown> {
        let memory = session.machine().memory();
        let show = |variable: &Variable| match variable.extents[..] {
            [] => Shown { name: self.name_of(variable), value: variable.element(0, memory).to_string(), elements: 0 },
            _ => Shown {
                name: self.name_of(variable) + "()",
                value: variable.bounds(),
                elements: variable.element_count(),
            },
        };
        Variables::in_memory(memory).iter().filter(|variable| variable.name.of() != Type::Function).map(show).collect()
    }

    /// Some elements of the array that [`Self::variables`] calls `name`, or `None` if there is no such array.
    pub fn elements(&self, session: &Session, name: &str, indices: Range<usize>) -> Option<Vec<Shown>> {
        let memory = session.machine().memory();
        let wanted = self.array_named(name)?;
        let array = Variables::in_memory(memory).arrays.into_iter().find(|array| array.name == wanted)?;
        let show = |index| Shown {
            name: element_name(&self.name_of(&array), &array.subscripts_of(index)),
            value: array.element(index, memory).to_string(),
            elements: 0,
        };
        Some((indices.start..indices.end.min(array.element_count())).map(show).collect())
    }

    /// The run stays as it is, even if the expression has RND or USR in it.
    pub fn evaluate(&self, session: &Session, expression: &str) -> Result<Value, Error> {
        Ok(evaluate(session.machine(), &self.tokens(expression)?)?)
    }

    /// Does an assignment such as `A(2)=7`. In the past, that gives up what came later.
    pub fn set(&self, player: &mut Player, text: &str) -> Result<(), Error> {
        let session = player.shown();
        let has_failed = session.machine().cpu.pc == entry::HANDLE_ERROR;
        if !(self.is_between_statements(session) || has_failed || session.is_at_prompt()) {
            return Err(Error::MidStatement);
        }
        let changes = assignment(session.machine(), &self.tokens(text)?)?;
        self.poke(player, changes);
        Ok(())
    }

    /// Stores bytes. In the past, that gives up what came later.
    pub fn poke(&self, player: &mut Player, bytes: Vec<(u16, u8)>) {
        let inputs = bytes.into_iter().map(|(address, value)| Input::Poke { address, value }).collect();
        self.send(player, vec![Event { at: player.shown().now(), inputs }]);
    }

    /// Gives the run input. In the past, that gives up what came later.
    pub fn send(&self, player: &mut Player, events: Vec<Event>) {
        player.go_on_from_shown();
        events.into_iter().for_each(|event| player.send(event));
        player.session_mut().deliver_events();
        self.lookout().go_on_from(player.session_mut());
    }

    pub(super) fn name_of(&self, variable: &Variable) -> String {
        self.spelling(variable.name, !variable.extents.is_empty())
    }

    /// As the listing writes the name, or else as BASIC stores it.
    pub(super) fn spelling(&self, name: Name, is_array: bool) -> String {
        self.names.get(&(name, is_array)).map_or(name.to_string(), |spelled| printable(spelled))
    }

    /// Tokenizes what the user has typed, in which the listing's `@aliases` may stand for variables.
    pub(super) fn tokens(&self, text: &str) -> Result<Vec<u8>, Error> {
        let mut aliases: Vec<_> = self.names.iter().filter(|(_, spelling)| spelling.starts_with('@')).collect();
        aliases.sort_by_key(|(_, spelling)| std::cmp::Reverse(spelling.len()));
        let with_alias = |text: String, ((name, _), spelling): (&(Name, bool), &String)| {
            text.replace(&spelling.to_ascii_uppercase(), &name.to_string())
        };
        // The colon keeps a number from joining that of the line, and anything else from passing for a comment.
        let line = aliases.into_iter().fold(format!("0 :{}", text.to_ascii_uppercase()), with_alias);
        let listing = listing::tokenize(Source::new("", &line), Case::Capitals).ok();
        match listing.as_ref().map(|listing| &listing.program.lines[..]) {
            Some([line]) if line.tokens.len() > 1 => Ok(line.tokens[1..].to_vec()),
            _ => Err(Error::NotBasic(printable(text))),
        }
    }
}

pub(super) fn element_name(array: &str, subscripts: &[u16]) -> String {
    format!("{array}({})", subscripts.iter().map(u16::to_string).collect::<Vec<_>>().join(","))
}
