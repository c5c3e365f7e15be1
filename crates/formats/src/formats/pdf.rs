//! PDFs, a page at a time. As with any document, the text is kept under the file's name.

mod lines;
mod opened;
mod page;
mod unpacking;

use std::collections::BTreeMap;
use std::io::Read;
use std::time::{Duration, Instant};

use opened::Opened;

use super::documents::push_passages;
use crate::importer::Out;
use crate::thread::Thread;
use crate::{Error, Found, Result};

pub const DESCRIPTION: &str = "PDFs";
const SIGNATURE: &[u8] = b"%PDF-";
/// A PDF is held whole.
const FILE_BYTES: u64 = 128 << 20;
const PATIENCE: Duration = Duration::from_secs(120);
const SCAN: &str = "It has no text. It may be a scan, which Rosemary cannot read. Have a program recognise its text \
    (OCR), and import the result.";

/// Why a page did not give all that it shows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    Unreadable,
    TooLarge,
    Late,
    Scanned,
}

/// Some programs put a few bytes before the signature.
pub fn is_pdf(start: &[u8], is_named_so: bool) -> bool {
    memchr::memmem::find(start, SIGNATURE).is_some_and(|at| at == 0 || is_named_so)
}

pub fn read(name: &str, bytes: &mut dyn Read, out: &mut Out) -> Result<()> {
    out.format = "PDF";
    let (mut opened, started) = (Opened::of(whole(bytes)?)?, Instant::now());
    let (mut thread, mut faults) = (Thread::new("", None, None), BTreeMap::<Fault, Vec<u32>>::new());
    for (number, id) in (1..).zip(opened.pages()?) {
        let (text, fault) = match started.elapsed() < PATIENCE {
            true => opened.text_of(id),
            false => (String::new(), Some(Fault::Late)),
        };
        let text = lines::unwrapped(&text);
        if !text.is_empty() {
            if thread.is_empty() {
                out.give("", Found::Note(None))?;
            }
            push_passages((name, Some(number)), &text, &mut thread, out)?;
            thread.flush(out)?;
        }
        if let Some(fault) = fault {
            faults.entry(fault).or_default().push(number);
        }
    }
    if thread.is_empty() {
        let fault = faults.into_keys().find(|&fault| fault != Fault::Scanned);
        return Err(Error::of(fault.map_or(SCAN.into(), |fault| format!("No page gave any text. {}", fault.reason()))));
    }
    // A scanned page never gave any words, so without it the document is still whole.
    let scanned = faults.remove_entry(&Fault::Scanned);
    let report = |(fault, pages): (Fault, Vec<u32>), out: &mut Out| {
        out.give(&listed(&pages), Found::Skipped(fault.reason().into()))
    };
    faults.into_iter().try_for_each(|fault| report(fault, out))?;
    out.give("", Found::EndOfNote)?;
    scanned.map_or(Ok(()), |fault| report(fault, out))
}

fn whole(input: &mut dyn Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if input.take(FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > FILE_BYTES {
        return Err(Error::of("The PDF is larger than 128 MiB. Split it into smaller documents."));
    }
    Ok(bytes)
}

impl Fault {
    fn reason(self) -> &'static str {
        match self {
            Self::Unreadable => {
                "Text is left out that is damaged, or in a font that Rosemary cannot read. Print it to a new PDF, and \
                 import that."
            }
            Self::TooLarge => {
                "A page unpacks to more than 4 MiB, or all to more than 256 MiB. Text past that is left out."
            }
            Self::Late => "The PDF took more than two minutes to read. Split it into smaller documents.",
            Self::Scanned => "There is a picture and no text. Scans are not read.",
        }
    }
}

/// Such as "pages 2, 5-7".
fn listed(pages: &[u32]) -> String {
    let runs = pages.chunk_by(|page, next| page + 1 == *next).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        run => run[0].to_string(),
    });
    format!("{} {}", if pages.len() == 1 { "page" } else { "pages" }, runs.collect::<Vec<_>>().join(", "))
}
