//! A compiled region. It is interpreted at first, and becomes host code once that pays. No program can tell which.

use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Instant;

use super::ir::{Exit, Function, Interpreter, Outcome, Reason};
use super::jit::HostCode;
use super::runtime::Context;
use crate::basic::syntax::StepId;

/// Interpreting an instruction this often takes about a quarter as long as making host code of it.
const RUNS_BEFORE_HOST_CODE: usize = 200;
/// What making any host code costs, in instructions.
const OVERHEAD: usize = 150;

pub struct Code {
    function: Function,
    interpreter: Mutex<Interpreter>,
    host_code: OnceLock<Option<HostCode>>,
}

impl Code {
    pub fn new(function: Function, at_once: bool) -> Self {
        let allowance = if at_once { 0 } else { RUNS_BEFORE_HOST_CODE * (function.size() + OVERHEAD) };
        Self { interpreter: Mutex::new(Interpreter::new(&function, allowance)), function, host_code: OnceLock::new() }
    }

    pub fn entries(&self) -> impl Iterator<Item = StepId> {
        self.function.entries.iter().map(|entry| entry.step)
    }

    #[inline]
    pub fn has_entry(&self, step: StepId) -> bool {
        self.entry(step).is_some()
    }

    /// Runs from `step` until it has a reason to stop. A step that is not an entry is left to the 6502.
    #[inline]
    pub fn run(&self, context: &mut Context, step: StepId) -> Exit {
        match (self.entry(step), self.host_code.get()) {
            (Some(entry), Some(Some(host_code))) => host_code.run(entry, context),
            (Some(entry), _) => self.interpret(entry, context),
            (None, _) => Exit { reason: Reason::Interpret, step },
        }
    }

    #[inline]
    fn entry(&self, step: StepId) -> Option<usize> {
        self.function.entries.binary_search_by_key(&step, |entry| entry.step).ok()
    }

    fn interpret(&self, mut entry: usize, context: &mut Context) -> Exit {
        let mut interpreter = self.interpreter.lock().unwrap_or_else(PoisonError::into_inner);
        loop {
            entry = match interpreter.run(&self.function, entry, context) {
                Outcome::Left(exit) => return exit,
                Outcome::Paused(entry) => entry,
            };
            let started = Instant::now();
            let host_code = self.host_code.get_or_init(|| HostCode::new(&self.function, &interpreter.counts));
            context.notes.compile_time += started.elapsed();
            match host_code {
                Some(host_code) => return host_code.run(entry, context),
                None => interpreter.run_without_limit(),
            }
        }
    }
}
