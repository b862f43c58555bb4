//! Calling a helper in a way that keeps every register. Such a call is slow, but an ordinary one, however rare, would
//! make the loop around it keep its values on the stack.

use cranelift_codegen::ir::{
    AbiParam, InstBuilder, SigRef, Signature, StackSlot, StackSlotData, StackSlotKind, Value as Host, types,
};
use cranelift_codegen::isa::CallConv;
use cranelift_frontend::FunctionBuilder;

use super::translation::ACCESS;

/// Where the helper and its four words lie in the parcel that the go-between is given. The result replaces the helper.
const PLACES: [i32; 5] = [0, 8, 16, 24, 32];

pub struct Aside {
    go_between: usize,
    signature: SigRef,
    parcel: StackSlot,
}

impl Aside {
    pub fn new(builder: &mut FunctionBuilder, go_between: usize) -> Self {
        let parcel = StackSlotData::new(StackSlotKind::ExplicitSlot, size_of::<[i64; PLACES.len()]>() as u32, 3);
        Self {
            go_between,
            signature: builder.import_signature(signature()),
            parcel: builder.create_sized_stack_slot(parcel),
        }
    }

    pub fn call(&self, builder: &mut FunctionBuilder, helper: Host, words: [Host; 4]) -> Host {
        let parcel = builder.ins().stack_addr(types::I64, self.parcel, 0);
        for (word, place) in [helper].into_iter().chain(words).zip(PLACES) {
            builder.ins().store(ACCESS, word, parcel, place);
        }
        let go_between = builder.ins().iconst(types::I64, self.go_between as i64);
        builder.ins().call_indirect(self.signature, go_between, &[parcel]);
        builder.ins().load(types::I64, ACCESS, parcel, PLACES[0])
    }
}

pub fn signature() -> Signature {
    Signature { params: vec![AbiParam::new(types::I64)], returns: Vec::new(), call_conv: CallConv::PreserveAll }
}

/// `convention` is that of the helpers.
pub fn go_between(mut builder: FunctionBuilder, convention: CallConv) -> FunctionBuilder {
    let (block, helper_signature) = (builder.create_block(), builder.import_signature(super::signature(convention)));
    builder.append_block_params_for_function_params(block);
    builder.switch_to_block(block);
    let parcel = builder.block_params(block)[0];
    let [helper, words @ ..] = PLACES.map(|place| builder.ins().load(types::I64, ACCESS, parcel, place));
    let call = builder.ins().call_indirect(helper_signature, helper, &words);
    let result = builder.inst_results(call)[0];
    builder.ins().store(ACCESS, result, parcel, PLACES[0]);
    builder.ins().return_(&[]);
    builder
}
