//! Making and clearing variables. The tables in VIC memory change at once, and their numbers follow when the turn ends.
//!
//! Each helper returns its cycles. What would need a garbage collection is left to the 6502.

use super::files::are_channels_plain;
use super::{Context, Frame, input, put_bytes};
use crate::basic::Name;
use crate::basic::memory::{self, SCALAR_BYTES, Variable, array_header_bytes};
use crate::basic::syntax::{ArrayId, ScalarId};
use crate::firmware::ram;
use crate::machine::KERNAL_START;
use crate::native::{cost, mirror};

/// The 6502's stack pointer with no loop or subroutine open.
pub const EMPTY_STACK: u8 = 0xFA;

/// The interpreter makes the target of a step before anything else, so the step may still be left to it after this.
pub fn make_scalar(context: &mut Context, scalar: ScalarId) -> Option<i64> {
    if context.layout.scalars[scalar].is_some() {
        return Some(0);
    }
    let (entry, end) = (context.memory().word(ram::ARRAYS_START), context.layout.extent.end);
    context.grow(SCALAR_BYTES.into())?;
    let Name([first, second]) = context.program.scalars[scalar];
    let memory = context.machine.memory_mut();
    memory.0.copy_within(usize::from(entry)..end.into(), (entry + SCALAR_BYTES).into());
    put_bytes(memory, entry, &[first, second, 0, 0, 0, 0, 0]);
    memory.set_word(ram::ARRAYS_START, entry + SCALAR_BYTES);
    let variable = Variable::scalar(memory, entry);
    context.layout.add_scalar(context.program, &variable);
    context.state.scalar_addresses[scalar] = variable.value.start.into();
    mirror::show_arrays(context.layout, context.state);
    Some((cost::NEW_SCALAR + cost::MOVE_BYTE * u32::from(end - entry)).into())
}

/// DIM, with the extents in the array's shape.
pub fn make_array(context: &mut Context, array: ArrayId, dimensions: usize) -> Option<i64> {
    let (name, entry) = (context.program.arrays[array], context.layout.extent.end);
    let extents = &{ context.state.shapes[array].extents }[..dimensions];
    let count = extents.iter().try_fold(1_u16, |count, &extent| count.checked_mul(extent as u16))?;
    let bytes = usize::from(count) * usize::from(name.of().bytes());
    let size = context.grow(array_header_bytes(dimensions) + bytes)?;
    let memory = context.machine.memory_mut();
    let table = &mut memory.0[entry.into()..][..size.into()];
    table.fill(0);
    let extents = extents.iter().rev().flat_map(|&extent| (extent as u16).to_be_bytes());
    let header = name.0.into_iter().chain(size.to_le_bytes()).chain([dimensions as u8]).chain(extents);
    table.iter_mut().zip(header).for_each(|(byte, value)| *byte = value);
    context.layout.add_array(context.program, Variable::array(memory, entry, entry + size)?);
    mirror::show_arrays(context.layout, context.state);
    context.state.cells[context.state.shapes[array].first_cell as usize..][..count.into()].fill(0);
    Some((cost::CLEAR_BYTE * bytes as u32).into())
}

/// A DEF that replaces another is left to the 6502, since code may have the other in line.
pub fn define(context: &mut Context, index: usize) -> Option<i64> {
    let definition = &context.program.definitions[index];
    if let Some(function) = context.layout.scalars[definition.function] {
        return (function.definition == Some(index)).then_some(0);
    }
    let cycles = make_scalar(context, definition.function)? + make_scalar(context, definition.parameter)?;
    let [function, parameter] = [definition.function, definition.parameter].map(|id| context.layout.scalar_address(id));
    let (function, body, memory) = (function?, definition.body.span.start as u16, context.machine.memory_mut());
    memory.set_word(function, body);
    memory.set_word(function + 2, parameter?);
    memory[function + 4] = memory[body];
    context.layout.look_for_definition(context.program, index, memory);
    context.state.cells[definition.function] = index as i64 + 1;
    Some(cycles)
}

/// CLR, or what RUN does before it jumps. The cells must have been stored.
pub fn clear(context: &mut Context, is_run: bool) -> Option<()> {
    let memory = context.machine.memory_mut();
    let is_plain = are_channels_plain(memory)
        && memory[ram::OPEN_FILE_COUNT] == 0
        && memory.word(ram::CLALL_VECTOR) >= KERNAL_START
        && memory::Frame::at(memory, EMPTY_STACK).is_none();
    is_plain.then_some(())?;
    // A program can still PEEK at what its variables held.
    mirror::store_every_number(context.program, context.layout, context.guesses, context.state, memory);
    context.layout.clear();
    [ram::ARRAYS_START, ram::ARRAYS_END].into_iter().for_each(|end| memory.set_word(end, context.layout.extent.end));
    if is_run {
        memory[ram::MESSAGE_MODE] = 0;
    }
    mirror::show_tables(context.layout, context.state);
    context.state.set_frame(EMPTY_STACK, Frame::BOTTOM);
    context.cursors.strings.now = context.layout.top;
    input::restore(context);
    Some(())
}

impl Context<'_> {
    /// Moves the end of the arrays up, and returns by how much.
    fn grow(&mut self, bytes: usize) -> Option<u16> {
        let old_end = self.layout.extent.end;
        let end = u16::try_from(usize::from(old_end) + bytes).ok().filter(|&end| end < self.cursors.strings.now)?;
        self.memory_mut().set_word(ram::ARRAYS_END, end);
        self.state.plain_pages[usize::from(old_end >> 8)..=usize::from((end - 1) >> 8)].fill(0);
        Some(end - old_end)
    }
}
