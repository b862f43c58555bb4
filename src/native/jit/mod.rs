//! Turning a function into host code, with Cranelift.

mod aside;
mod floats;
mod formulas;
mod shortcuts;
mod translation;

use std::sync::{LazyLock, Mutex};

use cranelift_codegen::ir::{AbiParam, Signature, types};
use cranelift_codegen::isa::{CallConv, OwnedTargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, ModuleError, default_libcall_names};
use translation::Translation;

use super::ir::{Exit, ExitMap, Function};
use super::runtime::{Context, State};
use crate::machine::Memory;

/// Takes the index of an entry, and returns that of an exit.
type Body = extern "C" fn(*mut Context, *mut State, *mut Memory, usize) -> usize;

static HOST: LazyLock<Option<OwnedTargetIsa>> = LazyLock::new(host);
/// The address of the function that makes calls [`aside`]. It is never freed.
static GO_BETWEEN: LazyLock<Option<usize>> = LazyLock::new(|| {
    let mut module = JITModule::new(JITBuilder::with_isa(HOST.clone()?, default_libcall_names()));
    let convention = module.isa().default_call_conv();
    let address = define(&mut module, aside::signature(), |builder| aside::go_between(builder, convention));
    std::mem::forget(module);
    address.map(|address| address as usize)
});

pub struct HostCode {
    body: Body,
    /// Their registers are places in [`State::spilled`].
    exits: Vec<ExitMap>,
    /// Owns the memory that `body` is in. Only dropping takes it; the lock just lets threads share the code.
    module: Mutex<Option<JITModule>>,
}

impl HostCode {
    /// `counts` says how often each block has run. `None` if this computer has or allows no generated code.
    pub fn new(function: &Function, counts: &[u32]) -> Option<Self> {
        let mut module = JITModule::new(JITBuilder::with_isa(HOST.clone()?, default_libcall_names()));
        let (go_between, convention) = (*GO_BETWEEN.as_ref()?, module.isa().default_call_conv());
        let mut exits = Vec::new();
        let body = define(&mut module, signature(convention), |builder| {
            let (builder, maps) = Translation::new(builder, function, counts, go_between).translate();
            exits = maps;
            builder
        })?;
        // SAFETY: the code has the signature of `Body`, since Cranelift has only 64-bit targets. It calls only helpers,
        // which take any words. It indexes `Memory` with 16 bits, and `State` with constants or with addresses that
        // `ir::Builder` has confined to it.
        let body = unsafe { std::mem::transmute::<*const u8, Body>(body) };
        Some(Self { body, exits, module: Mutex::new(Some(module)) })
    }

    #[inline]
    pub fn run(&self, entry: usize, context: &mut Context) -> Exit {
        let (state, memory): (*mut State, *mut Memory) = (context.state, context.machine.memory_mut());
        let exit = (self.body)(context, state, memory, entry);
        self.exits[exit].take(&{ context.state.spilled }, context.state)
    }
}

impl Drop for HostCode {
    fn drop(&mut self) {
        if let Some(module) = self.module.get_mut().ok().and_then(Option::take) {
            // SAFETY: the only pointer into the module is `self.body`, which runs only while `self` is borrowed.
            unsafe { module.free_memory() };
        }
    }
}

/// Returns the address of the function that `fill` builds.
fn define(
    module: &mut JITModule,
    signature: Signature,
    fill: impl for<'a> FnOnce(FunctionBuilder<'a>) -> FunctionBuilder<'a>,
) -> Option<*const u8> {
    let (mut context, mut scratch) = (cranelift_codegen::Context::new(), FunctionBuilderContext::new());
    let id = module.declare_anonymous_function(&signature).ok()?;
    context.func.signature = signature;
    let mut builder = fill(FunctionBuilder::new(&mut context.func, &mut scratch));
    builder.seal_all_blocks();
    builder.finalize(module.target_config());
    let defined = module.define_function(id, &mut context);
    debug_assert!(!matches!(defined, Err(ModuleError::Compilation(_))), "{defined:?}");
    defined.ok()?;
    module.finalize_definitions().ok()?;
    Some(module.get_finalized_function(id))
}

fn host() -> Option<OwnedTargetIsa> {
    let mut flags = settings::builder();
    let verifies = if cfg!(debug_assertions) { "true" } else { "false" };
    // The optimiser would add half to the compile time, and finds little that the builder has left.
    let plain = [("opt_level", "none"), ("enable_verifier", verifies), ("unwind_info", "false")];
    // Windows grows a stack only if its pages are touched in order.
    let probes = [("enable_probestack", "true"), ("probestack_strategy", "inline")];
    for (name, value) in plain.into_iter().chain(probes) {
        flags.set(name, value).expect("a setting that Cranelift has");
    }
    cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()
}

/// Both host code and helpers take four words and return one.
fn signature(convention: CallConv) -> Signature {
    let word = AbiParam::new(types::I64);
    Signature { params: vec![word; 4], returns: vec![word], call_conv: convention }
}
