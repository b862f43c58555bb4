//! `vicrun export-roms`: writes the free firmware for use elsewhere.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use vicrun::firmware;
use vicrun::host::capture::{Kind, OutputFiles};
use vicrun::machine::Tv;
use vicrun::media;

use super::Failure;

/// Any file may be replaced, since [`run`] has already refused those that hold something else.
const IMAGE: Kind = Kind { name: "a ROM image", recognises: |_| true };

#[derive(clap::Args)]
pub struct Args {
    /// The folder for basic.bin, kernal.bin, chargen.bin and expander.a0; it is made if missing
    folder: PathBuf,
    /// Which KERNAL to write
    #[arg(long, value_parser = super::choice::tv(), default_value = "pal", ignore_case = true)]
    tv: Tv,
    /// Replace files of those names that hold something else
    #[arg(long)]
    force: bool,
}

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error("{0:?} holds a different image; choose another folder, or replace it with --force")]
    Occupied(PathBuf),
    #[error("{0:?} holds a different image, which {1} would hide from --roms; choose another folder")]
    Hidden(PathBuf, &'static str),
    #[error("cannot write to {0:?}: {1}")]
    Folder(PathBuf, io::Error),
}

pub fn run(Args { folder, tv, force }: Args) -> Result<ExitCode, Failure> {
    let (roms, expander) = (firmware::roms(tv), firmware::expander());
    let images: [&[u8]; 4] = [&*roms.basic, &*roms.kernal, &*roms.chargen, &expander.bytes];
    let [basic, kernal, chargen] = media::rom_names(tv);
    let all_names = [basic, kernal, chargen, vec!["expander.a0"]];
    // The user's own images may be hard to get again.
    for (names, image) in all_names.iter().zip(images) {
        let (name, later_names) = (names[0], &names[1..]);
        if let Some(path) = later_names.iter().map(|name| folder.join(name)).find(|path| holds_other(path, image)) {
            return Err(Error::Hidden(path, name).into());
        }
        if !force && holds_other(&folder.join(name), image) {
            return Err(Error::Occupied(folder.join(name)).into());
        }
    }
    fs::create_dir_all(&folder).map_err(|cause| Error::Folder(folder.clone(), cause))?;
    let mut files = OutputFiles::beside(None::<&Path>);
    let outputs = all_names.iter().map(|names| files.claim(&folder.join(names[0]), IMAGE));
    for (output, image) in outputs.collect::<Result<Vec<_>, _>>()?.into_iter().zip(images) {
        output.write(image)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn holds_other(path: &Path, image: &[u8]) -> bool {
    let Some(found) = fs::metadata(path).ok().filter(|found| found.is_file()) else { return false };
    found.len() != image.len() as u64 || fs::read(path).ok().as_deref() != Some(image)
}
