//! A file as text, cut into the JSON items that it holds. Each item is parsed alone, so one can fail alone.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};

use crate::{Error, Result};

pub const FILE_BYTES: u64 = 1 << 30;
const ITEM_BYTES: usize = 64 << 20;
const MOST_ITEMS: usize = 2_000_000;
pub const FENCE: &str = "```";

pub struct Source<'a> {
    pub path: &'a Path,
    /// Every line ends in `\n`.
    pub text: String,
    /// Some bytes were not text, and U+FFFD stands for them.
    damaged: bool,
}

pub struct Document<'a> {
    pub source: &'a Source<'a>,
    /// Why the text as a whole is not JSON.
    pub fault: Option<serde_json::Error>,
    /// The values at the top level, and the lines on which they start.
    values: Vec<(usize, &'a str)>,
    /// The fields of a file that is one object.
    fields: BTreeMap<String, &'a RawValue>,
}

pub struct Item<'a> {
    pub place: String,
    json: &'a str,
    source: &'a Source<'a>,
}

impl<'a> Source<'a> {
    pub fn read(path: &'a Path) -> Result<Self> {
        let refuse_past_limit = |size: u64| match size {
            ..=FILE_BYTES => Ok(()),
            _ => Err(Error::invalid(format!("{} is larger than 1 GiB. Split it into smaller files.", path.display()))),
        };
        let file = File::open(path).map_err(Error::file(path))?;
        refuse_past_limit(file.metadata().map_err(Error::file(path))?.len())?;
        let mut bytes = Vec::new();
        // A pipe has no size until it ends.
        refuse_past_limit(file.take(FILE_BYTES + 1).read_to_end(&mut bytes).map_err(Error::file(path))? as u64)?;
        let (text, _, damaged) = encoding_rs::UTF_8.decode(&bytes);
        let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() };
        Ok(Self { path, text, damaged })
    }

    pub fn is_binary(&self) -> bool {
        self.text.bytes().take(1024).any(|byte| byte == 0)
    }

    /// Refuses a part of the text in which letters were lost.
    pub fn intact(&self, part: &str) -> Result<()> {
        if self.damaged && part.contains(char::REPLACEMENT_CHARACTER) {
            return Err(Error::invalid("It is not UTF-8 text. Save the file as UTF-8 and import it again."));
        }
        Ok(())
    }

    /// The lines that are not blank, with their numbers.
    pub fn lines(&self) -> Result<Vec<(usize, &str)>> {
        let lines = (1..).zip(self.text.lines()).filter(|(_, line)| !line.trim().is_empty());
        self.refuse_too_many(lines.clone().count())?;
        Ok(lines.collect())
    }

    fn refuse_too_many(&self, count: usize) -> Result<()> {
        if count > MOST_ITEMS {
            let path = self.path.display();
            return Err(Error::invalid(format!(
                "{path} has more than {MOST_ITEMS} records. Split it into smaller files."
            )));
        }
        Ok(())
    }
}

impl<'a> Document<'a> {
    pub fn new(source: &'a Source<'a>) -> Result<Self> {
        let (values, fault) = match top_level_values(&source.text) {
            Ok(values) => (values, None),
            Err(fault) => (json_lines(source)?, Some(fault)),
        };
        source.refuse_too_many(values.len())?;
        let fields = match values[..] {
            [(_, only)] => serde_json::from_str(only).unwrap_or_default(),
            _ => BTreeMap::new(),
        };
        Ok(Self { source, fault, values, fields })
    }

    pub fn is_json(&self) -> bool {
        !self.values.is_empty()
    }

    /// The file's JSON, if that is a single value.
    pub fn only_value(&self) -> Option<&'a str> {
        self.values.first().filter(|_| self.values.len() == 1).map(|&(_, json)| json)
    }

    /// The JSON of a field, in a file that is one object.
    pub fn field(&self, name: &str) -> Option<&'a str> {
        self.fields.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, &value)| value.get())
    }

    /// The elements of the array that the file is, or that it holds under one of `wrappers`. Else its top-level values.
    pub fn items(&self, wrappers: &[&str]) -> Result<Vec<Item<'a>>> {
        let item = |unit, number, json| Item { place: format!("{unit} {number}"), json, source: self.source };
        let mut arrays = wrappers.iter().filter_map(|name| self.field(name)).chain(self.only_value());
        let Some(array) = arrays.find(|json| json.starts_with('[')) else {
            return Ok(self.values.iter().map(|&(line, json)| item("line", line, json)).collect());
        };
        // Counting takes no memory, so it comes first.
        self.source.refuse_too_many(serde_json::from_str::<Vec<IgnoredAny>>(array).map_err(Error::internal)?.len())?;
        let elements: Vec<&RawValue> = serde_json::from_str(array).map_err(Error::internal)?;
        Ok((1..).zip(elements).map(|(number, element)| item("item", number, element.get())).collect())
    }
}

impl Item<'_> {
    pub fn value(&self) -> Result<Value> {
        if self.json.len() > ITEM_BYTES {
            return Err(Error::invalid("It is larger than 64 MiB. Split it into smaller records."));
        }
        self.source.intact(self.json)?;
        serde_json::from_str(self.json).map_err(|error| {
            // The item's own line 1 would contradict its place in the file.
            let cause = error.to_string().replace(" at line 1 column", " at column");
            Error::invalid(format!("It is not valid JSON: {cause}. Mend it and import the file again."))
        })
    }
}

/// Reads text that is JSON throughout, but for a code fence around it. It stops just past the limit.
fn top_level_values(text: &str) -> serde_json::Result<Vec<(usize, &str)>> {
    let fenced = text.trim().strip_prefix(FENCE).and_then(|rest| rest.strip_suffix(FENCE));
    let json = fenced.map_or(text, |inside| inside.trim_start_matches(char::is_alphanumeric));
    let mut stream = Deserializer::from_str(json).into_iter::<&RawValue>();
    let (mut values, mut line, mut counted) = (Vec::new(), 1, 0);
    while values.len() <= MOST_ITEMS
        && let Some(value) = stream.next()
    {
        let value = value?.get();
        let start = stream.byte_offset() - value.len();
        line += json[counted..start].matches('\n').count();
        counted = start;
        values.push((line, value));
    }
    Ok(values)
}

/// Every line, if the file has a record a line. The inner lines of one broken value are not records.
fn json_lines<'a>(source: &'a Source) -> Result<Vec<(usize, &'a str)>> {
    let is_record = |line: &str| {
        (line.starts_with('{') || line.starts_with("[{")) && serde_json::from_str::<IgnoredAny>(line).is_ok()
    };
    if source.text.lines().any(is_record) { source.lines() } else { Ok(Vec::new()) }
}
