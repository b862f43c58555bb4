//! What is known of the state on one way through the code. Stores are put off, so that variables stay in registers.
//! Each exit's map has those that are outstanding.

use super::open_frames::{OpenFrame, OpenFrames};
use crate::basic::memory::Loop;
use crate::native::ir::{BlockId, Bounds, Builder, ExitMap, Reason, Value, Width};
use crate::native::runtime::{Field, word};

/// Every exit has to keep the unstored values, and every branch to copy the known ones.
const MOST_UNSTORED: usize = 8;
const MOST_KNOWN: usize = 48;

#[derive(Clone, Default)]
pub struct Path {
    pub budget: Value,
    /// The 6502's stack pointer.
    pub top: Value,
    /// The least recently used first.
    words: Vec<Word>,
    pub frames: OpenFrames,
}

#[derive(Clone, Copy)]
struct Word {
    address: usize,
    value: Value,
    is_stored: bool,
}

/// A variable that an entry takes in a register.
#[derive(Clone, Copy)]
pub struct Carried {
    pub address: usize,
    pub width: Width,
    pub bounds: Bounds,
    /// Memory has it too.
    pub is_stored: bool,
}

impl Path {
    /// What every entry takes, before its variables.
    const ALWAYS_CARRIED: [(usize, Width); 2] = [(word!(budget), Width::I64), (word!(stack_pointer), Width::U8)];

    pub fn parameters(top: Bounds, carried: &[Carried]) -> Vec<(usize, Bounds)> {
        let always = Self::ALWAYS_CARRIED.iter().map(|&(address, _)| address).zip([Bounds::ANY, top]);
        always.chain(carried.iter().map(|it| (it.address, it.bounds))).collect()
    }

    pub fn at_door(ir: &mut Builder, entry: usize) -> Self {
        ir.switch_to_door(entry);
        let [budget, top] =
            Self::ALWAYS_CARRIED.map(|(address, width)| ir.load(Value::constant(address as i64), width));
        Self { budget, top, ..Self::default() }
    }

    pub fn enter(ir: &mut Builder, entry: usize, carried: &[Carried], frames: Vec<OpenFrame>) -> Self {
        let [budget, top, ref values @ ..] = ir.switch_to_entry(entry)[..] else { unreachable!("it has been opened") };
        let word = |(it, &value): (&Carried, _)| Word { address: it.address, value, is_stored: it.is_stored };
        Self { budget, top, words: carried.iter().zip(values).map(word).collect(), frames: OpenFrames(frames) }
    }

    /// Stores all that an entry expects in memory, and returns the variables that it takes.
    pub fn hand_over(&mut self, ir: &mut Builder, carried: &[Carried]) -> Vec<Value> {
        self.store_frames(ir);
        self.store_words(ir, |word| carried.iter().all(|it| it.is_stored || it.address != word.address));
        carried.iter().map(|it| self.read(ir, it.address, it.width)).collect()
    }

    pub fn exit(&self, reason: Reason, step: Value) -> ExitMap {
        let always = Self::ALWAYS_CARRIED.iter().map(|&(address, _)| address).zip([self.budget, self.top]);
        let unstored = self.words.iter().filter(|word| !word.is_stored).map(|word| (word.address, word.value));
        let words = always.chain(unstored).map(|(address, value)| (Value::constant(address as i64), value));
        ExitMap { reason, step, stores: words.chain(self.frames.stores(self.top)).collect() }
    }

    pub fn read(&mut self, ir: &mut Builder, address: usize, width: Width) -> Value {
        let load = || Word { address, value: ir.load(Value::constant(address as i64), width), is_stored: true };
        let word = self.remove(address).unwrap_or_else(load);
        self.words.push(word);
        word.value
    }

    pub fn write(&mut self, address: usize, value: Value) {
        let is_stored = self.remove(address).is_some_and(|word| word.is_stored && word.value == value);
        self.words.push(Word { address, value, is_stored });
    }

    /// Reads a word for the last time.
    pub fn take(&mut self, address: usize) -> Option<Value> {
        self.remove(address).map(|word| word.value)
    }

    /// Of the frame on top.
    pub fn field(&mut self, ir: &mut Builder, field: Field, width: Width) -> Value {
        self.frames.get(0, field).unwrap_or_else(|| {
            let value = ir.load(self.top.plus(field.row()), width);
            self.frames.0.last_mut().into_iter().for_each(|frame| frame.fields.push((field, value)));
            value
        })
    }

