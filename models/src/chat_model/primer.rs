//! Keeps the model's reading of each primer, in memory and beside the model's file, since a long one takes seconds.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::{fs, io};

use sha2::{Digest, Sha256};

use super::{ChatModel, read};
use crate::llama::{Adapter, Cache};
use crate::lock::lock;
use crate::{CHAT, Cancel, Primer, Result, Speaker};

/// By name.
#[derive(Default)]
pub struct Primers {
    read: Mutex<HashMap<&'static str, Arc<Cache>>>,
    adapters: Mutex<HashMap<&'static str, Arc<Adapter>>>,
}

impl ChatModel {
    pub(super) fn primer_tokens(&self, primer: Primer) -> Result<Vec<u32>> {
        Ok([self.opening(Speaker::User)?, self.encode(primer.text)?].concat())
    }

    pub(super) fn adapter(&self, primer: Primer) -> Result<Option<Arc<Adapter>>> {
        let Some(bytes) = primer.adapter else { return Ok(None) };
        Ok(Some(match lock(&self.primers.adapters).entry(primer.name) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new.insert(Arc::new(Adapter::from_bytes(bytes)?)).clone(),
        }))
    }

    pub(super) fn primed(&self, primer: Primer, cancel: &Cancel) -> Result<Arc<Cache>> {
        let empty = |tokens| self.model.shallow_cache(primer.layers, tokens);
        let tokens = self.primer_tokens(primer)?;
        if let Some(cache) = lock(&self.primers.read).get(primer.name).filter(|cache| cache.tokens() == tokens) {
            return Ok(cache.clone());
        }
        let path = self.file.with_file_name(format!("{}.primer", primer.name));
        let cache = match load(&path, &tokens, empty(tokens.len())) {
            Some(cache) => cache,
            None => {
                let mut cache = empty(tokens.len());
                read(&self.model, &tokens, &mut cache, cancel)?;
                // The file only saves time, and the models' folder may be read-only.
                save(&path, &cache).ok();
                cache
            }
        };
        let cache = Arc::new(cache);
        lock(&self.primers.read).insert(primer.name, cache.clone());
        Ok(cache)
    }
}

/// `None` if the file is missing, damaged, half written, or of another primer or model.
fn load(path: &Path, tokens: &[u32], empty: Cache) -> Option<Cache> {
    let file = fs::read(path).ok()?;
    let (bytes, stored) = file.split_last_chunk()?;
    (checksum(tokens, bytes) == *stored).then(|| empty.filled(tokens, bytes))?
}

fn save(path: &Path, cache: &Cache) -> io::Result<()> {
    let mut bytes = cache.to_bytes();
    bytes.extend(checksum(cache.tokens(), &bytes));
    fs::write(path, bytes)
}

fn checksum(tokens: &[u32], bytes: &[u8]) -> [u8; 32] {
    let tokens: &[u8] = bytemuck::cast_slice(tokens);
    Sha256::new().chain_update(CHAT.revision).chain_update(tokens).chain_update(bytes).finalize().into()
}
