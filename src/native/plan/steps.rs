//! Which steps have code, as far as their text decides it.

use crate::basic::syntax::{
    Action, Expression, Number, Operator, Part, Place, ScalarId, Start, Step, StepId, Text, Tree, Walk,
};
use crate::basic::{Name, Type, token};

/// Whether the step is rare, delicate or wrong, and so is always left to the 6502.
pub fn is_interpreted(program: &Tree, id: StepId) -> bool {
    let step = &program.steps[id];
    let is_clock = |place: &Place| is_clock(program, place);
    let has_no_code = match &step.action {
        Action::Read(place) | Action::Get(place) | Action::Dim(place) => is_clock(place),
        Action::If(Expression::Text(_)) => stand_in_for_text(program, id).is_none(),
        Action::On { fault_if_unchosen, .. } => fault_if_unchosen.is_some(),
        Action::PrintFile(..) => keyword_of(program, id) == token::CMD,
        Action::Input { places, .. } => {
            let is_get = keyword_of(program, id) == token::GET;
            places.iter().any(|place| is_clock(place) || is_get && program.type_of(place) != Type::Text)
                || places.iter().skip(1).any(|place| place.has(may_read_element))
        }
        Action::Define(definition) => program.definitions[*definition].fault.is_some(),
        Action::Command(keyword, _) => *keyword != token::CLR,
        _ => false,
    };
    has_no_code
        || step.fault.is_some()
        || step.action.targets().iter().any(|target| target.line.is_none())
        || step
            .action
            .has(|part| part.number().is_some_and(|it| matches!(it, Number::Opaque(..)) && usr_argument(it).is_none()))
}

/// Whether it is TI$.
pub fn is_clock(program: &Tree, place: &Place) -> bool {
    matches!(*place, Place::Scalar(id) if program.scalars[id] == Name::CLOCK_TEXT)
}

/// An element that an INPUT sets is stored only at the end of the statement.
fn may_read_element(part: Part) -> bool {
    matches!(part.number(), Some(Number::Variable(Place::Element(..)) | Number::Call(..)))
}

pub fn usr_argument(number: &Number) -> Option<&Number> {
    let Number::Opaque(token::USR, arguments) = number else { return None };
    if let [Expression::Number(argument)] = &arguments[..] { Some(argument) } else { None }
}

/// Tells apart the statements that share an action.
pub fn keyword_of(program: &Tree, step: StepId) -> u8 {
    program.text(program.code_of(&program.steps[step])).first().copied().unwrap_or(0)
}

/// The GOTO or GOSUB whose line number this POKE changes, if it puts one digit for another.
pub fn rewritten_jump(program: &Tree, address: u16, value: u8) -> Option<StepId> {
    let (step, address) = (program.step_before(address)?, usize::from(address));
    let (Action::Goto(target) | Action::Gosub(target)) = &program.steps[step].action else { return None };
    let is_digit = target.span.contains(&address) && program.text(address..address + 1)[0].is_ascii_digit();
    (is_digit && value.is_ascii_digit()).then_some(step)
}

/// IF on a string variable tests what the accumulator was last used for. After these steps, that is zero just when the
/// scalar that they have set is zero or empty.
pub fn stand_in_for_text(program: &Tree, step: StepId) -> Option<ScalarId> {
    let Action::If(Expression::Text(text)) = &program.steps[step].action else { return None };
    (matches!(**text, Text::Variable(Place::Scalar(_))) && !program.starts_line(step)).then_some(())?;
    let (&scalar, of) = match &program.steps[step - 1].action {
        Action::Assign(Place::Scalar(scalar), _) => (scalar, Type::Real),
        Action::AssignText(place, _) if is_clock(program, place) => return None,
        Action::AssignText(Place::Scalar(scalar), value) if is_temporary(value) => (scalar, Type::Text),
        Action::Get(Place::Scalar(scalar)) => (scalar, Type::Text),
        _ => return None,
    };
    (program.scalars[scalar].of() == of && !is_interpreted(program, step - 1)).then_some(scalar)
}

/// Whether the step is a WAIT that compiled code can wait in, by starting it again and again.
pub fn can_idle(step: &Step) -> bool {
    use Number::{Binary, Constant, Group, Negate, Not, Variable};
    let is_steady = |number: &Number| match number {
        Binary(operator, ..) => *operator != Operator::Power,
        _ => matches!(number, Constant(_) | Variable(_) | Group(_) | Negate(_) | Not(_)),
    };
    matches!(step.action, Action::Wait { .. })
        && step.start == Start::Statement
        && !step.action.has(|part| !part.number().is_some_and(is_steady))
}

/// Whether evaluating it makes a new descriptor.
pub fn is_temporary(text: &Text) -> bool {
    match text {
        Text::Group(inner) => is_temporary(inner),
        other => !matches!(other, Text::Variable(_)),
    }
}

/// Whether the step is a later item of a READ.
pub fn continues_read(program: &Tree, step: StepId) -> bool {
    program.steps[step].start == Start::Within(token::READ) && matches!(program.steps[step - 1].action, Action::Read(_))
}
