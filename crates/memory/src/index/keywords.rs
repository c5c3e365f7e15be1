//! BM25 over stemmed words, with tantivy.

use std::collections::{BTreeSet, HashMap};

use rosemary_core::{Error, Result, text};
use tantivy::query::{EnableScoring, Query, TermQuery};
use tantivy::schema::{FAST, Field, INDEXED, IndexRecordOption, Schema, TextFieldIndexing, TextOptions};
use tantivy::{Index, IndexWriter, ReloadPolicy, Searcher, TantivyDocument, Term};

const KEY: &str = "key";
/// The least that tantivy accepts.
const WRITER_BYTES: usize = 15_000_000;

pub struct Keywords {
    index: Index,
    key: Field,
    terms: Field,
    searcher: Option<Searcher>,
    /// Texts are indexed at the next search, so that work which needs only vectors never pays for it.
    pending: HashMap<u32, String>,
    replaced: Vec<u32>,
    highest_key: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Overlap {
    /// BM25, scaled so that a text of average length with every word of the query scores 1.
    pub score: f32,
    /// The share of the query's words that the text has, rare ones counting more. Length plays no part.
    pub coverage: f32,
}

/// The texts that have a word of a query.
#[derive(Default)]
pub struct Overlaps {
    /// By key. A common word is in too many texts to hash them all.
    table: Vec<Overlap>,
    /// Best first.
    pub keys: Vec<u32>,
}

impl Overlaps {
    pub fn of(&self, key: u32) -> Overlap {
        self.table.get(key as usize).copied().unwrap_or_default()
    }
}

impl Default for Keywords {
    fn default() -> Self {
        let mut schema = Schema::builder();
        let key = schema.add_u64_field(KEY, INDEXED | FAST);
        let indexing =
            TextFieldIndexing::default().set_tokenizer("whitespace").set_index_option(IndexRecordOption::WithFreqs);
        let terms = schema.add_text_field("terms", TextOptions::default().set_indexing_options(indexing));
        let index = Index::create_in_ram(schema.build());
        Self { index, key, terms, searcher: None, pending: HashMap::new(), replaced: Vec::new(), highest_key: 0 }
    }
}

impl Keywords {
    pub fn put(&mut self, key: u32, text: String, replaces: bool) {
        self.pending.insert(key, text);
        self.highest_key = self.highest_key.max(key);
        self.replaced.extend(replaces.then_some(key));
    }

    /// How well each text that has a word of the query matches it.
    pub fn scores(&mut self, query: &str) -> Result<Overlaps> {
        let searcher = self.searcher()?;
        // Built from terms, never parsed: nothing that a user types is query syntax.
        let words: BTreeSet<String> = terms(query).into_iter().collect();
        let mut table = vec![Overlap::default(); self.highest_key as usize + 1];
        let (mut found, mut perfect) = (Vec::new(), 0.0);
        for word in words {
            let term = Term::from_field_text(self.terms, &word);
            let (holding, all) =
                (searcher.doc_freq(&term).map_err(Error::internal)?.max(1) as f32, searcher.num_docs() as f32);
            let rarity = (((all - holding).max(0.0) + 0.5) / (holding + 0.5)).ln_1p();
            perfect += rarity;
            let scoring = EnableScoring::enabled_from_searcher(&searcher);
            let weight = TermQuery::new(term, IndexRecordOption::WithFreqs).weight(scoring).map_err(Error::internal)?;
            for segment in searcher.segment_readers() {
                let keys = segment.fast_fields().u64(KEY).map_err(Error::internal)?;
                weight
                    .for_each(segment, &mut |document, score| {
                        if let Some(key) = keys.first(document).filter(|_| !segment.is_deleted(document)) {
                            let overlap = &mut table[key as usize];
                            found.extend((overlap.coverage == 0.0).then_some(key as u32));
                            overlap.score += score;
                            overlap.coverage += rarity;
                        }
                    })
                    .map_err(Error::internal)?;
            }
        }
        let scaled = |key: u32| {
            let overlap = &mut table[key as usize];
            *overlap = Overlap { score: overlap.score / perfect, coverage: overlap.coverage / perfect };
            // Positive floats sort as their bits do.
            u64::from(overlap.score.to_bits()) << 32 | u64::from(key)
        };
        let mut ranked: Vec<u64> = found.into_iter().map(scaled).collect();
        ranked.sort_unstable();
        Ok(Overlaps { table, keys: ranked.into_iter().rev().map(|both| both as u32).collect() })
    }

    fn searcher(&mut self) -> Result<Searcher> {
        if let Some(searcher) = self.searcher.as_ref().filter(|_| self.pending.is_empty()) {
            return Ok(searcher.clone());
        }
        let mut writer: IndexWriter = self.index.writer_with_num_threads(1, WRITER_BYTES).map_err(Error::internal)?;
        for &key in &self.replaced {
            writer.delete_term(Term::from_field_u64(self.key, key.into()));
        }
        for (&key, text) in &self.pending {
            let mut document = TantivyDocument::new();
            document.add_u64(self.key, key.into());
            document.add_text(self.terms, terms(text).join(" "));
            writer.add_document(document).map_err(Error::internal)?;
        }
        writer.commit().map_err(Error::internal)?;
        writer.wait_merging_threads().map_err(Error::internal)?;
        (self.pending, self.replaced) = Default::default();
        let reader: tantivy::IndexReader =
            self.index.reader_builder().reload_policy(ReloadPolicy::Manual).try_into().map_err(Error::internal)?;
        Ok(self.searcher.insert(reader.searcher()).clone())
    }
}

fn terms(text: &str) -> Vec<String> {
    text::terms(&text::fold_accents(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replaced_text_is_found_only_by_its_new_words() {
        let mut keywords = Keywords::default();
        keywords.put(1, "User rows a skiff.".into(), false);
        keywords.put(2, "User bakes bread.".into(), false);
        assert_eq!(keywords.searcher().unwrap().num_docs(), 2);
        keywords.put(1, "User sails a dinghy.".into(), true);
        assert!(keywords.scores("skiff").unwrap().keys.is_empty());
        assert_eq!(keywords.scores("sailing").unwrap().keys, [1]);
        assert_eq!(keywords.searcher().unwrap().num_docs(), 2);
    }

    #[test]
    fn accents_and_soft_hyphens_do_not_hide_a_word() {
        let mut keywords = Keywords::default();
        keywords.put(1, "User sails from Trom\u{ad}sø to Málaga.".into(), false);
        assert_eq!(keywords.scores("tromso MALAGA").unwrap().of(1).coverage, 1.0);
    }

    #[test]
    fn length_lowers_the_score_but_not_the_coverage() {
        let mut keywords = Keywords::default();
        keywords.put(1, "kayak".into(), false);
        keywords.put(2, format!("kayak {}", "river ".repeat(50)), false);
        let found = keywords.scores("kayak").unwrap();
        assert!(found.of(1).score > found.of(2).score && found.keys == [1, 2]);
        assert_eq!([found.of(1).coverage, found.of(2).coverage], [1.0, 1.0]);
    }
}
