//! Exact search over vectors, with usearch.

use rosemary_core::{Error, Result};
use usearch::{Index, IndexOptions, MetricKind, ScalarKind};

/// The first vector fixes the dimensions.
#[derive(Default)]
pub struct Meaning {
    index: Option<Index>,
    keys: Vec<u32>,
}

impl Meaning {
    /// `expected` is how many vectors there will be, so that room is made once.
    pub fn put(&mut self, key: u32, vector: &[f32], expected: usize) -> Result<()> {
        let index = match &self.index {
            Some(index) => index,
            None => self.index.insert(new_index(vector.len())?),
        };
        if vector.len() != index.dimensions() {
            return Err(Error::internal("a stored vector has the wrong length"));
        }
        if index.contains(key.into()) {
            index.remove(key.into()).map_err(Error::internal)?;
        } else {
            self.keys.push(key);
        }
        if index.capacity() <= index.size() + 1 {
            index.reserve(expected.max(index.size() * 2) + 2).map_err(Error::internal)?;
        }
        index.add(key.into(), vector).map_err(Error::internal)
    }

    pub fn len(&self) -> usize {
        self.index.as_ref().map_or(0, Index::size)
    }

    /// The `count` nearest of the keys that `admits` accepts, nearest first.
    pub fn nearest(&self, query: &[f32], count: usize, admits: impl Fn(u32) -> bool) -> Result<Vec<u32>> {
        let Some(index) = &self.index else { return Ok(Vec::new()) };
        let cut = count.saturating_mul(2).min(index.size());
        let found = index.exact_search(query, cut).map_err(Error::internal)?;
        let keys: Vec<u32> = found.keys.iter().map(|&key| key as u32).filter(|&key| admits(key)).take(count).collect();
        if keys.len() == count || cut == index.size() {
            return Ok(keys);
        }
        // Exact search takes no filter, so where few pass, those are scored one by one.
        let mut scored = Vec::new();
        for &key in self.keys.iter().filter(|&&key| admits(key)) {
            scored.extend(self.cosine(query, key)?.map(|cosine| (cosine, key)));
        }
        scored.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        Ok(scored.into_iter().take(count).map(|(_, key)| key).collect())
    }

    /// `None` if the key has no vector.
    pub fn cosine(&self, query: &[f32], key: u32) -> Result<Option<f32>> {
        let Some(index) = &self.index else { return Ok(None) };
        let mut vector = vec![0.0f32; query.len()];
        let found = index.get(key.into(), &mut vector).map_err(Error::internal)?;
        Ok((found > 0).then(|| query.iter().zip(vector).map(|(a, b)| a * b).sum()))
    }
}

/// The graph is never searched, so it is made as cheap to build as usearch allows. A search waits for
/// memory, so vectors have 16 bits.
fn new_index(dimensions: usize) -> Result<Index> {
    let options = IndexOptions {
        dimensions,
        metric: MetricKind::IP,
        quantization: ScalarKind::F16,
        connectivity: 2,
        expansion_add: 1,
        ..IndexOptions::default()
    };
    Index::new(&options).map_err(Error::internal)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each key lies a little further round a circle from `[1, 0]`.
    fn fan(count: u32) -> Meaning {
        let mut meaning = Meaning::default();
        for key in 0..count {
            let angle = 3.0 * key as f32 / count as f32;
            meaning.put(key, &[angle.cos(), angle.sin()], 0).unwrap();
        }
        meaning
    }

    #[test]
    fn far_keys_are_found_when_the_near_ones_are_not_admitted() {
        let meaning = fan(300);
        assert_eq!(meaning.nearest(&[1.0, 0.0], 2, |key| key >= 250).unwrap(), [250, 251]);
        assert_eq!(meaning.nearest(&[1.0, 0.0], 5, |key| key == 299).unwrap(), [299]);
    }

    #[test]
    fn a_replaced_vector_leaves_no_trace() {
        let mut meaning = fan(3);
        meaning.put(0, &[-1.0, 0.0], 3).unwrap();
        assert_eq!(meaning.nearest(&[1.0, 0.0], 9, |_| true).unwrap(), [1, 2, 0]);
        assert_eq!((meaning.len(), meaning.cosine(&[1.0, 0.0], 0).unwrap()), (3, Some(-1.0)));
    }
}
