//! Finds tables in which a heading may name a credential, and tells each cell what heads its column.

use super::hash::{hash, mix};
use super::tokens::{Gap, Kind, Token};

/// The heading of a column that names no credential.
pub const OTHER: u32 = hash("another column");
const LONGEST_HEADING: usize = 3;

#[derive(Clone, Copy)]
enum Divider {
    Sign(u32),
    Spacing,
}

const DIVIDERS: [Divider; 5] = [
    Divider::Sign(hash("|")),
    Divider::Spacing,
    Divider::Sign(hash(";")),
    Divider::Sign(hash(",")),
    Divider::Sign(hash("/")),
];

impl Divider {
    fn starts_cell(self, token: &Token) -> bool {
        match self {
            Self::Sign(sign) => token.outline == sign,
            Self::Spacing => token.gap == Gap::Wide,
        }
    }
}

pub fn mark_columns(tokens: &mut [Token]) {
    let mut table: Option<(Divider, Vec<u32>)> = None;
    for line in tokens.split_mut(|token| token.kind == Kind::Break) {
        match &table {
            Some((divider, headings))
                if line.chunk_by(|_, next| !divider.starts_cell(next)).count() == headings.len() =>
            {
                for (cell, heading) in line.chunk_by_mut(|_, next| !divider.starts_cell(next)).zip(headings) {
                    cell.iter_mut().for_each(|token| token.column = Some(*heading));
                }
            }
            // The rule under the headings, or a row that lacks a cell.
            Some((divider, _)) if !line.iter().any(Token::is_name) && is_ragged_row(line, *divider) => {}
            _ if line.iter().any(Token::is_name) => {
                table = DIVIDERS.into_iter().find_map(|divider| Some((divider, headings(line, divider)?)));
            }
            _ => table = None,
        }
    }
}

fn is_ragged_row(line: &[Token], divider: Divider) -> bool {
    !line.iter().any(Token::is_text) || line.first().is_some_and(|first| divider.starts_cell(first))
}

fn headings(line: &[Token], divider: Divider) -> Option<Vec<u32>> {
    // Words that lead up to a table may share the line of its headings.
    let start = line.iter().position(|token| token.outline == hash(":")).map_or(0, |colon| colon + 1);
    let cells: Vec<&[Token]> = line[start..].chunk_by(|_, next| !divider.starts_cell(next)).collect();
    let is_drawn = matches!(divider, Divider::Sign(sign) if sign == hash("|"));
    let is_heading = |cell: &&[Token]| {
        let is_value = |token: &Token| token.kind == Kind::Masked || token.is_odd() && token.role.is_none();
        // Prose and code have commas too.
        let is_bare = cell.iter().any(Token::is_text) && cell.iter().all(|it| it.is_text() || divider.starts_cell(it));
        let words = cell.iter().filter(|token| token.is_text()).count();
        words <= LONGEST_HEADING && !cell.iter().any(is_value) && (is_drawn || is_bare)
    };
    (cells.len() > 1 && cells.iter().all(is_heading)).then(|| cells.iter().map(|cell| heading(cell)).collect())
}

fn heading(cell: &[Token]) -> u32 {
    let Some(name) = cell.iter().rposition(Token::is_name) else { return OTHER };
    let is_last = !cell.get(name + 1).is_some_and(Token::is_text);
    let outline = if is_last { cell[name].outline } else { mix(cell[name].outline, 1) };
    // Only the word before tells these two from a product's code and a table's key.
    if ![hash("name code"), hash("name key")].contains(&outline) {
        return outline;
    }
    let before = cell[..name].last().filter(|before| before.is_text()).map(|before| before.outline);
    mix(outline, cell[name].qualifier.map(|(_, outline)| outline).or(before).unwrap_or(0))
}
