//! Reads the vault's raw bytes, in use or not, through SQLite's own handles.
//!
//! A handle of ours would drop this process's POSIX locks as it closed, and could not decrypt. SQLite has a table of
//! its pages, but only under a build flag that neither `cargo install` nor a program that uses this library would set.

use std::ffi::c_int;
use std::{ptr, slice};

use rosemary_core::{Error, Result};
use rusqlite::{Connection, ffi};

use crate::error::sql_error;

const PIECE_BYTES: usize = 64 * 1024;

/// Hands over the database's file and its log. A run of up to `longest` bytes lies whole in some piece. Gives their size.
pub fn of_files(connection: &Connection, longest: usize, take: &mut dyn FnMut(&[u8])) -> Result<usize> {
    let database = of_file(connection, ffi::SQLITE_FCNTL_FILE_POINTER, i64::MAX, longest, take)?;
    Ok(database + of_file(connection, ffi::SQLITE_FCNTL_JOURNAL_POINTER, i64::MAX, longest, take)?)
}

/// The first bytes of the database's file, which need not be readable as one.
pub fn of_start(connection: &Connection, most: i64) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    of_file(connection, ffi::SQLITE_FCNTL_FILE_POINTER, most, 0, &mut |piece| start.extend_from_slice(piece))?;
    Ok(start)
}

fn of_file(
    connection: &Connection,
    which: c_int,
    most: i64,
    longest: usize,
    take: &mut dyn FnMut(&[u8]),
) -> Result<usize> {
    let mut buffer = vec![0; PIECE_BYTES + longest];
    let (mut file, mut size) = (ptr::null_mut::<ffi::sqlite3_file>(), 0);
    // SAFETY: each of these requests writes one pointer, to a file that lives while the connection is left alone.
    let methods = unsafe {
        succeeded(ffi::sqlite3_file_control(connection.handle(), c"main".as_ptr(), which, (&raw mut file).cast()))
            .map_err(sql_error)?;
        file.as_ref().and_then(|file| file.pMethods.as_ref()).copied()
    };
    let Some(ffi::sqlite3_io_methods { xRead: Some(read), xFileSize: Some(measure), .. }) = methods else {
        return Err(Error::internal("a file of the vault is not open"));
    };
    // SAFETY: the method is the file's own.
    succeeded(unsafe { measure(file, &raw mut size) }).map_err(sql_error)?;
    let size = most.min(size);
    for start in (0..size).step_by(PIECE_BYTES) {
        let length = (size - start).min(buffer.len() as i64) as usize;
        // SAFETY: the method is the file's own, and the buffer has room for `length` bytes.
        let code = unsafe { read(file, buffer.as_mut_ptr().cast(), length as c_int, start) };
        // Another process's checkpoint may shorten the file. What has gone reads as zeros.
        if code != ffi::SQLITE_IOERR_SHORT_READ {
            succeeded(code).map_err(sql_error)?;
        }
        take(&buffer[..length]);
    }
    Ok(size as usize)
}

/// Hands over all pages at once, decrypted. Gives their size, or `None` if SQLite cannot hold them: it stops at 2 GiB.
pub fn of_pages(connection: &Connection, take: &mut dyn FnMut(&[u8])) -> Option<usize> {
    let mut size = 0;
    // SAFETY: SQLite returns null, or `size` bytes that it has filled and that are ours to free.
    unsafe {
        let pages = ffi::sqlite3_serialize(connection.handle(), c"main".as_ptr(), &raw mut size, 0);
        if pages.is_null() {
            return None;
        }
        take(slice::from_raw_parts(pages, size as usize));
        ffi::sqlite3_free(pages.cast());
    }
    Some(size as usize)
}

fn succeeded(code: c_int) -> rusqlite::Result<()> {
    match code {
        ffi::SQLITE_OK => Ok(()),
        _ => Err(rusqlite::Error::SqliteFailure(ffi::Error::new(code), None)),
    }
}
