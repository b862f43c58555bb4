//! Gives the native engine its turns, and hears from it what the hooks would have heard from the firmware.

use std::collections::BTreeSet;
use std::mem;
use std::num::NonZeroU8;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use super::checkpoints::Checkpoints;
use super::lines::current_line;
use super::run::Limit;
use super::storage::Storage;
use super::{Engine, LineCost, Lines, LongPrompts, Manner, Notice, Session, Transcript, Watcher};
use crate::machine::{Machine, Memory, Observer, Read};
use crate::native::{self, HandOver, Host, Replay};

impl Session {
    /// The first reason for which the native engine gave way to the 6502, if it did.
    pub fn handed_over(&self) -> Option<&HandOver> {
        self.native.as_ref()?.handed_over()
    }

    /// Whether the 6502 still has the program, for that reason or a later one.
    pub fn is_handed_over(&self) -> bool {
        self.native.as_ref().is_some_and(native::Engine::is_handed_over)
    }

    /// The part of [`Self::cycles`], from 0 to 1, that compiled code has stood for.
    pub fn native_share(&self) -> f64 {
        let native_cycles = self.native.as_ref().map_or(0, native::Engine::cycles);
        (native_cycles as f64 / self.cycles().max(1) as f64).min(1.0)
    }

    /// The host time that the native engine has spent on parsing and compiling so far.
    pub fn compile_time(&self) -> Duration {
        self.native.as_ref().map_or(Duration::ZERO, native::Engine::compile_time)
    }

    pub(super) fn start_engine(&mut self) {
        let options = native::Options {
            stop_line: self.options.stop_at.map(|stop| stop.line),
            profile: self.options.profile,
            compile_at_once: self.options.compile_at_once,
        };
        self.native.get_or_insert_default().restart(options);
        self.checkpoints = Checkpoints::default();
    }

    pub(super) fn look_for_hook(&mut self) {
        self.with_engine(|engine, machine, _| engine.look_for_hook(machine));
    }

    pub(super) fn tell_engine_of_error(&mut self) {
        self.with_engine(|engine, machine, _| engine.at_error(machine.memory_mut()));
    }

    pub(super) fn tell_engine_of_prompt(&mut self) {
        self.look_for_hook();
        self.with_engine(|engine, _, _| engine.at_prompt());
    }

    /// Says whether compiled code has run on from the statement that the 6502 was about to start.
    pub(super) fn take_native_turn(&mut self, Limit { until, only_work }: Limit) -> bool {
        let turn = self.with_engine(|engine, machine, listener| {
            listener.only_work = only_work;
            listener.lines.stop_timing(machine.cycles());
            let has_run = engine.take_turn(machine, listener, until);
            // The 6502 may be left to finish a statement, or to take an interrupt before a line that has yet to start.
            let has_started = |line: &u16| listener.lines.profile.as_ref().is_some_and(|it| it.contains_key(line));
            if has_run && let Some(line) = current_line(machine.memory()).filter(has_started) {
                listener.lines.start_timing(line, machine.cycles());
            }
            has_run
        });
        turn == Some(true)
    }

    fn with_engine<T>(&mut self, act: impl FnOnce(&mut native::Engine, &mut Machine, &mut Listener) -> T) -> Option<T> {
        let Self { native, options, machine, watcher, transcript, lines, notices, storage, checkpoints, .. } = self;
        let engine = native.as_mut().filter(|_| options.engine == Engine::Native)?;
        let had_handed_over = engine.handed_over().is_some();
        let outcome = act(
            engine,
            machine,
            &mut Listener {
                watcher,
                transcript,
                lines,
                storage,
                checkpoints,
                long_prompts: self.long_prompts,
                only_work: false,
                has_news: false,
            },
        );
        if !had_handed_over && let Some(reason) = engine.handed_over() {
            notices.push(Notice::HandOver(reason.clone()));
        }
        Some(outcome)
    }
}

struct Listener<'a> {
    watcher: &'a mut Watcher,
    transcript: &'a mut Transcript,
    lines: &'a mut Lines,
    storage: &'a mut Option<Storage>,
    checkpoints: &'a mut Checkpoints,
    long_prompts: LongPrompts,
    only_work: bool,
    /// A read has put input on the agenda.
    has_news: bool,
}

impl Observer for Listener<'_> {
    fn before_read(&mut self, read: Read, memory: &mut Memory) -> ControlFlow<()> {
        self.has_news |= self.watcher.before_read(read, memory).is_break();
        ControlFlow::Continue(())
    }
}

impl Host for Listener<'_> {
    fn printed(&mut self, petscii: &[u8], tab_stop: Option<NonZeroU8>, machine: &Machine) {
        let lower_case = machine.vic_registers().selects_lower_case();
        self.transcript.push(petscii, Manner { lower_case, echo: false, tab_stop });
    }

    fn line_entered(&mut self, petscii: &[u8], machine: &Machine) {
        let lower_case = machine.vic_registers().selects_lower_case();
        self.transcript.push(petscii, Manner { lower_case, echo: true, tab_stop: None });
        self.watcher.rhythm.note_line_entered();
    }

    fn is_writing(&self, device: u8, secondary: u8) -> bool {
        self.storage.as_ref().is_some_and(|storage| storage.is_writing(device, secondary))
    }

    fn write_file(&mut self, secondary: u8, bytes: &[u8]) {
        self.storage.iter_mut().for_each(|storage| storage.write_file(secondary, bytes));
    }

    fn rest_of_file(&self, device: u8, secondary: u8) -> Option<&[u8]> {
        self.storage.as_ref()?.rest_of_file(device, secondary)
    }

    fn skip_in_file(&mut self, secondary: u8, count: usize) {
        self.storage.iter_mut().for_each(|storage| storage.skip_in_file(secondary, count));
    }

    fn keep_checkpoint(&mut self, machine: &Machine) -> u64 {
        self.checkpoints.keep_up(machine, self.watcher, self.storage)
    }

    fn take_replay(&mut self, now: u64) -> Option<Box<dyn Replay>> {
        Some(Box::new(mem::take(self.checkpoints).replay_to(now, self.long_prompts)?))
    }

    fn starts_to_stop(&mut self) -> Option<&mut u64> {
        self.lines.stop_at.as_mut().map(|(_, starts)| starts)
    }

    fn line_ran(&mut self, line: u16, starts: u64, cycles: u64) {
        self.lines.add(line, LineCost { count: starts, cycles, native_cycles: cycles });
    }

    fn pauses(&self) -> Arc<BTreeSet<u16>> {
        self.watcher.rhythm.pauses()
    }

    fn paused(&mut self, now: u64) {
        self.watcher.rhythm.beat(now);
    }

    fn stops_at_pause(&self) -> bool {
        self.only_work
    }

    fn wants_turn_to_end(&mut self, machine: &Machine) -> bool {
        self.has_news
            || self.only_work && (machine.io().is_sounding() || self.watcher.rhythm.keeps_time(machine.cycles()))
    }
}
