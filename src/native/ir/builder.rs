//! Building a function in one pass, forwards. Only entries can be jumped back to, so a block's ways in are all known
//! before it is filled, and what holds on every one of them is put to use at once.

use rustc_hash::FxHashMap;

use super::facts::Fact;
use super::{
    Block, BlockId, Bounds, Call, Ending, Entry, ExitId, ExitMap, Formula, Function, Instruction, Operator, Register,
    Value, Width,
};
use crate::basic::syntax::StepId;
use crate::native::runtime::State;

const ADDRESSES: Bounds = Bounds::new(0, State::WORDS as i64 - 1);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Computation {
    Formula(Formula),
    /// The address of a helper that depends on nothing but its two arguments.
    Call(usize, Value, Value),
}

pub struct Builder {
    pub(super) function: Function,
    pub(super) current: BlockId,
    /// The blocks that dominate the current one, and itself last. `depths` has each block's place in such a list.
    path: Vec<BlockId>,
    depths: Vec<usize>,
    /// The latest register for each computation, and its block.
    computed: FxHashMap<Computation, (Register, BlockId)>,
    /// For each register, its formula if it has one, and its latest fact.
    pub(super) formulas: Vec<Option<Formula>>,
    pub(super) latest_facts: Vec<Option<usize>>,
    pub(super) facts: Vec<Fact>,
}

impl Builder {
    /// With an entry for each of the steps, which rise.
    pub fn new(steps: impl IntoIterator<Item = StepId>) -> Self {
        let mut builder = Self {
            function: Function::default(),
            current: 0,
            path: Vec::new(),
            depths: Vec::new(),
            computed: FxHashMap::default(),
            formulas: Vec::new(),
            latest_facts: Vec::new(),
            facts: Vec::new(),
        };
        builder.register(Bounds::exactly(0));
        builder.function.entries = steps.into_iter().map(|step| Entry { step, carried: Vec::new() }).collect();
        for _ in 0..2 * builder.function.entries.len() {
            builder.block(None);
        }
        builder
    }

    pub fn finish(self) -> Function {
        self.function
    }

    pub fn entries(&self) -> &[Entry] {
        &self.function.entries
    }

    pub fn current(&self) -> BlockId {
        self.current
    }

    pub fn switch_to(&mut self, block: BlockId) {
        self.current = block;
        self.path.resize(self.depths[block] + 1, BlockId::MAX);
        let mut next = Some(block);
        while let Some(block) = next.filter(|&block| self.path[self.depths[block]] != block) {
            self.path[self.depths[block]] = block;
            next = self.function.blocks[block].dominator;
        }
    }

    /// Gives an entry a parameter for each of these words. That comes before any jump to it.
    pub fn open_entry(&mut self, entry: usize, carried: &[(usize, Bounds)]) {
        self.function.entries[entry].carried = carried.iter().map(|&(address, _)| address).collect();
        self.function.blocks[entry].parameters = carried.iter().map(|&(_, bounds)| self.register(bounds)).collect();
    }

    /// Returns its parameters.
    pub fn switch_to_entry(&mut self, entry: usize) -> Vec<Value> {
        self.switch_to(entry);
        self.function.blocks[entry].parameters.iter().copied().map(Value::of).collect()
    }

    pub fn switch_to_door(&mut self, entry: usize) {
        self.switch_to(self.function.door(entry));
    }

    pub fn load(&mut self, address: Value, width: Width) -> Value {
        let (address, register) = (self.confined(address, ADDRESSES), self.register(width.bounds()));
        self.push(Instruction::Load(register, width, address));
        Value::of(register)
    }

    pub fn store(&mut self, address: Value, value: Value) {
        let address = self.confined(address, ADDRESSES);
        self.push(Instruction::Store(address, value));
    }

    pub fn exit(&mut self, map: ExitMap) -> ExitId {
        let exits = &mut self.function.exits;
        // A step's guards mostly share two maps.
        (exits.len().saturating_sub(2)..exits.len()).find(|&id| exits[id] == map).unwrap_or_else(|| {
            exits.push(map);
            exits.len() - 1
        })
    }

    pub fn guard(&mut self, condition: Value, exit: ExitId) {
        self.push(Instruction::Guard(condition, exit));
        self.assume(condition, true);
    }

    pub fn call(&mut self, call: Call) -> Value {
        let (register, width) = (self.register(Bounds::ANY), call.helper.width);
        self.push(Instruction::Call(register, Box::new(call)));
        self.fit(Value::of(register), width)
    }

    /// For a helper that depends on nothing but its two arguments.
    pub fn call_once(&mut self, call: Call) -> Value {
        let computation = Computation::Call(call.helper.function as usize, call.arguments[0], call.arguments[1]);
        self.recall(computation).unwrap_or_else(|| {
            let result = self.call(call);
            self.computed.insert(computation, (result.base, self.current));
            result
        })
    }

