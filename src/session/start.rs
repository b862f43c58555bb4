//! From power-on to the command that starts the program.

use super::hooks::statement_jumps;
use super::looks::{Looks, Source};
use super::run::DEBUG_CART_REGISTER;
use super::{Autostart, Edits, Lines, LongPrompts, Options, Session, Setup, Stop, Storage, Transcript, Watcher};
use crate::basic::Program;
use crate::firmware::{self, ram};
use crate::listing;
use crate::machine::{Machine, Owner, Trap};

/// Far longer than testing the largest memory takes.
const BOOT_SECONDS: f64 = 20.0;
const BOOT_STEP: u64 = 20_000;
/// Cycles count from the first statement, or from this long after READY if the typed command starts none.
const COMMAND_CYCLES: u64 = 20_000;
/// Fewer cycles than BASIC takes to start on a command.
const TYPING_STEP: u64 = 200;
/// How long a seed can keep READY waiting. A program that takes TI for its own running time is no further out than this.
const LONGEST_WAIT_SECONDS: f64 = 60.0;
const JIFFIES_A_SECOND: f64 = 60.0;

#[derive(Debug, thiserror::Error)]
pub enum BootError {
    #[error("the machine did not reach the READY prompt; check the ROM images and the cartridge")]
    NeverReady,
    #[error("before the READY prompt, {0}")]
    NeedsOtherRoms(Stop),
}

impl Session {
    /// Boots to READY, loads the program and types the command that starts it. A cartridge starts from reset.
    pub fn new(setup: &Setup) -> Result<Self, BootError> {
        let Setup { config, program, disk, options } = setup;
        let mut session = Self::on(Machine::new(config));
        let free = firmware::roms(config.tv);
        if (&free.basic, &free.kernal) == (&config.roms.basic, &config.roms.kernal) {
            session.machine.set_guard(firmware::guard());
        }
        let basic_start = config.expansion.basic_start();
        session.storage = disk.as_ref().map(|disk| Storage::attach(&mut session.machine, disk, basic_start));
        if config.cartridge.is_empty() || program.is_some() {
            session.boot(options.seed)?;
        }
        if let Some(program) = program {
            if let Some((storage, disk)) = session.storage.as_mut().zip(disk.as_ref()) {
                storage.claim_autostart(&mut session.machine, disk);
            }
            session.load(program);
        }
        session.adopt(options.clone());
        if program.is_none() {
            session.start_transcript();
        }
        (session.origin, session.watcher.looks) = (session.machine.cycles(), Looks::default());
        Ok(session)
    }

    /// A session with no options and no devices, wherever `machine` has got to.
    pub(super) fn on(machine: Machine) -> Self {
        let mut session = Self {
            statement_jumps: statement_jumps(machine.memory()),
            machine,
            options: Options::default(),
            watcher: Watcher::default(),
            transcript: Transcript::default(),
            lines: Lines::default(),
            edits: Edits::default(),
            storage: None,
            #[cfg(feature = "native")]
            native: None,
            #[cfg(feature = "native")]
            checkpoints: Default::default(),
            errors: Vec::new(),
            scene: None,
            probe: Default::default(),
            notices: Vec::new(),
            long_prompts: LongPrompts::SpoilTheReply,
            at_prompt: false,
            origin: 0,
            start_cycle: 0,
        };
        session.set_hooks();
        Looks::set_traps(&mut session.machine);
        session
    }

    /// Puts `options` into effect, with the traps that they need.
    pub(super) fn adopt(&mut self, options: Options) {
        self.lines = Lines::new(options.stop_at, options.profile);
        self.watcher.stop_when_waiting = options.stop_when_waiting;
        self.machine.set_trap(Owner("debug cart"), Trap::Write, DEBUG_CART_REGISTER, options.debug_cart);
        self.options = options;
        #[cfg(feature = "native")]
        self.start_engine();
        self.set_hooks();
    }

    fn boot(&mut self, seed: u64) -> Result<(), BootError> {
        self.watcher.stop_when_waiting = true;
        let stop = self.run_until_waiting();
        if seed != 0 {
            self.wait_at_ready(fastrand::Rng::with_seed(seed).f64() * LONGEST_WAIT_SECONDS);
        }
        self.start_cycle = self.machine.cycles();
        match stop {
            Some(Stop::Ready | Stop::Input) => Ok(()),
            Some(stop @ (Stop::UnsupportedRom { .. } | Stop::CopiedRom { .. })) => Err(BootError::NeedsOtherRoms(stop)),
            _ => Err(BootError::NeverReady),
        }
    }

    /// A cartridge may wait for its commands in a loop of its own, which shows as look after look for a key.
    fn run_until_waiting(&mut self) -> Option<Stop> {
        let mut has_looked = false;
        while self.machine.cycles() < self.machine.tv().cycles_in(BOOT_SECONDS) {
            let before = self.last_look_at(Source::KeyBuffer);
            let stop = self.run(BOOT_STEP);
            let looks = self.last_look_at(Source::KeyBuffer) != before;
            if stop.is_some() || looks && has_looked {
                return stop.or(Some(Stop::Input));
            }
            has_looked = looks;
        }
        None
    }

    /// Only the clock and the timers can tell, so the wait need not be run.
    fn wait_at_ready(&mut self, seconds: f64) {
        self.machine.skip(self.machine.tv().cycles_in(seconds));
        self.machine.catch_up();
        let [_, jiffies @ ..] = ((seconds * JIFFIES_A_SECOND) as u32).to_be_bytes();
        (ram::JIFFY_CLOCK..).zip(jiffies).for_each(|(address, byte)| self.machine.write(address, byte));
    }

    fn load(&mut self, program: &Autostart) {
        for file in &program.files {
            for (address, &byte) in (file.address..=u16::MAX).zip(&file.bytes) {
                self.machine.write(address, byte);
            }
            self.machine.memory_mut().set_word(ram::LOAD_END, file.span().end as u16);
        }
        if let Some(end) = program.basic_end {
            for pointer in [ram::VARIABLES_START, ram::ARRAYS_START, ram::ARRAYS_END] {
                self.machine.memory_mut().set_word(pointer, end);
            }
        }
        self.edits.at_prompt(self.machine.memory(), true);
        let loaded = Program::in_memory(self.machine.memory()).filter(|loaded| !loaded.lines.is_empty());
        if loaded.is_some_and(|loaded| listing::is_portable(&loaded)) {
            self.long_prompts = LongPrompts::Skipped { is_announced: false };
        }
        self.start_cycle += COMMAND_CYCLES;
        self.type_command(&program.command);
    }

    /// Runs until the editor has taken the last key, so that the user's own input comes after it.
    fn type_command(&mut self, command: &[u8]) {
        self.type_keys(command);
        let give_up_at = self.machine.cycles() + self.machine.tv().cycles_in(BOOT_SECONDS);
        while self.run(TYPING_STEP).is_none() && self.has_typed_keys() && self.machine.cycles() < give_up_at {}
    }
}
