//! The usual cases of the commonest helpers, in line.

use std::mem::offset_of;

use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, Value as Host, types};

use super::translation::{ACCESS, Pointer, Translation};
use crate::native::float_bits::SIGN;
use crate::native::ir::{Shortcut, Value, Width};
use crate::native::runtime::State;

const BYTE_ACCESS: MemFlagsData = MemFlagsData::new().with_notrap();

#[derive(Clone, Copy)]
pub(super) struct Ways {
    /// Calls the helper, for any unusual case.
    pub detour: Block,
    /// Takes the result.
    pub done: Block,
}

impl Translation<'_, '_> {
    pub fn shortcut(&mut self, shortcut: Shortcut, [first, second, _]: [Value; 3], ways: Ways) -> Host {
        let (left, right) = (self.word(first), self.word(second));
        match shortcut {
            Shortcut::Sum(precision) | Shortcut::Difference(precision) if precision.rounds => {
                self.rounded_sum([left, right], matches!(shortcut, Shortcut::Difference(_)), precision, ways)
            }
            Shortcut::Sum(precision) => self.sum([left, right], precision, ways),
            Shortcut::Difference(precision) => {
                // A zero gains a sign here, but is too small to count.
                let right = self.ins().bxor_imm_s(right, SIGN);
                self.sum([left, right], precision, ways)
            }
            Shortcut::Product(precision) => self.product([left, right], precision, ways),
            Shortcut::Quotient(precision) => self.quotient([left, right], precision, ways),
            Shortcut::Peek => {
                let byte = self.plain_byte(left, ways.detour);
                self.ins().uload8(types::I64, BYTE_ACCESS, byte, 0)
            }
            Shortcut::Poke => {
                let byte = self.plain_byte(left, ways.detour);
                self.ins().istore8(BYTE_ACCESS, right, byte, 0);
                self.constant(0)
            }
        }
    }

    fn plain_byte(&mut self, address: Host, detour: Block) -> Host {
        let address = self.fit(address, Width::U16);
        let page = self.ins().ushr_imm_u(address, 8);
        let entry = self.word_at(page);
        let is_plain = self.ins().load(types::I64, ACCESS, entry, offset_of!(State, plain_pages) as i32);
        self.branch_unless(is_plain, detour);
        let memory = self.pointer(Pointer::Memory);
        self.ins().iadd(memory, address)
    }
}
