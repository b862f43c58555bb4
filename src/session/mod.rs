//! One run of a program, as a value: a machine, an engine, the input that is to come, and reasons to stop.

mod basic_error;
#[cfg(feature = "native")]
mod checkpoints;
mod edits;
mod hooks;
mod input;
mod lines;
mod long_prompt;
mod looks;
#[cfg(feature = "native")]
mod native;
mod notice;
mod probe;
mod rehearsal;
mod rhythm;
mod run;
mod setup;
mod start;
pub mod state;
mod stop;
mod storage;
mod tab;
mod transcript;
mod watcher;

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;

pub use basic_error::BasicError;
use edits::Edits;
pub(crate) use hooks::jumps_to_statement;
pub use input::script::{Error as ScriptError, Script};
pub use input::{Button, Chord, Event, Input, Switch};
pub use lines::LineCost;
use lines::Lines;
use long_prompt::LongPrompts;
pub use looks::Source;
pub use notice::Notice;
use probe::ProbeSlot;
pub use rehearsal::{Firmware, rehearse};
pub(crate) use rhythm::runs_machine_code;
pub(crate) use run::MOST_EMULATED;
pub use setup::{Engine, Options, Setup, StopAt};
pub use start::BootError;
pub use stop::Stop;
use storage::Storage;
use transcript::Transcript;
pub use transcript::{Manner, Printed};
use watcher::Watcher;

use crate::basic::Program;
use crate::machine::Machine;
pub use crate::media::Autostart;
use crate::media::Prg;
#[cfg(feature = "native")]
pub use crate::native::HandOver;

/// A session and the [`Event`]s sent to it always give the same run, however that is sliced.
///
/// A clone is a rehearsal: it reads the files as they were, and keeps what it writes in memory.
#[derive(Clone)]
pub struct Session {
    machine: Machine,
    options: Options,
    watcher: Watcher,
    transcript: Transcript,
    lines: Lines,
    /// Where the ROMs start a statement.
    statement_jumps: Arc<[u16]>,
    edits: Edits,
    storage: Option<Storage>,
    #[cfg(feature = "native")]
    native: Option<crate::native::Engine>,
    #[cfg(feature = "native")]
    checkpoints: checkpoints::Checkpoints,
    errors: Vec<BasicError>,
    /// The latest error, and the machine as it was about to report it.
    scene: Option<(BasicError, Arc<Machine>)>,
    probe: ProbeSlot,
    notices: Vec<Notice>,
    long_prompts: LongPrompts,
    /// BASIC is reading a command, not running one.
    at_prompt: bool,
    /// The machine's cycle when the session was made, from which events count.
    origin: u64,
    /// The machine's cycle at RUN.
    start_cycle: u64,
}

impl Session {
    /// A clone that draws nothing and makes no sound, for looking ahead or back.
    pub fn unseen_copy(&self) -> Self {
        let mut copy = self.clone();
        copy.remove_probe_traps();
        copy.set_drawing(false);
        copy.set_sample_rate(None);
        copy
    }

    /// Makes a clone the run that counts, in place of `original`. From now on it writes the user's files.
    ///
    /// What the clone has printed or reported so far has been heard already.
    pub fn take_over(&mut self, mut original: Self) {
        self.take_probe_from(&mut original);
        self.drop_news();
        self.edits.keep_later(original.edits);
        if let Some((own, original)) = self.storage.as_mut().zip(original.storage) {
            own.take_over(original);
        }
    }

    /// Forgets the text, errors and notices that nobody has taken yet.
    pub(crate) fn drop_news(&mut self) {
        self.take_printed();
        self.take_printout();
        self.take_errors();
        self.take_notices();
    }

    /// From now on the editor waits for keys as a real one does, and the run goes on.
    pub fn keep_waiting(&mut self) {
        self.watcher.stop_when_waiting = false;
    }

    /// Lets the run go on past [`Options::cycle_limit`].
    pub fn lift_cycle_limit(&mut self) {
        self.options.cycle_limit = None;
    }

    /// Whether the program is pausing, playing or making sound, and not only working. It needs [`Options::paced`].
    pub fn keeps_time(&self) -> bool {
        self.watcher.rhythm.keeps_time(self.machine.cycles())
    }

