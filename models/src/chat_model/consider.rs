//! Reads passages and questions about them partway up the model, where a small head can tell what they mean.

use super::{ChatModel, PASS_TOKENS};
use crate::bookmark::Read;
use crate::llama::{Cache, Step};
use crate::{Bookmark, Cancel, Impression, Inquiry, Passage, Primer, Result, batches};

/// Their caches are all held until their questions have been read.
const INQUIRIES_AT_ONCE: usize = 16;

/// A passage, and what it follows.
type Placed<'a> = (&'a Passage, Vec<&'a Cache>);

impl ChatModel {
    pub fn consider(&self, primer: Primer, inquiries: &[Inquiry], cancel: &Cancel) -> Result<Vec<Vec<Impression>>> {
        let primer = &*self.primed(primer, cancel)?;
        let mut results = Vec::new();
        for some in inquiries.chunks(INQUIRIES_AT_ONCE) {
            let bookmarks: Vec<Bookmark> = some.iter().map(|it| it.bookmark.clone().unwrap_or_default()).collect();
            let unread: Vec<_> = some.iter().zip(&bookmarks).filter(|(_, mark)| mark.0.get().is_none()).collect();
            let passages: Vec<Placed> = unread.iter().map(|(inquiry, _)| (&inquiry.passage, vec![primer])).collect();
            let mut unread = unread.into_iter();
            self.impressions(primer.layers(), &passages, cancel, |impression, cache| {
                if let Some((_, mark)) = unread.next() {
                    mark.0.get_or_init(|| Read { impression, cache });
                }
            })?;
            let read: Vec<&Read> = bookmarks.iter().filter_map(|mark| mark.0.get()).collect();

            let questions: Vec<Placed> = (some.iter().zip(&read))
                .flat_map(|(inquiry, read)| inquiry.questions.iter().map(move |it| (it, vec![primer, &read.cache])))
                .collect();
            let mut answers = Vec::new();
            self.impressions(primer.layers(), &questions, cancel, |impression, _| answers.push(impression))?;

            let mut answers = answers.into_iter();
            for (inquiry, read) in some.iter().zip(read) {
                let answers = answers.by_ref().take(inquiry.questions.len());
                results.push([read.impression.clone()].into_iter().chain(answers).collect());
            }
        }
        Ok(results)
    }

    fn impressions(
        &self,
        layers: usize,
        placed: &[Placed],
        cancel: &Cancel,
        mut on_read: impl FnMut(Impression, Cache),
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
                on_read(passage.spans.iter().map(direction).collect(), cache);
                first_row += encoding.len();
            }
        }
        Ok(())
    }
}
