//! The chips run late and in long strides. That must give what running them in every cycle gives.

use fastrand::Rng;
use vicrun::machine::{Event, Expansion, Tv};

use crate::rig::*;

/// Expansion RAM that the VIC cannot see.
const RESULTS: u16 = 0x6000;

fn seeds(count: u64) -> impl Iterator<Item = (Tv, Rng, u64)> {
    (0..count).map(|seed| (BOTH_TVS[seed as usize % 2], Rng::with_seed(seed), seed))
}

#[derive(Clone, Copy)]
enum Action {
    Store { address: u16, value: u8 },
    Copy { from: u16, to: u16 },
}

impl Action {
    /// Anything that changes the picture or the sound, or depends on the beam.
    fn random(random: &mut Rng) -> Self {
        let (address, value) = match random.u8(..60) {
            0 => (ORIGIN_X, random.u8(..20) | random.u8(..) & 0x80),
            1 => (ORIGIN_Y, random.u8(..40)),
            2 => (COLUMNS, random.u8(..) & 0xBF),
            3 => (ROWS, random.u8(20..)),
            4 => (BASES, random.u8(..) | random.choice([0x00, 0x88, 0xCC]).unwrap()),
            5..8 => {
                let from = random.choice([0x9100, RASTER, ROWS, COLOUR_RAM]).unwrap();
                return Self::Copy { from, to: RESULTS + random.u16(..0x100) };
            }
            8..16 => (random.u16(BASS..=COLOURS), random.u8(..)),
            16..28 => (COLOUR_RAM + random.u16(..0x400), random.u8(..)),
            28..34 => (random.u16(..0x400), random.u8(..)),
            _ => (random.u16(0x1000..0x2000), random.u8(..)),
        };
        Self::Store { address, value }
    }

    /// LDA and STA.
    fn code(self) -> Vec<u8> {
        match self {
            Self::Store { address, value } => [&[0xA9, value, 0x8D], &address.to_le_bytes()[..]].concat(),
            Self::Copy { from, to } => [&[0xAD], &from.to_le_bytes()[..], &[0x8D], &to.to_le_bytes()].concat(),
        }
    }

    /// Makes the same accesses in the same cycles as [`Self::code`].
    fn perform(self, rig: &mut Rig) {
        let (address, value) = match self {
            Self::Store { address, value } => (address, value),
            Self::Copy { from, to } => (to, tick(rig, 3).read(from)),
        };
        tick(rig, if matches!(self, Self::Store { .. }) { 5 } else { 4 }).write(address, value);
        tick(rig, 1);
    }
}

fn tick(rig: &mut Rig, cycles: u64) -> &mut Rig {
    for _ in 0..cycles {
        rig.machine.skip(1);
        rig.machine.catch_up();
    }
    rig
}

#[test]
fn picture_sound_and_reads_do_not_depend_on_when_the_vic_catches_up() {
    for (tv, mut random, seed) in seeds(60) {
        let mut lazy = Rig::showing(tv);
        lazy.machine.io_mut().set_sample_rate(Some(48_000));
        let (mut eager, mut unseen) = (lazy.clone(), lazy.clone());
        unseen.machine.io_mut().set_drawing(false);
        for _ in 0..5 {
            let actions: Vec<Action> = (0..2000).map(|_| Action::random(&mut random)).collect();
            let code: Vec<u8> = actions.iter().flat_map(|action| action.code()).collect();
            lazy.execute(&code).machine.catch_up();
            unseen.execute(&code);
            actions.iter().for_each(|action| action.perform(&mut eager));
            assert!(lazy.machine.io().frame() == eager.machine.io().frame(), "picture, seed {seed}");
            let [lazy, eager, unseen] =
                [&lazy, &eager, &unseen].map(|rig| &rig.machine.memory().0[RESULTS.into()..][..0x100]);
            assert_eq!([lazy, unseen], [eager; 2], "reads, seed {seed}");
        }
        let [lazy, eager] = [lazy, eager].map(|mut rig| rig.machine.io_mut().take_samples());
        assert!(lazy.len() > 2000 && lazy == eager, "sound, seed {seed}");
    }
}

#[test]
fn a_via_predicts_its_interrupt_and_strides_as_it_ticks() {
    for (tv, mut random, seed) in seeds(300) {
        let mut lazy = Rig::new(tv);
        let mut eager = lazy.clone();
        for _ in 0..60 {
            let register = VIA_2 + random.u16(..16);
            let value = match register - VIA_2 {
                T1C_H | T1L_H | T2C_H => random.u8(..2),
                _ => random.u8(..) >> random.choice([0, 0, 5]).unwrap(),
            };
            if random.bool() {
                assert_eq!(lazy.read(register), eager.read(register), "seed {seed}");
            } else {
                lazy.write(register, value);
                eager.write(register, value);
            }
            let (start, predicted) = (lazy.now(), lazy.machine.io().irq_at());
            let end = start + random.u64(1..400);
            for cycle in start + 1..=end {
                let is_low = eager.at(cycle).read(VIA_2 + IFR) & 0x80 != 0;
                assert_eq!(is_low, predicted <= eager.machine.cycles(), "seed {seed}");
            }
            lazy.at(end);
        }
    }
}

#[test]
fn random_code_cannot_upset_the_machine() {
    for (tv, mut random, _) in seeds(40) {
        let mut config = config(tv, random.choice([Expansion::None, Expansion::All]).unwrap());
        random.fill(&mut *config.roms.kernal);
        random.fill(&mut *config.roms.basic);
        let mut rig = Rig::from_config(&config);
        rig.machine.io_mut().set_drawing(true);
        rig.machine.io_mut().set_sample_rate(Some(random.u32(..1_000_000)));
        while rig.now() < 300_000 {
            let until = rig.machine.cycles() + random.u64(1..300);
            match rig.machine.run(until, &mut ()) {
                Some(event) => assert_eq!(event, Event::Jam),
                None => assert!((until..until + 8).contains(&rig.machine.cycles())),
            }
            rig.write(0x9000 + random.u16(..0x40), random.u8(..)).machine.cpu.pc = random.u16(..);
        }
    }
}