    /// The moment, as [`Self::now`] counts, at which the program last looked at `source`.
    pub fn last_look_at(&self, source: Source) -> Option<u64> {
        self.watcher.looks.latest(source).map(|cycle| cycle.saturating_sub(self.origin))
    }

    /// The BASIC program in memory, with whatever follows it below the variables.
    pub fn program(&self) -> Option<Program> {
        edits::program_in(edits::text(self.machine.memory()))
    }

    /// The BASIC program that either device last stored.
    pub fn last_saved_program(&self) -> Option<Program> {
        edits::program_in(&Prg::parse(self.storage.as_ref()?.last_saved_program()?)?.bytes)
    }

    /// The program as it was after the last line that was typed into it or deleted from it.
    pub fn edited_program(&self) -> Option<Program> {
        self.edits.program()
    }

    /// The BASIC line being run, or `None` in direct mode.
    pub fn current_line(&self) -> Option<u16> {
        lines::current_line(self.machine.memory())
    }

    /// Whether BASIC is reading or storing a line, not running one.
    pub fn is_at_prompt(&self) -> bool {
        self.at_prompt
    }

    /// Whether the screen editor is reading a line, for the prompt or for INPUT.
    pub fn is_editing(&self) -> bool {
        self.watcher.editor_exit.is_some()
    }

    pub fn take_printed(&mut self) -> Printed {
        self.transcript.take()
    }

    /// Lets the READY that was held back be taken, for a user who is about to answer it.
    pub fn release_prompt(&mut self) {
        self.transcript.release_prompt();
    }

    /// The name of the disk that [`Input::NextDisk`] would put in. `None` unless the run has a set of them.
    pub fn next_disk_name(&self) -> Option<String> {
        self.storage.as_ref()?.next_disk_name()
    }

    /// From now on device 4 answers, if devices 1 and 8 do.
    pub fn connect_printer(&mut self) {
        self.storage.iter_mut().for_each(Storage::connect_printer);
    }

    /// What device 4 has printed since the last call.
    pub fn take_printout(&mut self) -> String {
        self.storage.as_mut().map(Storage::take_printout).unwrap_or_default()
    }

    pub fn take_errors(&mut self) -> Vec<BasicError> {
        mem::take(&mut self.errors)
    }

    /// The machine at the moment of `error`, if that is the latest.
    pub(crate) fn scene_of(&self, error: BasicError) -> Option<&Machine> {
        self.scene.as_ref().filter(|(latest, _)| *latest == error).map(|(_, machine)| &**machine)
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        let from_devices = self.storage.as_mut().map(Storage::take_notices).unwrap_or_default();
        from_devices.into_iter().map(Notice::Device).chain(self.notices.drain(..)).collect()
    }

    /// Ends the run for devices 1 and 8, which store what they can of files that are still open.
    pub fn switch_off(&mut self) {
        if let Some(storage) = &mut self.storage {
            storage.switch_off();
        }
    }

    /// The cost of each line so far, if `profile` is on.
    pub fn profile(&self) -> Option<&BTreeMap<u16, LineCost>> {
        self.lines.profile.as_ref()
    }

    /// The clock by which events are stamped: cycles since the session was made, which is just before RUN.
    pub fn now(&self) -> u64 {
        self.machine.cycles() - self.origin
    }

    /// Cycles since RUN, or since reset for a cartridge.
    pub fn cycles(&self) -> u64 {
        self.machine.cycles().saturating_sub(self.start_cycle)
    }

    /// [`Self::cycles`] as time on the VIC's clock.
    pub fn seconds(&self) -> f64 {
        self.machine.tv().seconds_of(self.cycles())
    }

    pub fn engine(&self) -> Engine {
        self.options.engine
    }

    pub fn seed(&self) -> u64 {
        self.options.seed
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// Whether the VIC draws every frame, for [`crate::machine::Io::frame`]. That changes nothing that a program sees.
    pub fn set_drawing(&mut self, drawing: bool) {
        self.machine.io_mut().set_drawing(drawing);
    }

    /// `None`, as at first, turns sound off. Sound changes nothing that a program sees.
    pub fn set_sample_rate(&mut self, rate: Option<u32>) {
        self.machine.io_mut().set_sample_rate(rate);
    }

    /// Mono samples since the last call.
    pub fn take_samples(&mut self) -> Vec<i16> {
        self.machine.io_mut().take_samples()
    }
}
