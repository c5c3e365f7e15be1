//! Lays out results for reading: tables that wrap to the terminal, and the words in them.

use comfy_table::{ColumnConstraint, ContentArrangement, Table, presets};
use serde::Serialize;

/// Only the last column wraps, so that an id can always be copied whole. Gives `empty` for no rows.
pub fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>, empty: &str) -> String {
    let mut table = Table::new();
    table.set_header(header.iter().map(|title| title.to_uppercase())).add_rows(rows);
    if table.is_empty() { empty.to_owned() } else { lay_out(table) }
}

/// One label and value a line. Empty values are left out.
pub fn fields<'a>(fields: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let mut table = Table::new();
    let filled = fields.into_iter().filter(|(_, value)| !value.is_empty());
    table.add_rows(filled.map(|(label, value)| [label.to_owned(), value]));
    lay_out(table)
}

fn lay_out(mut table: Table) -> String {
    /// With less room than this, wrapping would leave a word or two on each line.
    const NARROWEST_TEXT: u16 = 24;
    const GAP: u16 = 2;
    table.load_style(presets::NOTHING).set_content_arrangement(ContentArrangement::Dynamic);
    let widths = table.column_max_content_widths();
    let fixed = widths.len().saturating_sub(1);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 0));
        if index < fixed {
            column.set_padding((0, GAP)).set_constraint(ColumnConstraint::ContentWidth);
        }
    }
    if let Some(width) = table.width() {
        let needed =
            widths[..fixed].iter().fold(NARROWEST_TEXT, |sum, width| sum.saturating_add(*width).saturating_add(GAP));
        if width < needed {
            table.set_content_arrangement(ContentArrangement::Disabled);
        }
    }
    table.trim_fmt()
}

/// The word that the JSON output has for a state, a role or the like.
pub fn name(value: &impl Serialize) -> String {
    serde_json::json!(value).as_str().unwrap_or_default().replace('_', " ")
}

/// "1 memory", "2 memories", "3 days".
pub fn count(number: usize, noun: &str) -> String {
    match (number, noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u']))) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{number} {stem}ies"),
        (_, None) => format!("{number} {noun}s"),
    }
}

/// An estimate, no more exact than it deserves.
pub fn duration(seconds: u64) -> String {
    match seconds {
        ..60 => "under a minute".into(),
        _ => format!("about {}", indicatif::HumanDuration(std::time::Duration::from_secs(seconds))),
    }
}
