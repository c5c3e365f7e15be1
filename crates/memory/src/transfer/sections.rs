//! The layout of the JSON export: a header, and then sections of records, which are read one record at a time.
//!
//! Every later Rosemary must read this. `docs/export.md` describes it, and `tests/export-v1.json` pins it.

use std::collections::HashMap;
use std::fmt;
use std::io::{BufRead, BufReader};

use rosemary_core::{Error, Result};
use serde::Deserialize;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

pub const FORMAT: &str = "rosemary-export";
/// Version 2 has the layout of version 1, but values that a reader of that one does not know.
pub const VERSION: u64 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Section {
    Keys,
    Conversations,
    Messages,
    Memories,
    Uses,
    Jobs,
    Rules,
    Lifetimes,
    Tombstones,
    Imports,
    Receipts,
}

/// A record's JSON.
pub struct Record<'a> {
    pub section: Section,
    json: &'a RawValue,
    file: &'a str,
}

struct Reader<'a> {
    file: &'a str,
    take: &'a mut dyn FnMut(Record) -> Result<()>,
    has_version: bool,
    /// How many of [`Section::ALL`] have been handed on.
    done: usize,
    /// Those that came before their turn, because a tool reordered the file.
    early: HashMap<Section, Vec<Box<RawValue>>>,
    /// Serde's errors cannot carry ours.
    failure: Option<Error>,
}

/// Reads the array of one section.
struct Records<'r, 'a>(&'r mut Reader<'a>, Section);

impl Section {
    /// Each needs those before it.
    pub const ALL: [Self; 11] = [
        Self::Keys,
        Self::Conversations,
        Self::Messages,
        Self::Memories,
        Self::Uses,
        Self::Jobs,
        Self::Rules,
        Self::Lifetimes,
        Self::Tombstones,
        Self::Imports,
        Self::Receipts,
    ];

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

impl Record<'_> {
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(self.json.get())
            .map_err(|error| damaged(self.file, format!("in one of its {}, {error}", self.section.name())))
    }

    /// The user whose profile it goes into. Records that belong to another record have none.
    pub fn user(&self) -> Result<Option<String>> {
        #[derive(Deserialize)]
        struct Owned {
            user_id: Option<String>,
        }
        match self.section {
            Section::Conversations | Section::Memories | Section::Rules | Section::Lifetimes | Section::Tombstones => {
                Ok(self.parse::<Owned>()?.user_id)
            }
            _ => Ok(None),
        }
    }
}

/// Hands on every record, in the order of [`Section::ALL`]. It fails unless the export is whole: without one
/// tombstone, erased words could return.
pub fn read((file, text): (&str, &mut dyn BufRead), take: &mut dyn FnMut(Record) -> Result<()>) -> Result<()> {
    let mut reader = Reader { file, take, has_version: false, done: 0, early: HashMap::new(), failure: None };
    // Serde reads a byte at a time, which only a `BufReader` of a known type makes quick.
    let mut json = serde_json::Deserializer::from_reader(BufReader::new(text));
    let read = json.deserialize_map(&mut reader).and_then(|()| json.end());
    reader.failure.map_or_else(|| read.map_err(|error| damaged(file, error)), Err)
}

impl Reader<'_> {
    fn next_section(&self) -> Option<Section> {
        Section::ALL.get(self.done).copied().filter(|_| self.has_version)
    }

    fn give<E: de::Error>(&mut self, section: Section, json: &RawValue) -> std::result::Result<(), E> {
        (self.take)(Record { section, json, file: self.file }).map_err(|error| self.fail(error))
    }

    fn fail<E: de::Error>(&mut self, error: Error) -> E {
        E::custom(self.failure.insert(error))
    }

    fn check_version<E: de::Error>(&mut self, version: u64) -> std::result::Result<bool, E> {
        match version {
            1..=VERSION => Ok(true),
            0 => Err(E::custom("its version is 0")),
            newer => Err(self.fail(Error::invalid(format!(
                "{} was exported by a newer Rosemary (version {newer}; this one reads up to {VERSION}). \
                 Update Rosemary to import it.",
                self.file
            )))),
        }
    }
}

impl<'de> Visitor<'de> for &mut Reader<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an export")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> std::result::Result<(), A::Error> {
        while let Some(name) = fields.next_key::<String>()? {
            match Section::ALL.into_iter().find(|section| section.name() == name) {
                Some(section) if self.next_section() == Some(section) => {
                    fields.next_value_seed(Records(self, section))?
                }
                Some(section) => self.early.entry(section).or_default().extend(fields.next_value::<Vec<_>>()?),
                None if name == "version" => self.has_version = self.check_version(fields.next_value()?)?,
                None => fields.next_value::<IgnoredAny>().map(drop)?,
            }
            while let Some((section, records)) = self.next_section().and_then(|next| self.early.remove_entry(&next)) {
                records.iter().try_for_each(|json| self.give(section, json))?;
                self.done += 1;
            }
        }
        match (Section::ALL.get(self.done), self.early.keys().next()) {
            _ if !self.has_version => Err(de::Error::missing_field("version")),
            (Some(missing), _) => Err(de::Error::custom(format!("it has no {}", missing.name()))),
            (None, Some(again)) => Err(de::Error::custom(format!("it has its {} twice", again.name()))),
            (None, None) => Ok(()),
        }
    }
}

impl<'de> DeserializeSeed<'de> for Records<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> std::result::Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Records<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a list of {}", self.1.name())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut records: A) -> std::result::Result<(), A::Error> {
        while let Some(json) = records.next_element::<Box<RawValue>>()? {
            self.0.give(self.1, &json)?;
        }
        self.0.done += 1;
        Ok(())
    }
}

fn damaged(file: &str, cause: impl fmt::Display) -> Error {
    Error::invalid(format!("The export {file} is damaged: {cause}. None of it was restored; export it again."))
}
