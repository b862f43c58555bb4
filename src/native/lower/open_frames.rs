//! What is known of the frames on top of the stack. Storing them is put off, so a short loop or subroutine needs none.

use crate::basic::syntax::StepId;
use crate::native::ir::Value;
use crate::native::runtime::Field;

const MOST_FRAMES: usize = 4;

#[derive(Clone)]
pub struct OpenFrame {
    bytes: u8,
    /// The origin comes first. A frame that has been stored may lack any of the others.
    pub fields: Vec<(Field, Value)>,
    is_stored: bool,
}

impl OpenFrame {
    pub fn stored(bytes: u8, fields: Vec<(Field, Value)>) -> Self {
        Self { bytes, fields, is_stored: true }
    }

    fn get(&self, field: Field) -> Option<Value> {
        self.fields.iter().find(|&&(it, _)| it == field).map(|&(_, value)| value)
    }
}

/// The innermost last.
#[derive(Clone, Default)]
pub struct OpenFrames(pub Vec<OpenFrame>);

impl OpenFrames {
    pub fn push(&mut self, bytes: u8, fields: Vec<(Field, Value)>) {
        self.0.push(OpenFrame { bytes, fields, is_stored: false });
    }

    /// Of the frame that has `depth` others on it.
    pub fn get(&self, depth: usize, field: Field) -> Option<Value> {
        self.0.iter().nth_back(depth)?.get(field)
    }

    /// The steps that opened them, the innermost first.
    pub fn origins(&self) -> Vec<StepId> {
        self.0.iter().rev().map(|frame| frame.fields[0].1.offset as StepId).collect()
    }

    /// The addresses and values that are outstanding, with the stack pointer at `top`.
    pub fn stores(&self, top: Value) -> impl Iterator<Item = (Value, Value)> {
        let mut next = top;
        self.0.iter().rev().take_while(|frame| !frame.is_stored).flat_map(move |frame| {
            let pointer = next;
            next = next.plus(frame.bytes.into());
            frame.fields.iter().map(move |&(field, value)| (pointer.plus(field.row()), value))
        })
    }

    /// Loading a field again is cheaper than holding a register for it.
    pub fn note_stored(&mut self) {
        for frame in &mut self.0 {
            frame.is_stored = true;
            frame.fields.retain(|(_, value)| value.as_constant().is_some());
        }
        self.0.drain(..self.0.len().saturating_sub(MOST_FRAMES));
    }

    pub fn has_too_many_unstored(&self) -> bool {
        self.0.iter().filter(|frame| !frame.is_stored).count() >= MOST_FRAMES
    }

    /// Whether ways that have these can meet without storing any.
    pub fn are_like(&self, other: &Self) -> bool {
        let is_like = |(one, other): (&OpenFrame, &OpenFrame)| {
            (one.is_stored, one.fields[0]) == (other.is_stored, other.fields[0])
                && (!one.is_stored || one.fields == other.fields)
        };
        self.0.len() == other.0.len() && self.0.iter().zip(&other.0).all(is_like)
    }

    /// Keeps only the frames on top that `other` has too. All must have been stored.
    pub fn keep_shared(&mut self, other: &Self) {
        let pairs = self.0.iter().rev().zip(other.0.iter().rev());
        let shared = pairs.take_while(|(one, other)| one.fields == other.fields).count();
        self.0.drain(..self.0.len() - shared);
    }

    pub fn values(&mut self) -> impl Iterator<Item = &mut Value> {
        self.0.iter_mut().filter(|frame| !frame.is_stored).flat_map(|frame| &mut frame.fields).map(|(_, value)| value)
    }
}
