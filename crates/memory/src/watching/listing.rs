//! What a watched folder holds at one moment, without opening any file.

use std::collections::HashMap;
use std::fs::Metadata;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use rosemary_core::{Error, ErrorCode, Result};
use rosemary_formats::Member;
use rosemary_vault::{Digest, Keys, Watch};

use crate::transfer::note_digest;

/// A file that is written twice within one tick of its disk's clock keeps its time. FAT's tick is two seconds.
const FINE_TICK: Duration = Duration::from_millis(20);
const COARSE_TICK: Duration = Duration::from_secs(2);

const MISSING: &str = "The folder is missing, so nothing was changed. Connect its disk, or watch it where it now is.";

pub struct Listing {
    pub identity: String,
    /// By the digest of their paths.
    pub entries: HashMap<Digest, Entry>,
    /// Every folder in it could be listed, so what is not here is gone.
    pub is_whole: bool,
}

pub struct Entry {
    pub path: PathBuf,
    /// Changes whenever the file does, unless it `is_fresh`.
    pub stamp: String,
    pub is_fresh: bool,
    /// Why it is not to be opened.
    pub fault: Option<String>,
}

impl Listing {
    pub fn take(watch: &Watch, keys: &Keys) -> Result<Self> {
        let (root, now) = (Path::new(&watch.path), SystemTime::now());
        let identity = identity(root).map_err(unreachable)?;
        let members = rosemary_formats::list_members(root).map_err(|error| match error {
            rosemary_formats::Error::File(error) => unreachable(error),
            error => Error::new(ErrorCode::FileFailed, error.to_string()),
        })?;
        let is_whole = !members.iter().any(|(_, member)| matches!(member, Member::Unlisted(_)));
        let entry = |(path, member): (PathBuf, Member)| {
            Ok((note_digest(keys, &watch.scope, &path.to_string_lossy())?, Entry::new(path, &member, now)))
        };
        Ok(Self { identity, entries: members.into_iter().map(entry).collect::<Result<_>>()?, is_whole })
    }
}

impl Entry {
    fn new(path: PathBuf, member: &Member, now: SystemTime) -> Self {
        let fault = match member {
            Member::File(file) => return Self { path, stamp: stamp(file), is_fresh: is_fresh(file, now), fault: None },
            Member::Unlisted(cause) => {
                format!(
                    "It cannot be opened ({cause}). Until it can, no removed note is withdrawn. Check its permissions."
                )
            }
            Member::OtherDisk => "It is on another disk. Watch it by itself.".into(),
        };
        Self { path, stamp: fault.clone(), is_fresh: false, fault: Some(fault) }
    }
}

/// Differs between a disk and its bare mount point, and between a folder and one that has taken its place.
pub fn identity(folder: &Path) -> io::Result<String> {
    let metadata = folder.metadata()?;
    if !metadata.is_dir() {
        return Err(ErrorKind::NotADirectory.into());
    }
    #[cfg(unix)]
    let number = {
        use std::os::unix::fs::MetadataExt;
        format!("{} {}", metadata.dev(), metadata.ino())
    };
    #[cfg(not(unix))]
    let number = "";
    Ok(format!("{number} {}", since_1970(metadata.created()).as_nanos()))
}

/// On Unix it also changes when the file is replaced by one as old, or has its permissions mended.
fn stamp(file: &Metadata) -> String {
    #[cfg(unix)]
    let changed = {
        use std::os::unix::fs::MetadataExt;
        format!("{}.{}", file.ctime(), file.ctime_nsec())
    };
    #[cfg(not(unix))]
    let changed = since_1970(file.created()).as_nanos();
    format!("{} {} {changed}", file.len(), since_1970(file.modified()).as_nanos())
}

fn is_fresh(file: &Metadata, now: SystemTime) -> bool {
    let modified = since_1970(file.modified());
    modified.abs_diff(since_1970(Ok(now))) < if modified.subsec_nanos() == 0 { COARSE_TICK } else { FINE_TICK }
}

/// Not every disk keeps every time.
fn since_1970(time: io::Result<SystemTime>) -> Duration {
    time.ok().and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok()).unwrap_or_default()
}

fn unreachable(error: io::Error) -> Error {
    let message = match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => MISSING.into(),
        _ => format!("The folder cannot be read, so nothing was changed: {error}. Check its disk and its permissions."),
    };
    Error::new(ErrorCode::FileFailed, message)
}
