//! The one door for input. An [`Event`] waits on the agenda for its cycle, and then goes to the player's hands or to the
//! text that is typed ahead. Nothing here depends on how a run is sliced.

mod button;
mod hands;
pub mod script;
pub(super) mod stored;
mod typed;

use std::collections::{BTreeMap, VecDeque};
use std::mem;

pub use button::{Button, Chord, Switch};
use hands::{Hands, Situation};
use typed::Typed;

use super::looks::Source;
use super::{Engine, Session, Stop, Storage};
use crate::machine::{Key, Memory, Paddle};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// PETSCII keys, each typed when the program looks for one. What follows in the event waits until all are taken.
    Text(Vec<u8>),
    /// One press of the fire button, made in the same way.
    Fire,
    Press(Button),
    /// The key is still held, and an editor would type it again.
    Repeat(Chord),
    Release(Button),
    ReleaseAll,
    Paddles([Paddle; 2]),
    Poke {
        address: u16,
        value: u8,
    },
    Engine(Engine),
    /// Puts in the next disk of a set, or after the last the first.
    NextDisk,
    /// What follows in the event comes this many cycles later.
    Wait(u64),
    /// Ends the run with [`Stop::Quit`].
    Quit,
}

/// Inputs that come one after the other, from cycle `at` of [`Session::now`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    pub at: u64,
    pub inputs: Vec<Input>,
}

/// The input that has been sent and is not over yet. Its times are the machine's cycles, not [`Session::now`].
#[derive(Clone, Default)]
pub(super) struct Door {
    /// By cycle, and then by order of arrival.
    agenda: BTreeMap<(u64, u64), VecDeque<Input>>,
    arrivals: u64,
    /// The rest of each event that waits for its text to be taken, and of each that waits for its press of fire.
    after_text: Vec<VecDeque<Input>>,
    after_fire: Vec<VecDeque<Input>>,
    typed: Typed,
    hands: Hands,
}

impl Door {
    /// The cycle in which [`Session::deliver_input`] next has work.
    pub fn next_due(&self) -> u64 {
        let next_event = self.agenda.first_key_value().map(|(&(at, _), _)| at);
        next_event.into_iter().chain(self.hands.next_move).min().unwrap_or(u64::MAX)
    }

    /// Whether no more input will come unless it is sent.
    pub fn is_exhausted(&self, now: u64) -> bool {
        self.agenda.is_empty() && self.typed.is_empty() && self.hands.is_settled(now)
    }

    pub fn has_agenda(&self) -> bool {
        !self.agenda.is_empty()
    }

    pub fn awaits_look(&self) -> bool {
        !self.typed.is_empty() || !self.after_text.is_empty() || !self.after_fire.is_empty()
    }

    /// Answers a program's look at `source`, and says whether that has put something on the agenda.
    pub fn answer(&mut self, source: Source, now: u64, is_editing: bool, memory: &mut Memory) -> bool {
        let arrivals = self.arrivals;
        if let Some(Event { at, inputs }) = self.typed.answer(source, now, is_editing, memory) {
            self.schedule(at, inputs.into());
        }
        self.resume_waiting_events(now);
        self.arrivals != arrivals
    }

    pub fn drop_input(&mut self, now: u64) {
        if !self.is_exhausted(now) {
            *self = Self { hands: mem::take(&mut self.hands), arrivals: self.arrivals, ..Self::default() };
            self.schedule(now, [Input::ReleaseAll].into());
        }
    }

    fn resume_waiting_events(&mut self, now: u64) {
        // A program that waits for a control comes here at every look.
        if self.after_text.is_empty() && self.after_fire.is_empty() {
            return;
        }
        let after_text = if self.typed.has_keys() { Vec::new() } else { mem::take(&mut self.after_text) };
        let after_fire = if self.typed.has_fire() { Vec::new() } else { mem::take(&mut self.after_fire) };
        for rest in after_text.into_iter().chain(after_fire) {
            self.schedule(now.max(self.typed.ready_at), rest);
        }
    }

    pub fn schedule(&mut self, at: u64, inputs: VecDeque<Input>) {
        self.arrivals += 1;
        self.agenda.insert((at, self.arrivals), inputs);
    }
}

impl Session {
    /// The way in for all input. An event whose cycle has passed comes at once.
    pub fn send(&mut self, Event { at, inputs }: Event) {
        let at = self.origin.saturating_add(at).max(self.machine.cycles());
        #[cfg(feature = "native")]
        self.checkpoints.send(at, &inputs);
        self.watcher.door.schedule(at, inputs.into());
    }

