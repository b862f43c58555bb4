//! The user's own ROM images.

use std::path::Path;

use super::error::{Error, InFile, Problem};
use super::files::{Files, Node};
use crate::machine::{Roms, Tv};

/// The files that may hold BASIC, the KERNAL and the character ROM. Of each, the first that exists counts.
///
/// Our name comes first, then VICE's present one, then the one that it used up to version 3.6.
pub fn rom_names(tv: Tv) -> [Vec<&'static str>; 3] {
    let (pal, ntsc) = ("kernal.901486-07.bin", "kernal.901486-06.bin");
    let (matching, other) = if tv == Tv::Pal { (pal, ntsc) } else { (ntsc, pal) };
    [
        vec!["basic.bin", "basic-901486-01.bin", "basic"],
        vec!["kernal.bin", matching, other, "kernal"],
        vec!["chargen.bin", "chargen-901460-03.bin", "chargen"],
    ]
}

/// Reads the images in `folder`. Where it has a KERNAL for each television standard, `tv` chooses.
pub fn load_roms_in(files: &dyn Files, folder: &Path, tv: Tv) -> Result<Roms, Error> {
    files.list(folder).in_file(folder)?;
    let [basic, kernal, chargen] = rom_names(tv);
    Ok(Roms {
        basic: load(files, folder, "BASIC", &basic)?,
        kernal: load(files, folder, "KERNAL", &kernal)?,
        chargen: load(files, folder, "character ROM", &chargen)?,
    })
}

fn load<const SIZE: usize>(
    files: &dyn Files,
    folder: &Path,
    rom: &'static str,
    names: &[&'static str],
) -> Result<Box<[u8; SIZE]>, Error> {
    let found = names.iter().map(|name| folder.join(name)).find(|path| files.follow(path).is_some_and(Node::is_file));
    let path = found.ok_or_else(|| Problem::MissingRom { rom, names: names.to_vec() }).in_file(folder)?;
    let image = files.read(&path).in_file(&path)?.try_into();
    image.map_err(|bytes: Vec<u8>| Problem::RomSize { rom, expected: SIZE, found: bytes.len() }).in_file(&path)
}
