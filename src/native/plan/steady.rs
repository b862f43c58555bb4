//! Finding the variables that stand for constants. Listings are full of them, since BASIC reads one faster than digits.

use std::slice;

use crate::basic::syntax::{Action, Function, Number, Part, Place, Tree, Walk};

/// Marks the scalars that only one statement sets, from literals and others of their kind.
pub fn steady_scalars(program: &Tree) -> Vec<bool> {
    let mut setters = vec![0_usize; program.scalars.len()];
    for step in &program.steps {
        let places = match &step.action {
            Action::Assign(place, _) | Action::Read(place) | Action::Get(place) => slice::from_ref(place),
            Action::Input { places, .. } => places,
            Action::For { counter, .. } => &[Place::Scalar(*counter)],
            _ => &[],
        };
        for place in places {
            if let Place::Scalar(scalar) = *place {
                setters[scalar] += 1;
            }
        }
    }
    let mut is_steady = vec![false; program.scalars.len()];
    for step in &program.steps {
        if let Action::Assign(Place::Scalar(scalar), value) = &step.action {
            is_steady[*scalar] = setters[*scalar] == 1 && !value.has(|part| may_vary(part, &is_steady));
        }
    }
    is_steady
}

fn may_vary(part: Part, is_steady: &[bool]) -> bool {
    use Number::{Binary, Constant, Group, Negate, Variable};
    match part.number() {
        Some(&Variable(Place::Scalar(scalar))) => !is_steady[scalar],
        Some(Number::Function(function, _)) => {
            matches!(function, Function::Rnd | Function::Peek | Function::Fre | Function::Pos)
        }
        number => !matches!(number, Some(Constant(_) | Group(_) | Negate(_) | Binary(..))),
    }
}
