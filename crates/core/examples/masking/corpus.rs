//! Reads the families of templates, and makes labelled texts of them.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use rosemary_core::text::{SECRET, Span, replace};

use crate::Result;
use crate::template::Slots;

pub const FOLDS: usize = 5;
/// How often a template is filled for training, unless its family says otherwise, and how often for scoring.
const FILLS: usize = 8;
const TRIALS: usize = 2;

pub struct Corpus {
    slots: Slots,
    families: Vec<Family>,
}

struct Family {
    fills: usize,
    templates: Vec<String>,
}

/// What a tagger must do without, when it is scored on it.
#[derive(Clone, Copy, Debug)]
pub enum HeldOut {
    /// It meets new words for what it knows.
    Templates,
    /// It meets a new layout, language or kind of credential.
    Families,
}

#[derive(Clone, Copy)]
pub struct Origin {
    pub fold: usize,
    pub template: usize,
}

pub struct Sample {
    pub origin: Origin,
    /// The turn before, masked as it would be stored.
    pub before: String,
    pub text: String,
    pub secrets: Vec<Span>,
}

impl Corpus {
    pub fn read(folder: &Path) -> Result<Self> {
        let entries = fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
        let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        files.sort();
        let mut corpus = Self { slots: Slots::default(), families: Vec::new() };
        for file in files {
            let source = fs::read_to_string(&file)?;
            if file.ends_with("slots.txt") {
                corpus.slots.read(&source)?;
                continue;
            }
            for line in source.lines().filter(|line| !line.is_empty()) {
                if let Some(title) = line.strip_prefix("== ") {
                    let fills = title.rsplit_once(" ×").map_or(Ok(FILLS), |(_, fills)| fills.parse())?;
                    corpus.families.push(Family { fills, templates: Vec::new() });
                } else {
                    let family = corpus.families.last_mut().ok_or_else(|| format!("This has no family: {line}"))?;
                    family.templates.push(line.to_owned());
                }
            }
        }
        Ok(corpus)
    }

    pub fn families(&self) -> usize {
        self.families.len()
    }

    pub fn templates(&self) -> usize {
        self.families.iter().map(|family| family.templates.len()).sum()
    }

    /// Each template as it was written.
    pub fn trials(&self, held_out: HeldOut) -> Result<Vec<Sample>> {
        let filled = self.fill(&mut Rng::with_seed(2), held_out, |_| TRIALS)?;
        Ok(filled.iter().map(|(origin, marked)| Sample::new(*origin, marked)).collect())
    }

    /// Each template many times: typed carelessly, or among other texts of its fold.
    pub fn lessons(&self, held_out: HeldOut) -> Result<Vec<Sample>> {
        let mut rng = Rng::with_seed(1);
        let filled = self.fill(&mut rng, held_out, |family| family.fills)?;
        let mut neighbours = vec![Vec::new(); FOLDS];
        for (origin, marked) in filled.iter().filter(|(_, marked)| is_sentence(marked)) {
            neighbours[origin.fold].push(marked.as_str());
        }
        let vary = |(origin, marked): &(Origin, String)| {
            let other = rng.choice(&neighbours[origin.fold]).copied().unwrap_or_default();
            let joint = if marked.ends_with(['.', '?', '!']) && rng.bool() { " " } else { "\n" };
            let varied = match rng.usize(..20) {
                0 | 1 => format!("{marked}{joint}{other}"),
                2 | 3 if !marked.contains('‖') => {
                    format!("{other}{}{marked}", if marked.contains('⏎') { "\n" } else { " " })
                }
                4 if !marked.contains('‖') => format!("{other}‖{marked}"),
                5 | 6 if is_sentence(marked) => carelessly(marked),
                7 | 8 => marked.trim_end_matches(['.', '。']).to_owned(),
                _ => marked.clone(),
            };
            Sample::new(*origin, &varied)
        };
        Ok(filled.iter().map(vary).collect())
    }

    fn fill(
        &self,
        rng: &mut Rng,
        held_out: HeldOut,
        times: impl Fn(&Family) -> usize,
    ) -> Result<Vec<(Origin, String)>> {
        let mut filled = Vec::new();
        let families = self.families.iter().enumerate();
        let templates = families.flat_map(|(place, family)| family.templates.iter().map(move |it| (place, family, it)));
        for (template, (place, family, source)) in templates.enumerate() {
            let fold = match held_out {
                HeldOut::Templates => template % FOLDS,
                HeldOut::Families => place % FOLDS,
            };
            for _ in 0..times(family) {
                filled.push((Origin { fold, template }, self.slots.fill(source, rng)?));
            }
        }
        Ok(filled)
    }
}

fn is_sentence(marked: &str) -> bool {
    marked.ends_with(['.', '?', '!']) && !marked.contains(['‖', '⏎'])
}

/// Without capitals and commas, but for those of a secret.
fn carelessly(marked: &str) -> String {
    let careless = |(place, piece): (usize, &str)| {
        if place.is_multiple_of(2) { piece.to_lowercase().replace(", ", " ") } else { format!("⟦{piece}⟧") }
    };
    marked.trim_end_matches('.').split(['⟦', '⟧']).enumerate().map(careless).collect()
}

impl Sample {
    fn new(origin: Origin, marked: &str) -> Self {
        let marked = marked.replace('⏎', "\n").replace('⇥', "\t").replace('¦', "|");
        let (before, marked) = match marked.rsplit_once('‖') {
            Some((before, marked)) => (Self::new(origin, before).masked(), marked),
            None => (String::new(), marked.as_str()),
        };
        let mut sample = Self { origin, before, text: String::new(), secrets: Vec::new() };
        for (place, piece) in marked.split(['⟦', '⟧']).enumerate() {
            if place % 2 == 1 {
                sample.secrets.push(sample.text.len()..sample.text.len() + piece.len());
            }
            sample.text += piece;
        }
        sample
    }

    pub fn masked(&self) -> String {
        replace(&self.text, self.secrets.clone(), SECRET)
    }
}
