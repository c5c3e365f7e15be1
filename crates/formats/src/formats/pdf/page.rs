//! Rewrites a page as only the operations that set text.
//!
//! `pdf-extract` follows forms that hold each other until the stack overflows, mixes up their fonts, panics on many
//! colours and pictures, and passes over the operators `'` and `"`. It is shown none of those.

use std::collections::HashMap;

use pdf_extract::content::{Content, Operation};
use pdf_extract::{Dictionary, Document, Object, ObjectId, Stream};

use super::Fault;

const PAGE_BYTES: usize = 4 << 20;
/// Of forms in forms, and of the tree above a page.
const DEEPEST: usize = 32;
const KEPT: [&str; 15] = ["q", "Q", "cm", "BT", "ET", "Tc", "Tw", "Tz", "TL", "Ts", "Tm", "Td", "TD", "T*", "Tf"];

#[derive(Default)]
pub struct Page {
    pub content: Vec<u8>,
    pub fonts: Dictionary,
    pub bytes_read: usize,
    pub has_letters: bool,
    pub has_picture: bool,
    pub fault: Option<Fault>,
}

struct Rewriting<'a> {
    document: &'a Document,
    page: Page,
    operations: Vec<Operation>,
    /// The new name of each font, by where it lies in the document.
    names: HashMap<*const Dictionary, String>,
    most_bytes: usize,
}

impl Page {
    pub fn read(document: &Document, id: ObjectId, allowance: usize) -> Option<Self> {
        let (page, operations, names) = Default::default();
        let mut rewriting = Rewriting { document, page, operations, names, most_bytes: allowance.min(PAGE_BYTES) };
        let mut content = Vec::new();
        for part in document.get_page_contents(id) {
            match document.get_object(part).and_then(Object::as_stream) {
                Ok(stream) if rewriting.may_read(stream) => content.extend(stream.content.iter().chain(b"\n")),
                Ok(_) => break,
                Err(_) => rewriting.page.fault = Some(Fault::Unreadable),
            }
        }
        let ancestors =
            std::iter::successors(document.get_dictionary(id).ok(), |node| inner(document, node, b"Parent"));
        let resources = ancestors.take(DEEPEST).find_map(|node| inner(document, node, b"Resources"));
        rewriting.add(&content, resources, 0);
        Some(Self { content: Content { operations: rewriting.operations }.encode().ok()?, ..rewriting.page })
    }
}

impl<'a> Rewriting<'a> {
    fn may_read(&mut self, stream: &Stream) -> bool {
        let bytes_read = self.page.bytes_read + stream.content.len();
        if stream.is_compressed() {
            self.page.fault = Some(Fault::Unreadable);
        } else if bytes_read > self.most_bytes {
            self.page.fault = Some(Fault::TooLarge);
        } else {
            self.page.bytes_read = bytes_read;
            return true;
        }
        false
    }

    fn add(&mut self, content: &[u8], resources: Option<&'a Dictionary>, depth: usize) {
        let decoded = Content::decode_strict(content).or_else(|_| {
            self.page.fault = Some(Fault::Unreadable);
            Content::decode(content)
        });
        for Operation { operator, operands } in decoded.map(|content| content.operations).unwrap_or_default() {
            match (operator.as_str(), &operands[..]) {
                ("Tf", [Object::Name(name), size]) => {
                    let font = self.resource(resources, b"Font", name).and_then(|font| font.as_dict().ok());
                    let name = font.map(|font| self.name_of(font)).unwrap_or_default();
                    self.push("Tf", vec![Object::Name(name.into_bytes()), size.clone()]);
                }
                ("Do", [Object::Name(name)]) => match self.resource(resources, b"XObject", name) {
                    Some(Object::Stream(form)) if is_form(form) => self.add_form(form, resources, depth),
                    _ => self.page.has_picture = true,
                },
                ("BI", _) => self.page.has_picture = true,
                ("Tj" | "TJ", [text]) => self.show(&operator, text),
                ("'" | "\"", [.., text]) => {
                    self.push("T*", Vec::new());
                    self.show("Tj", text);
                }
                (kept, _) if KEPT.contains(&kept) => self.push(kept, operands),
                _ => {}
            }
        }
    }

    fn add_form(&mut self, form: &'a Stream, resources: Option<&'a Dictionary>, depth: usize) {
        if depth == DEEPEST {
            self.page.fault = Some(Fault::Unreadable);
        } else if self.may_read(form) {
            self.push("q", Vec::new());
            if let Ok(matrix) = form.dict.get(b"Matrix").and_then(Object::as_array)
                && matrix.len() == 6
            {
                self.push("cm", matrix.clone());
            }
            self.add(&form.content, inner(self.document, &form.dict, b"Resources").or(resources), depth + 1);
            self.push("Q", Vec::new());
        }
    }

    fn show(&mut self, operator: &str, text: &Object) {
        let pieces = text.as_array().map_or(std::slice::from_ref(text), Vec::as_slice);
        self.page.has_letters |= pieces.iter().any(|piece| piece.as_str().is_ok_and(|letters| !letters.is_empty()));
        self.push(operator, vec![text.clone()]);
    }

    fn push(&mut self, operator: &str, operands: Vec<Object>) {
        self.operations.push(Operation::new(operator, operands));
    }

    fn resource(&self, resources: Option<&'a Dictionary>, kind: &[u8], name: &[u8]) -> Option<&'a Object> {
        inner(self.document, resources?, kind)?.get_deref(name, self.document).ok()
    }

    fn name_of(&mut self, font: &Dictionary) -> String {
        let fonts = &mut self.page.fonts;
        let name = self.names.entry(std::ptr::from_ref(font)).or_insert_with(|| {
            let name = format!("F{}", fonts.len());
            fonts.set(name.as_str(), font.clone());
            name
        });
        name.clone()
    }
}

fn is_form(stream: &Stream) -> bool {
    stream.dict.get(b"Subtype").and_then(Object::as_name).is_ok_and(|kind| kind == b"Form")
}

fn inner<'a>(document: &'a Document, outer: &'a Dictionary, key: &[u8]) -> Option<&'a Dictionary> {
    outer.get_deref(key, document).and_then(Object::as_dict).ok()
}
