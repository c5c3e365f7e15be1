//! The CSV export: a memory a row, for a spreadsheet.

use std::io;

use csv::{Terminator, WriterBuilder};
use rosemary_core::{Error, Memory, Period, Result, Scope, Time};
use rosemary_formats::as_cell;
use rosemary_vault::Db;

use super::{Page, word};

type Column = (&'static str, fn(&Memory) -> String);

const COLUMNS: [Column; 14] = [
    ("memory", |memory| memory.text.clone()),
    ("state", |memory| word(&memory.state)),
    ("categories", |memory| memory.categories.iter().map(word).collect::<Vec<_>>().join(", ")),
    ("valid_from", |memory| date(memory.valid_from)),
    ("valid_to", |memory| date(memory.valid_to)),
    ("expiration_date", |memory| date(memory.expiration_date)),
    ("created_at", |memory| word(&memory.created_at)),
    ("user_id", |memory| memory.scope.user_id.clone()),
    ("agent_id", |memory| memory.scope.agent_id.clone().unwrap_or_default()),
    ("run_id", |memory| memory.scope.run_id.clone().unwrap_or_default()),
    ("app_id", |memory| memory.scope.app_id.clone().unwrap_or_default()),
    ("metadata", |memory| {
        if memory.metadata.is_empty() { String::new() } else { serde_json::json!(memory.metadata).to_string() }
    }),
    ("quotes", |memory| memory.sources.iter().map(|source| &*source.quote).collect::<Vec<_>>().join("\n")),
    ("id", |memory| memory.id.to_string()),
];

pub(super) fn write(db: &Db, scope: Option<&Scope>, _: Time, page: &mut Page) -> Result<()> {
    // Without a byte order mark, Excel does not take the file for UTF-8.
    page.put("\u{feff}")?;
    let (path, mut rows) = (page.path, WriterBuilder::new().terminator(Terminator::CRLF).from_writer(&mut *page.out));
    let failed = |error: csv::Error| match error.into_kind() {
        csv::ErrorKind::Io(error) => Error::file(path)(error),
        other => Error::file(path)(io::Error::other(format!("{other:?}"))),
    };
    rows.write_record(COLUMNS.map(|(name, _)| name)).map_err(failed)?;
    db.each_memory(scope, &mut |memory| {
        rows.write_record(COLUMNS.map(|(_, cell)| as_cell(&cell(&memory)).into_owned())).map_err(failed)
    })?;
    rows.flush().map_err(Error::file(path))
}

fn date(period: Option<Period>) -> String {
    period.map(|period| period.to_string()).unwrap_or_default()
}
