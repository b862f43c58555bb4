//! Running a function as it is, until it has shown itself worth turning into host code.

use super::{BlockId, Ending, Exit, ExitId, Formula, Function, Instruction};
use crate::native::runtime::{Context, FAILED};

pub enum Outcome {
    Left(Exit),
    /// The allowance is used up. The state is ready for going on at this entry.
    Paused(usize),
}

pub struct Interpreter {
    registers: Vec<i64>,
    arguments: Vec<i64>,
    /// How often each block has run.
    pub counts: Vec<u32>,
    /// How many more instructions to run.
    allowance: usize,
}

impl Interpreter {
    pub fn new(function: &Function, allowance: usize) -> Self {
        let (registers, counts) = (vec![0; function.bounds.len()], vec![0; function.blocks.len()]);
        Self { registers, arguments: Vec::new(), counts, allowance }
    }

    pub fn run_without_limit(&mut self) {
        self.allowance = usize::MAX;
    }

    pub fn run(&mut self, function: &Function, entry: usize, context: &mut Context) -> Outcome {
        let mut id = function.door(entry);
        loop {
            if let Some(entry) = function.entries.get(id).filter(|_| self.allowance == 0) {
                for (&address, &value) in entry.carried.iter().zip(&self.arguments) {
                    context.state.words()[address] = value;
                }
                return Outcome::Paused(id);
            }
            match self.run_block(function, id, context) {
                Ok(next) => id = next,
                Err(exit) => return Outcome::Left(function.exits[exit].take(&self.registers, context.state)),
            }
        }
    }

    /// Returns the next block, or the exit.
    #[inline(always)]
    fn run_block(&mut self, function: &Function, id: BlockId, context: &mut Context) -> Result<BlockId, ExitId> {
        let (block, registers) = (&function.blocks[id], &mut self.registers[..]);
        self.counts[id] = self.counts[id].saturating_add(1);
        self.allowance = self.allowance.saturating_sub(block.size());
        let set = |registers: &mut [i64], register: usize, word| {
            debug_assert!(function.bounds[register].contains(word), "the bounds of register {register} are wrong");
            registers[register] = word;
        };
        block.parameters.iter().zip(&self.arguments).for_each(|(&register, &word)| set(registers, register, word));
        for instruction in &block.instructions {
            match instruction {
                Instruction::Compute(register, formula) => set(registers, *register, evaluate(formula, registers)),
                Instruction::Load(register, width, address) => {
                    set(registers, *register, width.fit(context.state.words()[address.within(registers) as usize]));
                }
                Instruction::Store(address, value) => {
                    context.state.words()[address.within(registers) as usize] = value.within(registers);
                }
                Instruction::Guard(condition, exit) if condition.within(registers) == 0 => return Err(*exit),
                Instruction::Guard(..) => {}
                Instruction::Call(register, call) => {
                    let [first, second, third] = call.arguments.map(|argument| argument.within(registers));
                    registers[*register] = (call.helper.function)(context, first, second, third);
                    call.exit.filter(|_| registers[*register] == FAILED).map_or(Ok(()), Err)?;
                }
            }
        }
        match block.ending() {
            Ending::Jump(target, arguments) => {
                self.arguments.clear();
                self.arguments.extend(arguments.iter().map(|argument| argument.within(registers)));
                Ok(*target)
            }
            Ending::Branch(condition, blocks) => Ok(blocks[usize::from(condition.within(registers) == 0)]),
            Ending::Switch(value, cases, other) => {
                let found = cases.binary_search_by_key(&(value.within(registers) as u32), |&(case, _)| case);
                Ok(found.map_or(*other, |index| cases[index].1))
            }
            Ending::Leave(exit) => Err(*exit),
        }
    }
}

#[inline(always)]
pub(super) fn evaluate(formula: &Formula, registers: &[i64]) -> i64 {
    match *formula {
        Formula::Unary(operation, operand) => operation.apply(operand.within(registers)),
        Formula::Binary(operator, left, right) => operator.apply(left.within(registers), right.within(registers)),
        Formula::IsWithin(value, bounds) => bounds.contains(value.within(registers)).into(),
        Formula::Select(condition, then, otherwise) => {
            if condition.within(registers) == 0 { otherwise } else { then }.within(registers)
        }
    }
}
