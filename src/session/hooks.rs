//! What the session does when the 6502 reaches each of the firmware addresses that it watches.

use std::mem;
use std::sync::Arc;

use super::lines::current_line;
use super::run::Limit;
use super::{BasicError, Engine, LongPrompts, Manner, Notice, Session, Source, Stop, long_prompt, tab};
use crate::basic::petscii::RIGHT;
use crate::firmware::{entry, ram};
use crate::machine::cpu::STACK_PAGE;
use crate::machine::{BASIC_START, Memory, Owner, Trap};

const HOOKS: Owner = Owner("hooks");
const EDITOR: Owner = Owner("editor");
const WATCHED: [u16; 9] = [
    entry::HANDLE_ERROR,
    entry::READY,
    entry::PROMPT,
    entry::PROMPT_LOOP,
    entry::SCREEN_PRINT,
    entry::CHRIN,
    entry::INPUT_CHARACTER,
    entry::RDTIM,
    entry::LOAD_PREPARED_FILE,
];
const JMP_INDIRECT: u8 = 0x6C;
const KEYBOARD_DEVICE: u8 = 0;

/// Whether BASIC has a JMP through its statement vector there. Every statement starts with one.
pub(crate) fn jumps_to_statement(memory: &Memory, address: u16) -> bool {
    address >= BASIC_START
        && memory[address] == JMP_INDIRECT
        && memory.word(address.wrapping_add(1)) == ram::STATEMENT_VECTOR
}

pub(super) fn statement_jumps(memory: &Memory) -> Arc<[u16]> {
    (BASIC_START..=u16::MAX).filter(|&address| jumps_to_statement(memory, address)).collect()
}

impl Session {
    pub(crate) fn statement_jumps(&self) -> &[u16] {
        &self.statement_jumps
    }

    pub(super) fn set_hooks(&mut self) {
        for address in WATCHED {
            self.machine.set_trap(HOOKS, Trap::Execute, address, true);
        }
        self.follow_statements();
    }

    pub(super) fn set_engine(&mut self, engine: Engine) {
        if mem::replace(&mut self.options.engine, engine) != engine {
            #[cfg(feature = "native")]
            self.start_engine();
            self.follow_statements();
        }
    }

    pub(super) fn set_editor_exit(&mut self, exit: Option<u16>) {
        let before = mem::replace(&mut self.watcher.editor_exit, exit);
        for (address, on) in [(before, false), (exit, true)] {
            address.inspect(|&address| self.machine.set_trap(EDITOR, Trap::Execute, address, on));
        }
    }

    pub(super) fn at_breakpoint(&mut self, limit: Limit) -> Option<Stop> {
        let (address, now) = (self.machine.cpu.pc, self.machine.cycles());
        if self.watcher.editor_exit == Some(address) {
            self.set_editor_exit(None);
            self.watcher.rhythm.note_line_entered();
        }
        if let Some(stop) = self.storage.as_mut().and_then(|storage| storage.at_breakpoint(&mut self.machine)) {
            return Some(stop);
        }
        if !self.machine.has_trap(HOOKS, Trap::Execute, address) {
            return None;
        }
        let is_jump = jumps_to_statement(self.machine.memory(), address);
        match address {
            _ if is_jump && !self.has_hooked_statements() => self.follow_statements(),
            _ if is_jump || address == entry::NEXT_STATEMENT => return self.before_statement(limit),
            entry::SCREEN_PRINT => self.note_printed(self.machine.cpu.a),
            // A cartridge can point the vector between these two at an editor of its own.
            entry::CHRIN | entry::INPUT_CHARACTER => self.before_input(),
            entry::RDTIM => self.watcher.note_look(Source::Clock, now),
            entry::LOAD_PREPARED_FILE => self.watcher.rhythm.forget_program(),
            entry::HANDLE_ERROR => {
                #[cfg(feature = "native")]
                self.tell_engine_of_error();
                let error = BasicError { number: self.machine.cpu.x, line: current_line(self.machine.memory()) };
                self.errors.push(error);
                self.scene = Some((error, Arc::new(self.machine.clone())));
            }
            entry::READY => {
                self.set_editor_exit(None);
                self.lines.stop_timing(now);
                self.transcript.printing_prompt = true;
                // A program that leaves keys in the buffer means to go on.
                let has_ended = self.current_line().is_some() && self.machine.memory()[ram::KEY_COUNT] == 0;
                if self.options.input_ends_with_program && has_ended {
                    self.watcher.door.drop_input(now);
                }
            }
            // A program can point the vector between these two at a prompt of its own.
            entry::PROMPT | entry::PROMPT_LOOP => self.before_command(),
            _ => {}
        }
        None
    }

