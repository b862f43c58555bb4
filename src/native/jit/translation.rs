//! Blocks, accesses, calls and exits.

use std::mem::{self, offset_of};

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{
    Block, BlockArg, BlockCall, InstBuilder, JumpTableData, MemFlagsData, SigRef, StackSlot, StackSlotData,
    StackSlotKind, Value as Host, types,
};
use cranelift_frontend::{FuncInstBuilder, FunctionBuilder, Switch};

use super::aside::Aside;
use super::shortcuts::Ways;
use super::signature;
use crate::native::ir::{BlockId, Call, Ending, ExitId, ExitMap, Function, Instruction, Shortcut, Value, Width};
use crate::native::runtime::{FAILED, State};

pub(super) const ACCESS: MemFlagsData = MemFlagsData::trusted();
pub(super) const WORD_BYTES: i64 = size_of::<i64>() as i64;
/// A block is laid out of the way if it runs this many times less often than the entry that leads to it.
const RARELY: u32 = 4;
/// Its calls keep every register if it runs this many times less often.
const HARDLY_EVER: u32 = 16;
/// Shortcuts take long to compile, so a block has none if it runs this many times less often than the busiest.
const SELDOM: u32 = 64;

pub(super) struct Translation<'a, 'b> {
    pub builder: FunctionBuilder<'b>,
    pub function: &'a Function,
    counts: &'a [u32],
    /// The addresses of the context, the state and the VIC's memory. As values that last through the whole function
    /// they would be spilled, and then loaded again for every use.
    pointers: StackSlot,
    /// The address of the state, if it has been loaded since the last entry or call.
    state: Option<Host>,
    helper_signature: SigRef,
    aside: Aside,
    pub registers: Vec<Option<Host>>,
    /// The sums that the current block has worked out.
    pub sums: Vec<(Value, Host)>,
    blocks: Vec<Block>,
    exits: Vec<Option<Block>>,
    /// The calls that shortcuts fall back on: from where, and where the result goes.
    detours: Vec<(Block, &'a Call, Block)>,
    is_cold: bool,
    /// Calls are made [`Aside`].
    calls_aside: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Pointer {
    Context,
    State,
    Memory,
}

impl<'a, 'b> Translation<'a, 'b> {
    pub fn new(mut builder: FunctionBuilder<'b>, function: &'a Function, counts: &'a [u32], go_between: usize) -> Self {
        let start = builder.create_block();
        builder.append_block_params_for_function_params(start);
        builder.switch_to_block(start);
        let &[context, state, memory, entry] = builder.block_params(start) else { unreachable!("it takes four words") };
        let pointers = builder.create_sized_stack_slot(StackSlotData::new(StackSlotKind::ExplicitSlot, 24, 3));
        for (pointer, value) in [(Pointer::Context, context), (Pointer::State, state), (Pointer::Memory, memory)] {
            let slot = builder.ins().stack_addr(types::I64, pointers, pointer as i32 * WORD_BYTES as i32);
            builder.ins().store(ACCESS, value, slot, 0);
        }
        let mut translation = Self {
            function,
            counts,
            state: None,
            pointers,
            helper_signature: builder.import_signature(signature(builder.func.signature.call_conv)),
            aside: Aside::new(&mut builder, go_between),
            calls_aside: false,
            registers: vec![None; function.bounds.len()],
            sums: Vec::new(),
            blocks: function.blocks.iter().map(|_| builder.create_block()).collect(),
            exits: vec![None; function.exits.len()],
            detours: Vec::new(),
            is_cold: false,
            builder,
        };
        for (block, &host) in function.blocks.iter().zip(&translation.blocks) {
            for &parameter in &block.parameters {
                translation.registers[parameter] = Some(translation.builder.append_block_param(host, types::I64));
            }
        }
        translation.start_at(entry);
        translation
    }

    /// Also returns the exit maps, for the registers as they are spilled.
    pub fn translate(mut self) -> (FunctionBuilder<'b>, Vec<ExitMap>) {
        let (mut roots, mut states, busiest) = (Vec::new(), Vec::new(), self.counts.iter().copied().max().unwrap_or(0));
        for (id, block) in self.function.blocks.iter().enumerate() {
            roots.push(block.dominator.map_or(id, |dominator| roots[dominator]));
            let is_rarer = |times| self.counts[id] < self.counts[roots[id]].div_ceil(times);
            let is_door = roots[id] >= self.function.entries.len();
            self.calls_aside = is_rarer(HARDLY_EVER);
            self.start(self.blocks[id], is_door || is_rarer(RARELY));
            self.state = block.dominator.and_then(|dominator| states[dominator]);
            let is_busy = self.counts[id] >= busiest / SELDOM;
            block.instructions.iter().for_each(|instruction| self.instruction(instruction, is_busy));
            self.ending(block.ending());
            states.push(self.state);
        }
        for (detour, call, done) in mem::take(&mut self.detours) {
            self.start(detour, true);
            // Many a PEEK or POKE is of a chip each time.
            self.calls_aside = !matches!(call.shortcut, Some(Shortcut::Peek | Shortcut::Poke));
            let result = self.call(call);
            self.ins().jump(done, &[result.into()]);
        }
        let epilogue = self.builder.create_block();
        let exits = (0..self.exits.len()).map(|exit| self.spill(exit, epilogue)).collect();
        self.start(epilogue, true);
        let exit = self.builder.append_block_param(epilogue, types::I64);
        self.ins().return_(&[exit]);
        (self.builder, exits)
    }

    pub fn ins<'short>(&'short mut self) -> FuncInstBuilder<'short, 'b> {
        self.builder.ins()
    }

    pub fn pointer(&mut self, pointer: Pointer) -> Host {
        let slot = self.builder.ins().stack_addr(types::I64, self.pointers, pointer as i32 * WORD_BYTES as i32);
        self.ins().load(types::I64, ACCESS, slot, 0)
    }

    /// Goes on only if `condition` holds.
    pub fn branch_unless(&mut self, condition: Host, otherwise: Block) {
        let next = self.builder.create_block();
        self.ins().brif(condition, next, &[], otherwise, &[]);
        self.go_on_in(next);
    }

    /// Goes on only if `condition` does not hold.
    pub fn skip_if(&mut self, condition: Host, target: Block) {
        let next = self.builder.create_block();
        self.ins().brif(condition, target, &[], next, &[]);
        self.go_on_in(next);
    }

    /// As [`Self::branch_unless`], but `otherwise` fills a block out of the way, which may jump to the one that it is given.
    pub fn unless(&mut self, condition: Host, otherwise: impl FnOnce(&mut Self, Block)) {
        let [unusual, next] = [(); 2].map(|()| self.builder.create_block());
        self.ins().brif(condition, next, &[], unusual, &[]);
        self.builder.switch_to_block(unusual);
        self.builder.set_cold_block(unusual);
        otherwise(self, next);
        self.go_on_in(next);
    }

    fn start(&mut self, block: Block, is_cold: bool) {
        self.is_cold = is_cold;
        self.forget_temporaries();
        self.go_on_in(block);
    }

    /// Working them out again is cheaper than keeping them across a call.
    fn forget_temporaries(&mut self) {
        self.sums.clear();
        self.state = None;
    }

    fn state(&mut self) -> Host {
        let state = self.state.unwrap_or_else(|| self.pointer(Pointer::State));
        *self.state.insert(state)
    }

    pub fn go_on_in(&mut self, block: Block) {
        self.builder.switch_to_block(block);
        if self.is_cold {
            self.builder.set_cold_block(block);
        }
    }

    fn start_at(&mut self, index: Host) {
        let doors = (0..self.function.entries.len()).map(|entry| self.blocks[self.function.door(entry)]);
        let pool = &mut self.builder.func.dfg.value_lists;
        let calls: Vec<_> = doors.map(|door| BlockCall::new(door, [], pool)).collect();
        let (last, others) = calls.split_last().expect("a region has an entry");
        let table = self.builder.create_jump_table(JumpTableData::new(*last, others));
        let index = self.ins().ireduce(types::I32, index);
        self.ins().br_table(index, table);
    }

    fn instruction(&mut self, instruction: &'a Instruction, is_busy: bool) {
        match *instruction {
            Instruction::Compute(register, formula) => self.registers[register] = Some(self.formula(formula)),
            Instruction::Load(register, width, address) => self.registers[register] = Some(self.load(address, width)),
            Instruction::Store(address, value) => {
                let ((base, offset), value) = (self.address(address), self.word(value));
                self.ins().store(ACCESS, value, base, offset);
            }
            Instruction::Guard(condition, exit) => {
                let (condition, exit) = (self.condition(condition), self.exit(exit));
                self.branch_unless(condition, exit);
            }
            Instruction::Call(register, ref call) => {
                self.registers[register] = Some(match call.shortcut.filter(|_| is_busy) {
                    Some(shortcut) => {
                        let ([detour, done], state) = ([(); 2].map(|()| self.builder.create_block()), self.state);
                        let result = self.shortcut(shortcut, call.arguments, Ways { detour, done });
                        self.ins().jump(done, &[result.into()]);
                        self.detours.push((detour, call, done));
                        self.sums.clear();
                        self.state = state.filter(|_| !matches!(shortcut, Shortcut::Peek | Shortcut::Poke));
                        self.go_on_in(done);
                        self.builder.append_block_param(done, types::I64)
                    }
                    None => self.call(call),
                });
            }
        }
    }

    fn ending(&mut self, ending: &Ending) {
        match ending {
            Ending::Jump(target, arguments) => {
                let arguments: Vec<BlockArg> = arguments.iter().map(|&argument| self.word(argument).into()).collect();
                self.builder.ins().jump(self.blocks[*target], &arguments);
            }
            Ending::Branch(condition, blocks) => {
                let (mut condition, [mut then, mut otherwise]) = (self.condition(*condition), *blocks);
                // Cranelift lays the second target out first.
                if self.counts[then] > self.counts[otherwise] {
                    (condition, then, otherwise) = (self.opposite(condition), otherwise, then);
                }
                self.builder.ins().brif(condition, self.blocks[then], &[], self.blocks[otherwise], &[]);
            }
            Ending::Switch(value, cases, other) => self.switch(*value, cases, *other),
            Ending::Leave(exit) => {
                let exit = self.exit(*exit);
                self.ins().jump(exit, &[]);
            }
        }
    }

    fn switch(&mut self, value: Value, cases: &[(u32, BlockId)], other: BlockId) {
        let (mut switch, value) = (Switch::new(), self.word(value));
        cases.iter().for_each(|&(case, block)| switch.set_entry(case.into(), self.blocks[block]));
        let value = self.ins().ireduce(types::I32, value);
        switch.emit(&mut self.builder, value, self.blocks[other]);
    }

    fn call(&mut self, call: &Call) -> Host {
        let ([first, second, third], context) =
            (call.arguments.map(|it| self.word(it)), self.pointer(Pointer::Context));
        let function = self.constant(call.helper.function as usize as i64);
        let words = [context, first, second, third];
        let result = if self.calls_aside {
            self.aside.call(&mut self.builder, function, words)
        } else {
            self.forget_temporaries();
            let made = self.builder.ins().call_indirect(self.helper_signature, function, &words);
            self.builder.inst_results(made)[0]
        };
        if let Some(exit) = call.exit {
            let (has_worked, exit) = (self.ins().icmp_imm_s(IntCC::NotEqual, result, FAILED), self.exit(exit));
            self.branch_unless(has_worked, exit);
        }
        result
    }

    fn load(&mut self, address: Value, width: Width) -> Host {
        let (base, offset) = self.address(address);
        let low = |bytes| if cfg!(target_endian = "little") { offset } else { offset + WORD_BYTES as i32 - bytes };
        match width {
            Width::U8 => self.ins().uload8(types::I64, ACCESS, base, low(1)),
            Width::U16 => self.ins().uload16(types::I64, ACCESS, base, low(2)),
            Width::I16 => self.ins().sload16(types::I64, ACCESS, base, low(2)),
            Width::I32 => self.ins().sload32(ACCESS, base, low(4)),
            Width::I64 => self.ins().load(types::I64, ACCESS, base, offset),
        }
    }

    /// A pointer and the bytes to add to it.
    fn address(&mut self, address: Value) -> (Host, i32) {
        let offset = if address.offset.unsigned_abs() <= State::WORDS as u64 { address.offset } else { 0 };
        let (index, offset) = (address.plus(-offset), (offset * WORD_BYTES) as i32);
        if index == Value::constant(0) {
            return (self.state(), offset);
        }
        let index = self.word(index);
        (self.word_at(index), offset)
    }

    /// The address of a word of the state.
    pub fn word_at(&mut self, index: Host) -> Host {
        let bytes = self.ins().ishl_imm_u(index, i64::from(WORD_BYTES.ilog2()));
        let state = self.state();
        self.ins().iadd(state, bytes)
    }

    fn exit(&mut self, exit: ExitId) -> Block {
        *self.exits[exit].get_or_insert_with(|| self.builder.create_block())
    }

    /// The code for an exit stores only registers. The sums and the constants are left to its map.
    fn spill(&mut self, exit: ExitId, epilogue: Block) -> ExitMap {
        let (mut map, mut registers) = (self.function.exits[exit].clone(), vec![0]);
        let Some(block) = self.exits[exit] else { return map };
        self.start(block, true);
        for value in map.values_mut() {
            value.base = registers.iter().position(|&spilled| spilled == value.base).unwrap_or_else(|| {
                registers.push(value.base);
                registers.len() - 1
            });
        }
        assert!(registers.len() <= State::SPILLED, "few stores are put off");
        for (place, &register) in registers.iter().enumerate().skip(1) {
            let (word, offset) =
                (self.word(Value::of(register)), offset_of!(State, spilled) + place * size_of::<i64>());
            let state = self.state();
            self.ins().store(ACCESS, word, state, offset as i32);
        }
        let exit = self.constant(exit as i64);
        self.builder.ins().jump(epilogue, &[exit.into()]);
        map
    }
}