    /// Sends [`Input::Text`] now.
    pub fn type_keys(&mut self, keys: &[u8]) {
        self.send(Event { at: self.now(), inputs: vec![Input::Text(keys.to_vec())] });
    }

    /// Whether input that has been sent is still to come.
    pub fn has_input_left(&self) -> bool {
        !self.watcher.door.is_exhausted(self.machine.cycles())
    }

    /// Whether keys are queueing up for the screen editor, as in a paste.
    pub(crate) fn is_typing_ahead(&self) -> bool {
        let Door { typed, hands, .. } = &self.watcher.door;
        (self.is_editing() || self.at_prompt) && (!typed.keys.is_empty() || hands.waiting.len() > 2)
    }

    /// Whether a key that types is down, or waits for its turn. Ctrl alone, as before a command, does not count.
    pub(crate) fn is_key_down(&self) -> bool {
        let Door { agenda, hands, .. } = &self.watcher.door;
        let mut due = agenda.range(..=(self.machine.cycles() + 1, u64::MAX)).flat_map(|(_, inputs)| inputs);
        !hands.down.is_empty()
            || !hands.waiting.is_empty()
            || due.any(|input| matches!(input, Input::Press(Button::Key(chord)) if !chord.is_silent()))
    }

    pub(super) fn has_typed_keys(&self) -> bool {
        !self.watcher.door.typed.is_empty()
    }

    /// Acts on all that is due.
    pub(super) fn deliver_input(&mut self) -> Option<Stop> {
        let stop = self.deliver_events();
        if stop.is_none() && self.watcher.door.hands.next_move.is_some_and(|at| at <= self.machine.cycles()) {
            let situation = self.situation();
            self.watcher.door.hands.make_move(&mut self.machine, situation);
        }
        stop
    }

    /// A run does this before its next instruction. A debugger needs to see the effect sooner.
    pub(crate) fn deliver_events(&mut self) -> Option<Stop> {
        self.machine.catch_up();
        let now = self.machine.cycles();
        while let Some(entry) = self.watcher.door.agenda.first_entry().filter(|entry| entry.key().0 <= now) {
            let ((at, _), inputs) = entry.remove_entry();
            if let Some(stop) = self.deliver(at, inputs) {
                return Some(stop);
            }
        }
        None
    }

    fn deliver(&mut self, at: u64, mut inputs: VecDeque<Input>) -> Option<Stop> {
        while let Some(input) = inputs.pop_front() {
            let (now, situation, door) = (self.machine.cycles(), self.situation(), &mut self.watcher.door);
            let (is_text, is_fire) = (matches!(input, Input::Text(_)), input == Input::Fire);
            match input {
                Input::Text(codes) => door.typed.keys.extend(codes),
                Input::Fire => door.typed.fires += 1,
                Input::Press(button) => {
                    if button == Key::RunStop.into() {
                        door.typed.keys.clear();
                        door.resume_waiting_events(now);
                    }
                    door.hands.press(button, now, situation);
                }
                Input::Repeat(chord) => door.hands.repeat(chord, now, situation),
                Input::Release(button) => door.hands.release(|held| held == button),
                Input::ReleaseAll => door.hands.release(|_| true),
                Input::Paddles(paddles) => self.machine.io_mut().set_paddles(paddles),
                Input::Poke { address, value } => self.machine.write(address, value),
                Input::Engine(engine) => self.set_engine(engine),
                Input::NextDisk => self.storage.iter_mut().for_each(Storage::change_disk),
                Input::Wait(cycles) => {
                    door.schedule(at.saturating_add(cycles), inputs);
                    break;
                }
                Input::Quit => return Some(Stop::Quit),
            }
            if (is_text || is_fire) && !inputs.is_empty() {
                let door = &mut self.watcher.door;
                let waiting = if is_text { &mut door.after_text } else { &mut door.after_fire };
                waiting.push(inputs);
                door.resume_waiting_events(now);
                break;
            }
        }
        None
    }

    fn situation(&self) -> Situation {
        let (is_editing, now) = (self.is_editing(), self.machine.cycles());
        let reads = |source| !is_editing && self.watcher.looks.attends_to(source, now);
        Situation {
            is_editing,
            is_behind_text: (is_editing || self.at_prompt) && !self.watcher.door.typed.keys.is_empty(),
            reads_held_keys: reads(Source::HeldKeys) || reads(Source::ShiftKeys),
            reads_joystick: reads(Source::Joystick),
        }
    }
}
