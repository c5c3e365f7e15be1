//! The ways in: a path, or bytes with a name. Each is told apart as a folder, an archive or a text.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use crate::archive::{self, Folder, GZIP_SIGNATURE, ZIP_SIGNATURE};
use crate::reading::{FILE_BYTES, Outcome, Reading, Setting, TOO_LARGE, first_bytes};
use crate::watch::{Watch, Watched};
use crate::{Error, Importing, Result, Sink};

/// Gives `sink` what a file or an unpacked export holds. A pipe works for anything but an archive.
///
/// What cannot be read is given as [`Found::Skipped`](crate::Found::Skipped). It is an error only if that is all of the
/// input, if the input is past a limit, or if the sink fails.
pub fn read_file<'a>(path: &Path, importing: impl Into<Importing<'a>>, sink: &mut Sink) -> Result<()> {
    let importing = importing.into();
    let (name, metadata) = (path.display().to_string(), path.metadata()?);
    if metadata.is_dir() {
        let folder = Folder::list(path)?;
        return run(&name, Some(folder.bytes), importing, sink, |reading| {
            archive::read_folder(reading, &name, &folder)
        });
    }
    read_input(&name, File::open(path)?, metadata.is_file().then_some(metadata.len()), importing, sink)
}

/// As [`read_file`], for one of [`list_members`](crate::list_members). It is read as it would be with its folder,
/// except that a photo is passed over: nobody has asked for the minutes that a folder of them would take.
pub fn read_member(path: &Path, importing: Importing, sink: &mut Sink) -> Result<()> {
    let (name, metadata) = (path.display().to_string(), path.symlink_metadata()?);
    if !metadata.is_file() {
        return Ok(());
    }
    let size = metadata.len();
    run(&name, Some(size), importing, sink, |reading| {
        reading.takes_photos = false;
        archive::read_one_member(reading, &name, path, size)
    })
}

/// As [`read_file`], for a file that is not on disk.
pub fn read<'a>(
    name: &str,
    mut input: impl Read + Seek,
    importing: impl Into<Importing<'a>>,
    sink: &mut Sink,
) -> Result<()> {
    let size = input.seek(SeekFrom::End(0))?;
    input.rewind()?;
    read_input(name, input, Some(size), importing.into(), sink)
}

fn read_input(
    name: &str,
    file: impl Read + Seek,
    size: Option<u64>,
    importing: Importing,
    sink: &mut Sink,
) -> Result<()> {
    run(name, size, importing, sink, |reading| {
        if size > Some(FILE_BYTES) {
            return Ok(Outcome::Broken(TOO_LARGE.into()));
        }
        let mut input = Watched { watch: reading.watch, file, start: 0 };
        let first = first_bytes(&mut input, ZIP_SIGNATURE.len())?;
        let is_gzip = first.starts_with(GZIP_SIGNATURE);
        match size {
            _ if first != ZIP_SIGNATURE && !is_gzip => {
                reading.text(name, archive::own_name(name), &mut first.chain(input), Setting::Alone)
            }
            Some(_) if is_gzip => archive::read_tgz(reading, name, &mut input),
            Some(_) => archive::read_zip(reading, name, &mut input),
            None => Ok(Outcome::Broken("A zip or a .tgz cannot be read from a pipe. Import it by its path.".into())),
        }
    })
}

fn run(
    name: &str,
    size: Option<u64>,
    importing: Importing,
    sink: &mut Sink,
    read: impl FnOnce(&mut Reading) -> Result<Outcome>,
) -> Result<()> {
    let sink: &mut Sink = &mut |place, found| sink(place, found);
    let watch = Watch::new(name, size, sink);
    match read(&mut Reading::new(&watch, importing))?.reason() {
        Some(reason) => Err(Error::of(format!("Cannot import {name}. {reason}"))),
        None => watch.finish(),
    }
}
