//! Reads passages and questions about them partway up the model, where a small head can tell what they mean.

use std::sync::Arc;

use super::recent::Read;
use super::{ChatModel, PASS_TOKENS};
use crate::llama::{Cache, Step};
use crate::{Cancel, Impression, Inquiry, Passage, Primer, Result, batches};

/// Their caches are all held until their questions have been read.
const INQUIRIES_AT_ONCE: usize = 16;

/// A passage, and what it follows.
type Placed<'a> = (&'a Passage, Vec<&'a Cache>);

impl ChatModel {
    pub fn consider(&self, primer: Primer, inquiries: &[Inquiry], cancel: &Cancel) -> Result<Vec<Vec<Impression>>> {
        let primed = self.primed(primer, cancel)?;
        let mut results = Vec::new();
        for some in inquiries.chunks(INQUIRIES_AT_ONCE) {
            let read = self.read_passages(&primed, some, cancel)?;
            let questions: Vec<Placed> = (some.iter().zip(&read))
                .flat_map(|(inquiry, read)| inquiry.questions.iter().map(|it| (it, vec![&*primed, &read.cache])))
                .collect();
            let mut answers = Vec::new();
            self.impressions(primed.layers(), &questions, cancel, |_, impression, _| answers.push(impression))?;

            let mut answers = answers.into_iter();
            for (inquiry, read) in some.iter().zip(&read) {
                let answers = answers.by_ref().take(inquiry.questions.len());
                results.push([read.impression.clone()].into_iter().chain(answers).collect());
            }
        }
        Ok(results)
    }

    /// One for each inquiry. A passage that was read lately is not read again.
    fn read_passages(&self, primer: &Arc<Cache>, inquiries: &[Inquiry], cancel: &Cancel) -> Result<Vec<Arc<Read>>> {
        let known: Vec<_> = inquiries.iter().map(|inquiry| self.recent.find(primer, &inquiry.passage)).collect();
        let unknown = inquiries.iter().zip(&known).filter(|(_, known)| known.is_none());
        let unknown: Vec<Placed> = unknown.map(|(inquiry, _)| (&inquiry.passage, vec![&**primer])).collect();
        let mut new = Vec::new();
        self.impressions(primer.layers(), &unknown, cancel, |passage, impression, cache| {
            new.push(self.recent.keep(Read { primer: primer.clone(), passage: passage.clone(), impression, cache }));
        })?;
        let mut new = new.into_iter();
        Ok(known.into_iter().filter_map(|known| known.or_else(|| new.next())).collect())
    }

    fn impressions(
        &self,
        layers: usize,
        placed: &[Placed],
        cancel: &Cancel,
        mut on_read: impl FnMut(&Passage, Impression, Cache),
    ) -> Result<()> {
        let encode = |(passage, _): &Placed| Ok(self.tokenizer.encode(passage.text.as_str(), false)?);
        let encodings = placed.iter().map(encode).collect::<Result<Vec<_>>>()?;
        let rows: Vec<Vec<u32>> = encodings.iter().map(|encoding| encoding.get_ids().to_vec()).collect();
        let mut unread = placed.iter().zip(&encodings);
        for batch in batches::of(&rows, PASS_TOKENS) {
            let now: Vec<_> = unread.by_ref().take(batch.len()).collect();
            let mut caches: Vec<Cache> = batch.iter().map(|row| self.model.shallow_cache(layers, row.len())).collect();
            let mut steps: Vec<Step> = (batch.iter().zip(&now).zip(&mut caches))
                .map(|((tokens, ((_, prefixes), _)), cache)| Step { tokens, prefixes, cache })
                .collect();
            let states = self.model.forward(&mut steps, cancel)?;

            let mut first_row = 0;
            for (((passage, _), encoding), cache) in now.into_iter().zip(caches) {
                let direction = |span: &std::ops::Range<usize>| {
                    let mut sum = vec![0.0; self.model.width()];
                    for (row, &(start, end)) in (first_row..).zip(encoding.get_offsets()) {
                        if start < span.end && span.start < end {
                            // Each is scaled to one length first, so that no token drowns the rest.
                            let mut state = states.row(row).to_vec();
                            batches::normalise(&mut state);
                            batches::add(&mut sum, &state);
                        }
                    }
                    batches::normalise(&mut sum);
                    sum
                };
                on_read(passage, passage.spans.iter().map(direction).collect(), cache);
                first_row += encoding.len();
            }
        }
        Ok(())
    }
}
