//! Save states: a run in a file that every later release opens. `docs/states.md` describes the format.

mod file;

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::file::{Blocks, Tag};
pub use self::file::{Error, MAX_BYTES, SIGNATURE};
use super::input::stored::StoredInput;
use super::storage::stored::Stored as StoredDevices;
use super::{LongPrompts, Manner, Options, Session, Source, Storage};
use crate::machine::Machine;
use crate::media::{self, Disk, Files};

const BOARD: Tag = Tag("board", 1);
const CPU: Tag = Tag("cpu", 1);
const CHIPS: Tag = Tag("chips", 1);
const GUARD: Tag = Tag("guard", 1);
const RUN: Tag = Tag("run", 1);
const INPUT: Tag = Tag("input", 1);
const DEVICES: Tag = Tag("devices", 1);

/// The looks that decide where a key goes.
const STORED_LOOKS: [Source; 4] = [Source::HeldKeys, Source::ShiftKeys, Source::Joystick, Source::Paddles];

/// What the host knows of the run, beyond the hardware.
#[derive(Serialize, Deserialize)]
struct StoredRun {
    seed: u64,
    began_at: u64,
    run_at: u64,
    at_prompt: bool,
    printing_prompt: bool,
    /// The PETSCII of a READY that a headless run prints only if something follows it.
    #[serde(with = "serde_bytes")]
    held_prompt: Vec<u8>,
    editor_exit: Option<u16>,
    /// Absent if long prompts spoil the reply. Otherwise, whether the user has been told that they do not.
    long_prompts_announced: Option<bool>,
    long_prompt_pending: bool,
    looked_at: [Option<u64>; STORED_LOOKS.len()],
}

/// A save state that has been read and checked. It can be resumed any number of times.
pub struct State {
    blocks: Blocks,
    machine: Machine,
    devices: Option<StoredDevices>,
}

impl Session {
    /// The contents of a `.vicstate` file.
    pub fn save_state(&self) -> Vec<u8> {
        let (board, cpu, chips) = self.machine.to_stored();
        let run = StoredRun {
            seed: self.options.seed,
            began_at: self.origin,
            run_at: self.start_cycle,
            at_prompt: self.at_prompt,
            printing_prompt: self.transcript.printing_prompt,
            held_prompt: self.transcript.prompt.petscii().to_vec(),
            editor_exit: self.watcher.editor_exit,
            long_prompts_announced: match self.long_prompts {
                LongPrompts::SpoilTheReply => None,
                LongPrompts::Skipped { is_announced } => Some(is_announced),
            },
            long_prompt_pending: self.watcher.skips_long_prompt,
            looked_at: STORED_LOOKS.map(|source| self.watcher.looks.latest(source)),
        };
        let mut blocks = Blocks::default();
        blocks.add(BOARD, &board);
        blocks.add(CPU, &cpu);
        blocks.add(CHIPS, &chips);
        if let Some(guard) = self.machine.stored_guard() {
            blocks.add(GUARD, &guard);
        }
        blocks.add(RUN, &run);
        blocks.add(INPUT, &StoredInput::of(&self.watcher.door, self.machine.tv()));
        if let Some(storage) = &self.storage {
            blocks.add(DEVICES, &storage.to_stored(&self.machine));
        }
        blocks.to_file()
    }
}

impl State {
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        let blocks = Blocks::from_file(file, &[BOARD, CPU, CHIPS, GUARD, RUN, INPUT, DEVICES])?;
        Ok(Self { machine: restore(&blocks)?.machine, devices: blocks.get(DEVICES)?, blocks })
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// The disk for a state that lies at `path`: the image that it names or else the folder, and never another folder.
    pub fn disk_beside(&self, files: Arc<dyn Files>, path: &Path) -> Result<Disk, media::Error> {
        match &self.devices {
            Some(devices) => devices.disk(files, path),
            None => Disk::beside(files, path, None),
        }
    }

    /// Goes on with the run. Its seed stays, whatever the options say.
    pub fn resume(&self, disk: Option<&Disk>, options: Options) -> Result<Session, Error> {
        let mut session = restore(&self.blocks)?;
        if let Some((devices, disk)) = self.devices.as_ref().zip(disk) {
            let storage = Storage::from_stored(devices.clone(), &mut session.machine, disk);
            session.storage = Some(storage.map_err(|cause| Error::Damaged(cause.to_string()))?);
        }
        session.adopt(Options { seed: session.seed(), ..options });
        // The echo of the command that starts a program is no part of what it prints.
        if !session.at_prompt || session.machine.cycles() >= session.start_cycle {
            session.start_transcript();
        }
        Ok(session)
    }
}

/// A session with neither options nor devices.
fn restore(blocks: &Blocks) -> Result<Session, Error> {
    let impossible = |part: &str| Error::Damaged(format!("its {part} is in an impossible state"));
    let machine = Machine::from_stored(blocks.require(BOARD)?, &blocks.require(CPU)?, &blocks.require(CHIPS)?);
    let mut session = Session::on(machine.ok_or_else(|| impossible("hardware"))?);

    let run: StoredRun = blocks.require(RUN)?;
    if run.began_at > session.machine.cycles() {
        return Err(impossible("clock"));
    }
    (session.options.seed, session.origin, session.start_cycle) = (run.seed, run.began_at, run.run_at);
    (session.at_prompt, session.transcript.printing_prompt) = (run.at_prompt, run.printing_prompt);
    let lower_case = session.machine.vic_registers().selects_lower_case();
    session.transcript.prompt.push(&run.held_prompt, Manner { lower_case, ..Manner::default() });
    session.set_editor_exit(run.editor_exit);
    if let Some(is_announced) = run.long_prompts_announced {
        session.long_prompts = LongPrompts::Skipped { is_announced };
    }
    session.watcher.skips_long_prompt = run.long_prompt_pending;
    for (source, cycle) in STORED_LOOKS.into_iter().zip(run.looked_at) {
        session.watcher.looks.note(source, cycle);
    }
    if let Some(guard) = blocks.get(GUARD)? {
        session.machine.restore_guard(guard).ok_or_else(|| impossible("firmware"))?;
    }
    let door = blocks.require::<StoredInput>(INPUT)?.restore(session.machine.tv());
    session.watcher.door = door.ok_or_else(|| impossible("input"))?;
    session.edits.at_prompt(session.machine.memory(), true);
    Ok(session)
}
