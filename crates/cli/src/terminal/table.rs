//! Lays out results for reading: tables that wrap to the terminal.

use comfy_table::{ColumnConstraint, ContentArrangement, Table, presets};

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
