//! Rosemary's own export. It is read whole or not at all: without one tombstone, erased words could return.

use super::{Contents, Importer};
use crate::transfer::document::Document;
use crate::transfer::export::{FORMAT, VERSION};
use crate::{Error, Result, Scope};

pub struct OwnExport;

impl Importer for OwnExport {
    fn name(&self) -> &'static str {
        "its own JSON export"
    }

    fn read(&self, document: &Document, _: &Scope) -> Result<Option<Contents>> {
        let is_ours = document.field("format").is_some_and(|format| format.trim_matches('"') == FORMAT);
        let Some(json) = document.only_value().filter(|_| is_ours) else {
            return Ok(None);
        };
        let path = document.source.path.display();
        let damaged = |cause: String| {
            Error::invalid(format!("The export {path} is damaged: {cause}. None of it was restored; export it again."))
        };
        match document.field("version").and_then(|version| version.parse::<u64>().ok()) {
            Some(VERSION) => {}
            Some(newer @ VERSION..) => {
                return Err(Error::invalid(format!(
                    "{path} was exported by a newer Rosemary (version {newer}; this one reads up to {VERSION}). \
                     Update Rosemary to import it."
                )));
            }
            _ => return Err(damaged("its version is not a whole number from 1".into())),
        }
        document.source.intact(json).map_err(|_| damaged("it is not UTF-8 text".into()))?;
        let export = serde_json::from_str(json).map_err(|error| damaged(error.to_string()))?;
        Ok(Some(Contents::Export(export)))
    }
}
