//! The files of a watched folder, which are listed together and read one at a time, as each changes.

use std::fs::Metadata;
use std::io;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::folder::{cause, read_one};
use super::zipped::MOST_FILES;
use super::{is_hidden, own_name, read_archive};
use crate::plain::has_extension;
use crate::reading::{FILE_BYTES, Outcome, Reading, TOO_LARGE};
use crate::{Error, Found, Result};

/// Those of files that are being written, and of editors' copies of the old text.
const PASSING: &[&str] = &["tmp", "temp", "bak", "orig", "swp", "part", "partial", "crdownload", "crswap"];
const SYSTEMS_OWN: [&str; 3] = ["lost+found", "System Volume Information", "$RECYCLE.BIN"];

pub enum Member {
    File(Metadata),
    /// If it is a folder, what it holds is not known.
    Unlisted(io::ErrorKind),
    /// It is not entered, since its notes would seem to be removed whenever it is unmounted.
    OtherDisk,
}

/// Links are not followed, as they could lead in a circle or out of the folder.
pub fn list_members(root: &Path) -> Result<Vec<(PathBuf, Member)>> {
    let (disk, mut members) = (disk_of(&root.metadata()?), Vec::new());
    let walk = WalkDir::new(root).min_depth(1).same_file_system(true).into_iter();
    for (count, entry) in walk.filter_entry(|entry| !is_passed_over(&entry.file_name().to_string_lossy())).enumerate() {
        if count == MOST_FILES {
            return Err(Error::of("It holds more than 250,000 files. Watch the folders in it that hold your notes."));
        }
        match entry.and_then(|entry| Ok((entry.metadata()?, entry.into_path()))) {
            Ok((metadata, path)) if metadata.is_dir() && disk_of(&metadata) != disk => {
                members.push((path, Member::OtherDisk))
            }
            Ok((metadata, path)) if metadata.is_file() && !is_assistants_own(&path) && !is_attachment(&path) => {
                members.push((path, Member::File(metadata)))
            }
            Ok(_) => {}
            Err(error) => match (error.path().filter(|_| error.depth() > 0).map(Path::to_owned), cause(error)) {
                (Some(_), error) if error.kind() == io::ErrorKind::NotFound => {}
                (Some(path), error) => members.push((path, Member::Unlisted(error.kind()))),
                (None, error) => return Err(error.into()),
            },
        }
    }
    Ok(members)
}

/// Whether a file or a folder of this name is a system's or an editor's, and so is never read.
pub fn is_passed_over(name: &str) -> bool {
    is_hidden(name)
        || name.ends_with('~')
        || name.starts_with("~$")
        || name.starts_with('#') && name.ends_with('#')
        || has_extension(name, PASSING)
        || SYSTEMS_OWN.contains(&name)
}

/// A file in no known format, such as a recording, gives nothing and is no fault.
pub fn read_one_member(reading: &mut Reading, name: &str, path: &Path, size: u64) -> Result<Outcome> {
    let own = own_name(name);
    let outcome = read_archive(reading, |pass| {
        let read = match pass.admits(own) {
            false => Ok(()),
            true if size > FILE_BYTES => Err(Error::of(TOO_LARGE)),
            true => read_one(pass, name, own, path, 0),
        };
        pass.contain(name, own, read)
    })?;
    if let Outcome::Broken(reason) = outcome {
        reading.watch.give(name, Found::Skipped(reason))?;
    }
    Ok(Outcome::Read)
}

/// Beside its sessions, a coding assistant keeps its own notes and what its tools gave. Neither is the user speaking.
fn is_assistants_own(path: &Path) -> bool {
    let name = |part: Component| part.as_os_str().to_string_lossy().into_owned();
    let parts: Vec<String> = path.components().map(name).collect();
    // Claude Code names a project's folder by its path, with hyphens for the separators.
    let is_project = |part: &str| part.starts_with('-') || part.get(1..3) == Some("--");
    let is_beside_sessions = parts.iter().any(|part| [".claude", ".codex", "tool-results"].contains(&part.as_str()))
        || parts.windows(2).any(|pair| is_project(&pair[0]) && pair[1] == "memory");
    is_beside_sessions && path.extension().is_none_or(|extension| extension != "jsonl")
}

/// A note in a messenger's unpacked export is one that somebody sent.
fn is_attachment(path: &Path) -> bool {
    const EXPORTS: [&str; 3] = ["WhatsApp Chat", "ChatExport_", "DataExport_"];
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut folders = path.parent().into_iter().flatten().map(|folder| folder.to_string_lossy());
    let is_chat = name.contains("WhatsApp") || name.starts_with("_chat");
    has_extension(&name, &["txt", "md", "markdown"])
        && !is_chat
        && folders.any(|folder| EXPORTS.iter().any(|export| folder.starts_with(export)))
}

#[cfg(unix)]
fn disk_of(metadata: &Metadata) -> u64 {
    std::os::unix::fs::MetadataExt::dev(metadata)
}

#[cfg(not(unix))]
fn disk_of(_: &Metadata) -> u64 {
    0
}
