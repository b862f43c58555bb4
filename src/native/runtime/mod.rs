//! What compiled code calls.
//!
//! A step happens wholly or not at all. A helper that meets an error, or anything that only the 6502 can do, returns
//! `None`. [`Context::roll_back`] then undoes the step, so that the interpreter can run it from its start. A helper with
//! effects that cannot be undone is the last thing in its step.

pub mod bus;
mod clock;
mod cursors;
mod data;
mod editor;
pub mod files;
pub mod garbage;
mod heap;
mod helper;
pub mod input;
mod journal;
pub mod jumps;
pub mod loops;
pub mod maths;
pub mod print;
pub mod reply;
pub mod routines;
mod state;
pub mod strings;
pub mod variables;

use std::time::Duration;

pub use clock::Jiffies;
pub use cursors::{Cursor, Cursors};
use data::Data;
pub use heap::{Handle, MAX_TEMPORARIES};
pub(super) use helper::helper;
pub use helper::{Callable, FAILED, Helper};
use journal::Journal;
pub(super) use state::word;
pub use state::{Field, Frame, ShapeWords, State};

use super::Host;
use super::layout::Layout;
use super::plan::Guesses;
use crate::basic::syntax::Tree;
use crate::machine::{Machine, Memory};

/// 2^64 over the golden ratio, which spreads neighbouring numbers far apart.
const SCATTER: u64 = 0x9E37_79B9_7F4A_7C15;

/// A turn of compiled code, as its helpers see it.
pub struct Context<'a> {
    pub state: &'a mut State,
    pub machine: &'a mut Machine,
    pub host: &'a mut dyn Host,
    pub program: &'a Tree,
    pub layout: &'a mut Layout,
    pub guesses: &'a Guesses,
    pub kept: &'a mut Kept,
    pub cursors: Cursors,
    pub jiffies: Jiffies,
    /// The cycle at which the budget reaches zero.
    pub deadline: u64,
    pub notes: Notes,
}

/// What the helpers keep from turn to turn.
#[derive(Clone)]
pub struct Kept {
    data: Data,
    powers: maths::Powers,
    refusals: routines::Refusals,
    journal: Journal,
    /// The collector's list, kept for its capacity.
    live_strings: Vec<u32>,
    /// What PRINT# has gathered.
    output: Vec<u8>,
}

impl Kept {
    pub fn new(program: &Tree) -> Self {
        Self {
            data: Data::new(program.extent()),
            powers: Default::default(),
            refusals: Default::default(),
            journal: Journal::default(),
            live_strings: Vec::new(),
            output: Vec::new(),
        }
    }
}

/// What the helpers remember during one turn.
#[derive(Default)]
pub struct Notes {
    pub reads_leftovers: bool,
    /// A helper has failed only because the 6502 has an interrupt to take first.
    pub is_late: bool,
    /// The data pointer as the last READ found it.
    pub read_start: u16,
    pub compile_time: Duration,
    /// Of the three temporary descriptors, those that are in use.
    temporary_bytes: u8,
    /// Where the next item of INPUT is, and how many bytes of a file or keys the statement has taken.
    reply: reply::Reply,
    prints_to_file: bool,
    output_is_plain: bool,
    cursor_is_sound: bool,
}

impl Context<'_> {
    /// Undoes what the helpers of an abandoned step did.
    pub fn roll_back(&mut self) {
        if std::mem::take(&mut self.state.spent) != 0 {
            self.cursors.undo();
            self.kept.journal.undo(0, self.machine.memory_mut());
        }
    }

    /// The cycle in which `budget` was left.
    pub fn time_at(&self, budget: i64) -> u64 {
        self.deadline.saturating_add_signed(-budget)
    }

    /// Brings the machine's clock to that cycle, unless the 6502 has an interrupt to take before it.
    fn catch_up(&mut self, budget: i64) -> Option<()> {
        let now = self.time_at(budget);
        self.notes.is_late = now >= self.jiffies.handler_at;
        (!self.notes.is_late).then(|| self.jiffies.advance(self.machine, now))
    }

    /// Goes up to 255 cycles further into the step, before a look at a timer or the beam. The interpreter's pace varies
    /// with its operands, and programs that take random numbers from the chips rely on that.
    fn dither(&mut self) {
        let now = self.machine.cycles();
        let scattered = now.wrapping_mul(SCATTER);
        self.jiffies.advance(self.machine, now + ((scattered ^ scattered >> 32).wrapping_mul(SCATTER) >> 56));
    }

    /// With the side effects. The clock must have caught up.
    fn read(&mut self, address: u16) -> u8 {
        let byte = self.machine.read(address, self.host);
        self.heed_host();
        byte
    }

    fn heed_host(&mut self) {
        if self.host.wants_turn_to_end(self.machine) {
            self.state.floor = State::STOP_SOON;
        }
    }

    /// Must come before any change to the cursors, and before [`Self::change`].
    #[inline]
    fn spend(&mut self, cycles: u32) {
        if self.state.spent == 0 {
            self.cursors.take_checkpoint();
            self.kept.journal.clear();
        }
        self.state.spent += i64::from(cycles);
    }

    /// Writes to VIC memory in a way that can be undone.
    fn change(&mut self, address: u16, bytes: &[u8]) {
        self.kept.journal.keep(self.machine.memory(), address..address + bytes.len() as u16);
        put_bytes(self.memory_mut(), address, bytes);
    }

    #[inline]
    fn memory(&self) -> &Memory {
        self.machine.memory()
    }

    #[inline]
    fn memory_mut(&mut self) -> &mut Memory {
        self.machine.memory_mut()
    }
}

#[inline]
pub fn put_bytes(memory: &mut Memory, address: u16, bytes: &[u8]) {
    memory.0[address.into()..][..bytes.len()].copy_from_slice(bytes);
}
