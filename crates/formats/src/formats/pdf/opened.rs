//! A PDF in memory, and the text of its pages.

use pdf_extract::{Dictionary, Document, Object, ObjectId, PlainTextOutput, Stream, dictionary};

use super::page::Page;
use super::{Fault, unpacking};
use crate::contained::contained;
use crate::{Error, Result};

const MOST_PAGES: usize = 5_000;
const DAMAGED: &str = "The PDF is damaged or cut short. Download it again, or print it to a new PDF.";
const ENCRYPTED: &str = "The PDF is encrypted. Open it with its password, save a copy without one, and import that.";

pub struct Opened {
    document: Document,
    pages: Vec<ObjectId>,
    /// The only page that the library is shown, and its content. Each real page is copied there in turn.
    stage: (ObjectId, ObjectId),
    /// How many more bytes of pages may be read. Pages may share their content, so it counts each time.
    allowance: usize,
}

impl Opened {
    pub fn of(bytes: Vec<u8>) -> Result<Self> {
        contained(move || Self::load(&bytes)).unwrap_or_else(|| Err(Error::of(DAMAGED)))
    }

    fn load(bytes: &[u8]) -> Result<Self> {
        unpacking::check_indexes(bytes)?;
        let is_encrypted = || memchr::memmem::rfind(bytes, b"/Encrypt").is_some();
        let mut document =
            Document::load_mem(bytes).map_err(|_| Error::of(if is_encrypted() { ENCRYPTED } else { DAMAGED }))?;
        // One that opens with no password has been decrypted by now.
        if document.trailer.has(b"Encrypt") {
            return Err(Error::of(ENCRYPTED));
        }
        unpacking::unpack_all(&mut document)?;
        let pages = document.page_iter().take(MOST_PAGES + 1).collect();

        document.max_id = document.objects.keys().next_back().map_or(0, |id| id.0);
        let stage = (document.new_object_id(), document.new_object_id());
        let tree = document.add_object(dictionary! { "Type" => "Pages", "Kids" => vec![stage.0.into()] });
        let root = document.add_object(dictionary! { "Type" => "Catalog", "Pages" => tree });
        document.trailer.set("Root", root);
        Ok(Self { document, pages, stage, allowance: unpacking::UNPACKED_BYTES })
    }

    pub fn pages(&self) -> Result<Vec<ObjectId>> {
        match self.pages.len() {
            0 => Err(Error::of(DAMAGED)),
            1..=MOST_PAGES => Ok(self.pages.clone()),
            _ => Err(Error::of("The PDF has more than 5,000 pages. Split it into smaller documents.")),
        }
    }

    /// As much of it as can be read.
    pub fn text_of(&mut self, id: ObjectId) -> (String, Option<Fault>) {
        let Some(page) = contained(|| Page::read(&self.document, id, self.allowance)).flatten() else {
            return (String::new(), Some(Fault::Unreadable));
        };
        self.allowance -= page.bytes_read;
        self.put_on_stage(page.content, page.fonts);
        let mut text = String::new();
        let written = contained(|| pdf_extract::output_doc(&self.document, &mut PlainTextOutput::new(&mut text)));
        let is_blank = !text.contains(char::is_alphanumeric);
        let fault = if !matches!(written, Some(Ok(()))) || text.is_empty() && page.has_letters {
            Some(Fault::Unreadable)
        } else {
            page.fault.or((is_blank && page.has_picture).then_some(Fault::Scanned))
        };
        (if is_blank { String::new() } else { text }, fault)
    }

    fn put_on_stage(&mut self, content: Vec<u8>, fonts: Dictionary) {
        let page = dictionary! {
            "Type" => "Page",
            // Only distances matter to the order of words, so any size will do.
            "MediaBox" => [0, 0, 600, 800].map(Object::Integer).to_vec(),
            "Resources" => dictionary! { "Font" => fonts },
            "Contents" => self.stage.1,
        };
        self.document.set_object(self.stage.0, page);
        self.document.set_object(self.stage.1, Stream::new(Dictionary::new(), content));
    }
}
