//! Fills a template's slots and choices with seeded random values.

use std::collections::HashMap;

use fastrand::Rng;

use crate::Result;

/// For each slot, the templates that may fill it.
#[derive(Default)]
pub struct Slots(HashMap<String, Vec<String>>);

impl Slots {
    pub fn read(&mut self, source: &str) -> Result<()> {
        for line in source.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let unreadable = || format!("A slot needs a name, one of `=`, `:` and `~`, and its values: {line}");
            let (name, rest) = line.split_once(' ').ok_or_else(unreadable)?;
            let values = self.0.entry(name.to_owned()).or_default();
            match rest.split_once(' ') {
                Some(("=", templates)) => values.extend(templates.split(" | ").map(str::to_owned)),
                Some((":", words)) => values.extend(words.split_whitespace().map(str::to_owned)),
                Some(("~", letters)) => values.extend(letters.chars().map(String::from)),
                _ => return Err(unreadable().into()),
            }
        }
        Ok(())
    }

    pub fn fill(&self, template: &str, rng: &mut Rng) -> Result<String> {
        let mut filled = String::new();
        let mut rest = template;
        while let Some(at) = rest.find(['§', '‹']) {
            filled += &rest[..at];
            let (value, after) = match rest[at..].strip_prefix('§') {
                Some(slot) => self.fill_slot(slot, rng),
                None => self.fill_choice(&rest[at + '‹'.len_utf8()..], rng),
            }
            .map_err(|error| format!("{error}, in {template}"))?;
            filled += &value;
            rest = after;
        }
        Ok(filled + rest)
    }

    /// `name`, `^name` with a capital, `^^name` all in capitals, or `name{4,6}` so many times.
    fn fill_slot<'a>(&self, slot: &'a str, rng: &mut Rng) -> Result<(String, &'a str)> {
        let named = slot.trim_start_matches('^');
        let (name, mut rest) = named.split_at(named.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(named.len()));
        let values = self.0.get(name).ok_or_else(|| format!("There is no slot `{name}`"))?;
        let mut times = 1;
        if let Some((range, after)) = rest.strip_prefix('{').and_then(|range| range.split_once('}')) {
            let (least, most) = range.split_once(',').unwrap_or((range, range));
            times = rng.usize(least.parse::<usize>()?..=most.parse::<usize>()?);
            rest = after;
        }
        let mut value = String::new();
        for _ in 0..times {
            value += &self.fill(&values[rng.usize(..values.len())], rng)?;
        }
        let value = match slot.len() - named.len() {
            0 => value,
            1 => value.chars().take(1).flat_map(char::to_uppercase).chain(value.chars().skip(1)).collect(),
            _ => value.to_uppercase(),
        };
        Ok((value, rest))
    }

    /// `one|another›`, where each may hold choices of its own.
    fn fill_choice<'a>(&self, choice: &'a str, rng: &mut Rng) -> Result<(String, &'a str)> {
        let mut options = Vec::new();
        let mut start = 0;
        let mut depth = 0;
        for (at, c) in choice.char_indices() {
            match c {
                '‹' => depth += 1,
                '›' if depth > 0 => depth -= 1,
                '|' | '›' if depth == 0 => {
                    options.push(&choice[start..at]);
                    start = at + c.len_utf8();
                    if c == '›' {
                        return Ok((self.fill(options[rng.usize(..options.len())], rng)?, &choice[start..]));
                    }
                }
                _ => {}
            }
        }
        Err("A choice is not closed".into())
    }
}
