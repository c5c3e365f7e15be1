//! Finds in a text the runs of words that have a tombstone, in a time that grows with the text and not with the tombstones.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use hmac::{Hmac, Mac};
use rosemary_core::Result;
use rosemary_core::text::Word;
use sha2::Sha256;

use crate::db::Db;
use crate::fingerprint::Fingerprints;
use crate::row::{Columns, Name};
use crate::tombstones::{Cause, Digest, folded};

/// One user's tombstones of one cause.
#[derive(Default)]
pub struct Buried {
    /// For each key, the start of the user's digests and the salt of their fingerprints.
    keys: Vec<(Hmac<Sha256>, u64)>,
    digests: HashSet<Digest>,
    fingerprints: HashSet<u32>,
    /// Those of the runs that have a fingerprint, in words.
    lengths: BTreeSet<usize>,
    /// Those of the runs that the first release digested.
    older_lengths: BTreeSet<usize>,
}

impl Db<'_> {
    pub fn buried(&self, user: &str, cause: Cause) -> Result<Buried> {
        let keys = self.keys()?.all().map(|key| (key.start(user), key.salt(user))).collect();
        let mut buried = Buried { keys, ..Buried::default() };
        self.each(
            "SELECT digest, words, fingerprint FROM tombstones WHERE user_id = ?1 AND cause = ?2 AND words > 0",
            (user, Name(cause)),
            |row| Ok((Digest(row.column(0)?), row.column::<u32>(1)? as usize, row.column(2)?)),
            &mut |(digest, words, fingerprint): (_, _, Option<u32>)| {
                buried.digests.insert(digest);
                buried.fingerprints.extend(fingerprint);
                if fingerprint.is_some() { &mut buried.lengths } else { &mut buried.older_lengths }.insert(words);
                Ok(())
            },
        )?;
        Ok(buried)
    }
}

impl Buried {
    pub fn count(&self) -> usize {
        self.digests.len()
    }

    pub fn is_empty(&self) -> bool {
        self.digests.is_empty()
    }

    /// The buried runs of `words` that start and end at a boundary, which lies before the word of that index.
    pub fn runs(&self, words: &[Word], is_boundary: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
        let boundaries: Vec<bool> = (0..=words.len()).map(is_boundary).collect();
        let plain = folded(words);
        let (fingerprints, mut runs) = (Fingerprints::new(&plain), Vec::new());
        for start in (0..words.len()).filter(|&start| boundaries[start]) {
            let ends = |lengths| ends_from(start, lengths, &boundaries);
            for (mac, salt) in &self.keys {
                let is_likely = |&end: &usize| self.fingerprints.contains(&fingerprints.of(start..end, *salt));
                let likely = ends(&self.lengths).filter(is_likely);
                runs.extend(self.confirm(mac, start, likely, |at| &plain[at]));
                runs.extend(self.confirm(mac, start, ends(&self.older_lengths), |at| &words[at].folded));
            }
        }
        runs
    }

    /// The `ends` rise, so each word is digested once however many runs hold it.
    fn confirm<'a>(
        &self,
        opening: &Hmac<Sha256>,
        start: usize,
        ends: impl Iterator<Item = usize>,
        word: impl Fn(usize) -> &'a String,
    ) -> Vec<Range<usize>> {
        let (mut mac, mut read, mut runs) = (opening.clone(), start, Vec::new());
        for end in ends {
            for at in read..end {
                if at > start {
                    mac.update(b" ");
                }
                mac.update(word(at).as_bytes());
            }
            read = end;
            if self.digests.contains(&Digest::finish(mac.clone())) {
                runs.push(start..end);
            }
        }
        runs
    }
}

fn ends_from(start: usize, lengths: &BTreeSet<usize>, boundaries: &[bool]) -> impl Iterator<Item = usize> {
    lengths.range(..boundaries.len() - start).map(move |length| start + length).filter(|&end| boundaries[end])
}
