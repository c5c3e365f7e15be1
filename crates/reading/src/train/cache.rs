//! Keeps the large model's impressions of the training data on disk, since they are nearly all of training's time.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use rosemary_core::{Error, Result};
use rosemary_models::{CHAT, Cancel, Impression, Inquiry, Models, Passage, Primer};
use sha2::{Digest, Sha256};

use crate::error::model_error;

/// Inquiries between two writes, so that little is lost to an interruption.
const AT_ONCE: usize = 32;

type Key = [u8; 32];

/// Its file is a run of records: a key, the number of vectors, their width, and their floats.
pub struct Cache {
    path: PathBuf,
    file: File,
    known: HashMap<Key, Impression>,
}

impl Cache {
    pub fn open(folder: &Path, primer: Primer) -> Result<Self> {
        let path = folder.join(format!("{}.impressions", primer.name));
        let mut file =
            File::options().create(true).write(true).truncate(false).open(&path).map_err(Error::file(&path))?;
        let bytes = fs::read(&path).map_err(Error::file(&path))?;
        let (mut rest, mut known) = (&bytes[..], HashMap::new());
        while let Some((key, impression, later)) = record(rest) {
            known.insert(key, impression);
            rest = later;
        }
        file.set_len((bytes.len() - rest.len()) as u64).map_err(Error::file(&path))?;
        file.seek(SeekFrom::End(0)).map_err(Error::file(&path))?;
        Ok(Self { path, file, known })
    }

    pub fn consider(
        &mut self,
        models: &dyn Models,
        primer: Primer,
        inquiries: &[Inquiry],
    ) -> Result<Vec<Vec<Impression>>> {
        let mut missing = inquiries.to_vec();
        missing.retain_mut(|Inquiry { passage, questions, .. }| {
            questions.retain(|question| !self.known.contains_key(&key(primer, passage, Some(question))));
            !questions.is_empty() || !self.known.contains_key(&key(primer, passage, None))
        });
        for (done, some) in missing.chunks(AT_ONCE).enumerate() {
            eprint!("\rReading for {}: {} of {}", primer.name, done * AT_ONCE + some.len(), missing.len());
            let impressions = models.consider(primer, some, &Cancel::default()).map_err(model_error)?;
            for (key, impression) in some.iter().flat_map(|it| keys(primer, it)).zip(impressions.into_iter().flatten())
            {
                let sizes = [impression.len(), impression.first().map_or(0, Vec::len)].map(|it| it as u32);
                let floats = impression.iter().flatten().flat_map(|float| float.to_le_bytes());
                let bytes: Vec<u8> =
                    key.into_iter().chain(sizes.into_iter().flat_map(u32::to_le_bytes)).chain(floats).collect();
                self.file.write_all(&bytes).map_err(Error::file(&self.path))?;
                self.known.insert(key, impression);
            }
        }
        Ok(inquiries.iter().map(|it| keys(primer, it).map(|key| self.known[&key].clone()).collect()).collect())
    }
}

fn keys(primer: Primer, inquiry: &Inquiry) -> impl Iterator<Item = Key> {
    let questions = [None].into_iter().chain(inquiry.questions.iter().map(Some));
    questions.map(move |question| key(primer, &inquiry.passage, question))
}

fn key(primer: Primer, passage: &Passage, question: Option<&Passage>) -> Key {
    Sha256::digest(format!("{:?}", (CHAT.revision, primer.text, passage, question))).into()
}

fn record(bytes: &[u8]) -> Option<(Key, Impression, &[u8])> {
    let (key, rest) = bytes.split_first_chunk()?;
    let (count, rest) = rest.split_first_chunk()?;
    let (width, rest) = rest.split_first_chunk()?;
    let [count, width] = [count, width].map(|size| u32::from_le_bytes(*size) as usize);
    let (floats, rest) = rest.split_at_checked(count * width * size_of::<f32>())?;
    let vector = |floats: &[[u8; 4]]| floats.iter().copied().map(f32::from_le_bytes).collect();
    Some((*key, floats.as_chunks().0.chunks(width.max(1)).map(vector).collect(), rest))
}
