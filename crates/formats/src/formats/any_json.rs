//! Finds out which format a JSON file is in, and hands its records to that one.

use std::io::BufRead;
use std::sync::LazyLock;

use super::json_formats;
use crate::Result;
use crate::importer::{Head, Importer, Out};
use crate::json::{FENCE, Json, JsonFormat, Piece, Records};

/// A file is in no known format if none of its first records is, so many or so many bytes of them.
const SAMPLE: (usize, usize) = (1_000, 4 << 20);
/// An assistant's introduction to JSON in a code fence has no more lines than this. Anything longer is a note.
const CHATTER_LINES: usize = 2;

pub struct AnyJson;

impl Importer for AnyJson {
    fn name(&self) -> &'static str {
        "JSON"
    }

    fn description(&self) -> &'static str {
        static ALL: LazyLock<String> =
            LazyLock::new(|| json_formats().iter().map(|format| format.description()).collect::<Vec<_>>().join("; "));
        &ALL
    }

    fn is_vendors(&self) -> bool {
        true
    }

    fn recognises(&self, head: &Head) -> bool {
        let lines = || head.text.lines().filter(|line| !line.trim().is_empty());
        let is_json_lines = || 2 * lines().filter(|line| line.starts_with("{\"")).count() >= lines().count().max(1);
        // A note may quote other JSON, and stays a note.
        let is_known = || {
            let mut text = head.text.as_bytes();
            let sample = sample(&mut Records::new(&mut text, is_fenced(head)), &mut Vec::new());
            sample.is_ok_and(|format| format.is_some()) || !head.is_whole && !head.text.contains("\n```\n")
        };
        starts_as_json(head.text) || (is_fenced(head) || is_json_lines()) && is_known()
    }

    fn read(&self, head: &Head, mut text: &mut dyn BufRead, out: &mut Out) -> Result<()> {
        let (mut records, mut sampled) = (Records::new(&mut text, is_fenced(head)), Vec::new());
        let Some(mut format) = sample(&mut records, &mut sampled)? else {
            let fault = |piece| if let Piece::Record(_, Err(error)) = piece { Some(error) } else { None };
            return sampled.into_iter().find_map(fault).map_or(Ok(()), Err);
        };
        if out.takes_vendors_only && !format.is_vendors() {
            out.is_declined = true;
            return Ok(());
        }
        out.announce(format.name())?;
        let mut pieces = sampled.into_iter().map(Ok).chain(std::iter::from_fn(|| records.next_piece().transpose()));
        let read = pieces.try_for_each(|piece| hand_over(piece?, &mut *format, out));
        if !out.is_stopped {
            format.end_file(out)?;
        }
        read
    }
}

/// Reads on to the first record that a format claims.
fn sample(records: &mut Records, sampled: &mut Vec<Piece>) -> Result<Option<Box<dyn JsonFormat>>> {
    let (mut formats, mut bytes) = (json_formats(), 0);
    while sampled.len() < SAMPLE.0
        && bytes < SAMPLE.1
        && let Some(piece) = records.next_piece()?
    {
        let mut claimant = None;
        if let Piece::Record(_, Ok(tree)) = &piece {
            bytes += tree.root().written().len();
            claimant = formats.iter().position(|format| format.claims(tree.root()));
        }
        sampled.push(piece);
        if let Some(at) = claimant {
            return Ok(Some(formats.swap_remove(at)));
        }
    }
    Ok(None)
}

fn hand_over(piece: Piece, format: &mut dyn JsonFormat, out: &mut Out) -> Result<()> {
    let is_blank = |json: Json| !json.exists() || json.is_object() && json.fields().next().is_none();
    match piece {
        Piece::Record(_, Ok(tree)) if is_blank(tree.root()) => Ok(()),
        Piece::Record(place, tree) => {
            let read = tree.and_then(|tree| format.read(&place, tree.root(), out));
            out.report(&place, read)
        }
        Piece::Opening(tree) => {
            let opened = format.open(tree.root(), out);
            out.report("", opened)
        }
        Piece::Page(paging) => {
            format.start_page(paging);
            Ok(())
        }
        Piece::EndOfList => format.end_list(out),
    }
}

/// Text, too, may start with a bracket: `[2024-09-29]`, `[[A link]]`, `{{A template}}`.
fn starts_as_json(text: &str) -> bool {
    let mut signs = text.chars().filter(|c| !c.is_whitespace());
    match (signs.next(), signs.next(), signs.next()) {
        (Some('{'), Some('"' | '}') | None, _) | (Some('['), Some('{' | '"') | None, _) => true,
        (Some('['), Some('['), third) => matches!(third, Some('{' | ']')),
        (Some('['), Some(']'), third) => matches!(third, None | Some('[' | '{')),
        (Some('['), Some('n'), _) => text.trim_start()[1..].trim_start().starts_with("null,"),
        _ => false,
    }
}

fn is_fenced(head: &Head) -> bool {
    !starts_as_json(head.text)
        && head.text.split_once(FENCE).is_some_and(|(chatter, inside)| {
            chatter.lines().filter(|line| !line.trim().is_empty()).count() <= CHATTER_LINES
                && !chatter.contains('#')
                && starts_as_json(inside.trim_start_matches(char::is_alphanumeric))
        })
}