    /// Whether the waiting editor reads a command for BASIC, and not a reply for a program.
    pub(super) fn waits_for_command(&self) -> bool {
        self.at_prompt && self.watcher.editor_exit.is_some_and(|caller| caller >= BASIC_START)
    }

    pub(super) fn start_transcript(&mut self) {
        if self.options.transcript {
            self.transcript.enable();
        }
    }

    /// Stopping before every statement costs time, so it is done only for those who need it.
    fn follow_statements(&mut self) {
        let is_needed =
            self.at_prompt || self.options.paced || self.lines.is_following() || self.options.engine == Engine::Native;
        // The statements that an extension of BASIC adds never reach the interpreter's own routine.
        let is_hooked = self.has_hooked_statements();
        for &address in &*self.statement_jumps {
            self.machine.set_trap(HOOKS, Trap::Execute, address, is_needed && is_hooked);
        }
        self.machine.set_trap(HOOKS, Trap::Execute, entry::NEXT_STATEMENT, is_needed && !is_hooked);
    }

    fn has_hooked_statements(&self) -> bool {
        self.machine.memory().word(ram::STATEMENT_VECTOR) != entry::NEXT_STATEMENT
    }

    fn note_printed(&mut self, petscii: u8) {
        let lower_case = self.machine.vic_registers().selects_lower_case();
        let echo = self.is_editing();
        let tab_stop = (petscii == RIGHT && !echo).then(|| tab::stop_in_progress(self.machine.memory())).flatten();
        self.transcript.push(&[petscii], Manner { lower_case, echo, tab_stop });
    }

    fn before_command(&mut self) {
        self.transcript.printing_prompt = false;
        self.edits.at_prompt(self.machine.memory(), !mem::replace(&mut self.at_prompt, true));
        self.watcher.rhythm.forget_program();
        #[cfg(feature = "native")]
        self.tell_engine_of_prompt();
        self.follow_statements();
    }

    #[cfg_attr(not(feature = "native"), expect(unused_variables, reason = "only compiled code can overrun the limit"))]
    fn before_statement(&mut self, limit: Limit) -> Option<Stop> {
        let now = self.machine.cycles();
        if mem::take(&mut self.at_prompt) {
            self.start_cycle = self.start_cycle.min(now);
            self.start_transcript();
            self.follow_statements();
        }
        if self.options.paced {
            self.watcher.rhythm.note_statement(self.machine.memory(), now);
        }
        #[cfg(feature = "native")]
        if self.take_native_turn(limit) {
            return None;
        }
        self.lines.before_statement(self.machine.memory(), now).then_some(Stop::Line)
    }

    /// CHRIN from the keyboard is the screen editor, up to the return to its caller.
    fn before_input(&mut self) {
        let memory = self.machine.memory();
        if memory[ram::INPUT_DEVICE] != KEYBOARD_DEVICE {
            return;
        }
        let stacked = |depth: u8| memory[STACK_PAGE | u16::from(self.machine.cpu.s.wrapping_add(depth))];
        let exit = u16::from_le_bytes([stacked(1), stacked(2)]).wrapping_add(1);
        self.watcher.skips_long_prompt = false;
        if let LongPrompts::Skipped { is_announced } = &mut self.long_prompts
            && long_prompt::would_spoil_reply(memory)
        {
            self.watcher.skips_long_prompt = true;
            let line = current_line(memory).filter(|_| !mem::replace(is_announced, true));
            self.notices.extend(line.map(|line| Notice::LongPrompt { line }));
        }
        self.transcript.printing_prompt = false;
        self.set_editor_exit(Some(exit));
    }
}
