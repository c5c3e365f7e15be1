//! Memories pasted as text, a line or a paragraph each: perhaps bulleted, numbered or dated, perhaps with chatter.

mod items;
mod shape;

use std::io::BufRead;

use rosemary_core::DateOrder;

use crate::importer::{Head, Importer, Out};
use crate::plain::{Dated, LINE_BYTES, Line, intact};
use crate::{Error, Found, Listed, Result};
use items::{Item, Items};
use shape::Shape;

pub struct PastedList;

impl Importer for PastedList {
    fn name(&self) -> &'static str {
        "List"
    }

    fn description(&self) -> &'static str {
        "memories as text, one a line or a paragraph"
    }

    fn recognises(&self, head: &Head) -> bool {
        Shape::of(head).is_ok_and(|shape| shape.is_list)
    }

    fn read(&self, head: &Head, text: &mut dyn BufRead, out: &mut Out) -> Result<()> {
        let (shape, order) = (Shape::of(head)?, Dated::order_in(head.text));
        let mut items = Items::new(text, shape.is_in_paragraphs)?;
        while let Some(item) = items.read()? {
            let number = item.number;
            let left_out = |reason: &str| Err(Error::of(reason));
            let record = match shape.title == Some(number) {
                true if shape.is_marked => continue,
                true => left_out("It was taken for a title. End it with a full stop to import it."),
                false if item.is_too_long || shape.holds(&item) => memory(item, order),
                false => left_out("It is not part of the list. Make it one of the items to import it."),
            };
            out.give_line(number, record)?;
        }
        Ok(())
    }
}

fn memory(item: Item, order: DateOrder) -> Result<Found<'static>> {
    if item.is_too_long || item.text.len() > LINE_BYTES {
        return Err(Line::too_long());
    }
    intact(&item.text)?;
    let created = item.date.map(|date| order.read(&date)).transpose()?;
    Ok(Found::Memory(Listed { text: item.text, created, ..Listed::default() }))
}
