//! Plain code takes the machine's fastest path. With a trap on every address it takes the slowest, to the same end.

use fastrand::Rng;
use vicrun::machine::{Event, Machine, Trap, Tv};

use crate::rig::Rig;

/// All that the CPU could show of a run, and its events but for the traps on every address.
fn outcome(mut machine: Machine, end: u64) -> impl PartialEq {
    let mut events = Vec::new();
    while let Some(event) = machine.run(end, &mut ()) {
        events.extend((event != Event::Breakpoint).then_some((event, machine.cycles())));
        if event == Event::Jam {
            machine.cpu.pc = machine.cpu.pc.wrapping_add(1);
        }
    }
    let (cpu, poll) = (machine.cpu, machine.cpu.poll().map(|poll| (poll.cycle, poll.irq_masked)));
    let registers = (cpu.pc, cpu.cycles, [cpu.a, cpu.x, cpu.y, cpu.s, cpu.status.to_byte()]);
    (events, registers, poll, machine.memory().0.to_vec(), machine.vic_view().colour_ram.to_vec())
}

#[test]
fn random_code_does_the_same_on_both() {
    for seed in 0..400 {
        let (mut rng, mut rig) = (Rng::with_seed(seed), Rig::new(Tv::Pal));
        rig.write(0x912B, 0x40).write(0x912E, 0xC0).write(0x9124, rng.u8(..)).write(0x9125, rng.u8(1..9));
        // Many addresses then lie in the stack, in other RAM, or at the chips.
        let byte = || if rng.u8(..4) == 0 { [0x01, 0x10, 0x20, 0x90, 0x91, 0x94][rng.usize(..6)] } else { rng.u8(..) };
        rig.machine.memory_mut().0.fill_with(byte);
        let mut fast = rig.machine;
        fast.cpu.pc = rng.u16(0x100..0x400);
        let watched = rng.u16(..0x200);
        let mut traps = vec![(Trap::Write, watched..=watched + 3)];
        fast.set_wide_traps(traps.clone());
        let (mut slow, end) = (fast.clone(), fast.cycles() + 20_000);
        traps.push((Trap::Execute, 0..=u16::MAX));
        slow.set_wide_traps(traps);
        assert!(outcome(fast, end) == outcome(slow, end), "seed {seed}");
    }
}