    /// Of the frame that has `depth` loops on it.
    pub fn field_of_loop(&self, ir: &mut Builder, depth: usize, field: Field) -> Value {
        let address = self.top.plus(depth as i64 * i64::from(Loop::BYTES) + field.row());
        self.frames.get(depth, field).unwrap_or_else(|| ir.load(address, Width::I64))
    }

    pub fn push(&mut self, bytes: u8, fields: Vec<(Field, Value)>) {
        self.top = self.top.plus(-i64::from(bytes));
        self.frames.push(bytes, fields);
    }

    pub fn pop(&mut self, bytes: u8) {
        self.top = self.top.plus(bytes.into());
        self.frames.0.pop();
    }

    /// Before the stack pointer is set by other means.
    pub fn forget_frames(&mut self, ir: &mut Builder) {
        self.store_frames(ir);
        self.frames.0.clear();
    }

    /// Leaves only the budget and the stack pointer out of memory.
    pub fn forget(&mut self, ir: &mut Builder) {
        self.forget_frames(ir);
        self.store_words(ir, |_| true);
        self.words.clear();
    }

    pub fn trim(&mut self, ir: &mut Builder) {
        if self.frames.has_too_many_unstored() {
            self.store_frames(ir);
        }
        let forgotten = self.words.len().saturating_sub(MOST_KNOWN);
        let mut unstored = self.words.iter().filter(|word| !word.is_stored).count();
        for (index, word) in self.words.iter_mut().enumerate() {
            if !word.is_stored && (index < forgotten || unstored > MOST_UNSTORED) {
                word.store(ir);
                unstored -= 1;
            }
        }
        self.words.drain(..forgotten);
    }

    /// Ends the blocks with a jump to a new one, and returns what holds there.
    pub fn join(ir: &mut Builder, blocks: &[BlockId], mut paths: Vec<Self>) -> Self {
        let shared = |word: &Word| {
            let (mut is_stored, mut is_alike) = (true, true);
            for path in &paths {
                let other = path.find(word.address)?;
                (is_stored, is_alike) = (is_stored && other.is_stored, is_alike && other.value == word.value);
            }
            // Loading a word again is cheaper than choosing between registers.
            (is_alike || !is_stored).then_some(Word { is_stored, ..*word })
        };
        let words: Vec<Word> = paths[0].words.iter().filter_map(shared).collect();
        let share_frames = paths.iter().all(|path| path.frames.are_like(&paths[0].frames));
        for (path, &block) in paths.iter_mut().zip(blocks) {
            ir.switch_to(block);
            if !share_frames {
                path.store_frames(ir);
            }
            path.store_words(ir, |word| words.iter().all(|kept| kept.address != word.address));
            path.words =
                words.iter().filter_map(|kept| Some(Word { value: path.find(kept.address)?.value, ..*kept })).collect();
        }
        let mut rows = vec![Vec::new(); paths[0].values().count()];
        for path in &mut paths {
            rows.iter_mut().zip(path.values()).for_each(|(row, value)| row.push(*value));
        }
        let mut joined = paths.swap_remove(0);
        if !share_frames {
            paths.iter().for_each(|path| joined.frames.keep_shared(&path.frames));
        }
        joined.values().zip(ir.join(blocks, &rows)).for_each(|(value, merged)| *value = merged);
        joined
    }

    fn values(&mut self) -> impl Iterator<Item = &mut Value> {
        [&mut self.budget, &mut self.top]
            .into_iter()
            .chain(self.words.iter_mut().map(|word| &mut word.value))
            .chain(self.frames.values())
    }

    fn store_frames(&mut self, ir: &mut Builder) {
        self.frames.stores(self.top).for_each(|(address, value)| ir.store(address, value));
        self.frames.note_stored();
    }

    fn store_words(&mut self, ir: &mut Builder, is_due: impl Fn(&Word) -> bool) {
        self.words.iter_mut().filter(|word| !word.is_stored && is_due(word)).for_each(|word| word.store(ir));
    }

    fn find(&self, address: usize) -> Option<&Word> {
        self.words.iter().find(|word| word.address == address)
    }

    fn remove(&mut self, address: usize) -> Option<Word> {
        self.words.iter().rposition(|word| word.address == address).map(|index| self.words.remove(index))
    }
}

impl Word {
    fn store(&mut self, ir: &mut Builder) {
        ir.store(Value::constant(self.address as i64), self.value);
        self.is_stored = true;
    }
}