    /// Ends the block, and returns those in which the condition holds and does not.
    pub fn branch(&mut self, condition: Value) -> [BlockId; 2] {
        let blocks = [(); 2].map(|()| self.block(Some(self.current)));
        self.end(Ending::Branch(condition, blocks));
        for (block, holds) in blocks.into_iter().zip([true, false]) {
            self.switch_to(block);
            self.assume(condition, holds);
        }
        blocks
    }

    /// Ends the block, and returns one for each case and one for any other value.
    pub fn switch(&mut self, value: Value, cases: &[u32]) -> (Vec<BlockId>, BlockId) {
        let blocks: Vec<_> = cases.iter().map(|_| self.block(Some(self.current))).collect();
        let (value, other) = (self.fit(value, Width::I32), self.block(Some(self.current)));
        self.end(Ending::Switch(value, cases.iter().copied().zip(blocks.iter().copied()).collect(), other));
        (blocks, other)
    }

    /// Ends the blocks with jumps to a new one. Each row has a value from each of them, and becomes one value.
    pub fn join(&mut self, blocks: &[BlockId], rows: &[Vec<Value>]) -> Vec<Value> {
        let differing: Vec<_> = rows.iter().filter(|row| row.iter().any(|&value| value != row[0])).collect();
        let (mut all_bounds, mut dominator) = (vec![None; differing.len()], Some(blocks[0]));
        let target = self.function.blocks.len();
        for (way, &block) in blocks.iter().enumerate() {
            self.switch_to(block);
            while let Some(candidate) = dominator.filter(|&candidate| !self.is_dominated_by(candidate)) {
                dominator = self.function.blocks[candidate].dominator;
            }
            // The joined value keeps the first way's offset, so each way passes its own value less that.
            let arguments: Vec<_> = differing.iter().map(|row| row[way].plus(row[0].offset.wrapping_neg())).collect();
            for (bounds, &argument) in all_bounds.iter_mut().zip(&arguments) {
                *bounds = Some(self.bounds(argument).union(bounds.unwrap_or(self.bounds(argument))));
            }
            self.end(Ending::Jump(target, arguments));
        }
        let parameters: Vec<_> = all_bounds.into_iter().flatten().map(|bounds| self.register(bounds)).collect();
        self.block(dominator);
        self.function.blocks[target].parameters.clone_from(&parameters);
        self.switch_to(target);
        let mut parameters = parameters.into_iter();
        let merged = |row: &Vec<Value>| {
            let parameter = row.iter().any(|&value| value != row[0]).then(|| parameters.next()).flatten();
            Value { base: parameter.unwrap_or(row[0].base), ..row[0] }
        };
        rows.iter().map(merged).collect()
    }

    pub fn jump_to_entry(&mut self, entry: usize, mut arguments: Vec<Value>) {
        assert_eq!(arguments.len(), self.function.blocks[entry].parameters.len(), "the entry has been opened");
        for (index, argument) in arguments.iter_mut().enumerate() {
            *argument = self.confined(*argument, self.function.bounds[self.function.blocks[entry].parameters[index]]);
        }
        self.end(Ending::Jump(entry, arguments));
    }

    pub fn leave(&mut self, exit: ExitId) {
        self.end(Ending::Leave(exit));
    }

    pub(super) fn compute(&mut self, formula: Formula, bounds: Bounds) -> Value {
        if let Some(constant) = bounds.as_constant() {
            return constant.into();
        }
        if let Some(value) = self.recall(Computation::Formula(formula)) {
            // More may be known of its operands by now.
            self.learn(value, bounds);
            return value;
        }
        let register = self.register(bounds);
        self.formulas[register] = Some(formula);
        self.computed.insert(Computation::Formula(formula), (register, self.current));
        self.push(Instruction::Compute(register, formula));
        Value::of(register)
    }

    pub(super) fn is_dominated_by(&self, block: BlockId) -> bool {
        self.path.get(self.depths[block]) == Some(&block)
    }

    /// Every address and every argument of an entry goes through this. It adds nothing to those that are well guarded.
    fn confined(&mut self, value: Value, bounds: Bounds) -> Value {
        if bounds.covers(self.bounds(value)) {
            return value;
        }
        let value = self.binary(Operator::Max, value, bounds.min);
        self.binary(Operator::Min, value, bounds.max)
    }

    fn recall(&self, computation: Computation) -> Option<Value> {
        let &(register, block) = self.computed.get(&computation)?;
        self.is_dominated_by(block).then(|| Value::of(register))
    }

    fn register(&mut self, bounds: Bounds) -> Register {
        self.function.bounds.push(bounds);
        self.formulas.push(None);
        self.latest_facts.push(None);
        self.formulas.len() - 1
    }

    fn block(&mut self, dominator: Option<BlockId>) -> BlockId {
        self.depths.push(dominator.map_or(0, |dominator| self.depths[dominator] + 1));
        self.function.blocks.push(Block { dominator, ..Block::default() });
        self.depths.len() - 1
    }

    fn push(&mut self, instruction: Instruction) {
        self.function.blocks[self.current].instructions.push(instruction);
    }

    fn end(&mut self, ending: Ending) {
        let earlier = self.function.blocks[self.current].ending.replace(ending);
        assert!(earlier.is_none(), "a block has one ending");
    }
}
