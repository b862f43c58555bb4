//! Our BASIC, KERNAL and character sets, and the addresses that programs rely on.

pub mod charset;
#[doc(hidden)]
pub mod entry;
mod guard;
#[doc(hidden)]
pub mod ram;

pub use guard::guard;

use crate::machine::{RomBlock, Roms, Tv};

/// Our Super Expander cartridge.
pub fn expander() -> RomBlock {
    RomBlock { address: 0xA000, bytes: include_bytes!("images/expander.bin").to_vec() }
}

/// The free firmware. The KERNAL's timing and screen position depend on the television standard.
pub fn roms(tv: Tv) -> Roms {
    Roms {
        basic: Box::new(*include_bytes!("images/basic.bin")),
        kernal: Box::new(*match tv {
            Tv::Pal => include_bytes!("images/kernal-pal.bin"),
            Tv::Ntsc => include_bytes!("images/kernal-ntsc.bin"),
        }),
        chargen: Box::new(charset::CHARGEN),
    }
}
