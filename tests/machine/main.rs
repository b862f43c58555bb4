//! The hardware without firmware. A test that takes a `Tv` runs on both the 6561 and the 6560.

mod beam;
mod catch_up;
mod chains;
#[path = "../common/mod.rs"]
mod common;
mod controls;
mod idle;
mod interrupts;
mod memory_map;
mod picture;
mod raster;
mod rig;
mod sound;
mod traps;
mod via_lines;
mod via_timers;
