//! A short hash of any run of a text's words, in a time that does not grow with the run.
//!
//! Tombstones store it, so it must never change. It covers the whole run, and so tells nothing of a part.

use std::ops::Range;

const BASE: u64 = 0x9e37_79b9_7f4a_7c15;

/// A polynomial hash of each prefix of the words, and the powers of its base.
pub struct Fingerprints {
    prefixes: Vec<u64>,
    powers: Vec<u64>,
}

impl Fingerprints {
    pub fn new(words: &[String]) -> Self {
        let (mut prefixes, mut powers) = (vec![0u64], vec![1u64]);
        for (at, word) in words.iter().enumerate() {
            let hash = word.bytes().fold(BASE, |hash, byte| mix(hash ^ u64::from(byte)));
            prefixes.push(prefixes[at].wrapping_mul(BASE).wrapping_add(hash));
            powers.push(powers[at].wrapping_mul(BASE));
        }
        Self { prefixes, powers }
    }

    pub fn of(&self, run: Range<usize>, salt: u64) -> u32 {
        let hash = self.prefixes[run.end].wrapping_sub(self.prefixes[run.start].wrapping_mul(self.powers[run.len()]));
        (mix(hash ^ salt) >> 40) as u32
    }
}

fn mix(value: u64) -> u64 {
    (value ^ (value >> 32)).wrapping_mul(BASE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_has_one_fingerprint_wherever_it_stands() {
        let of = |text: &str, run, salt| {
            Fingerprints::new(&text.split(' ').map(String::from).collect::<Vec<_>>()).of(run, salt)
        };
        assert_eq!(of("i keep bees", 0..3, 7), 7_104_096);
        assert_eq!(of("and so i keep bees too", 2..5, 7), of("i keep bees", 0..3, 7));
        assert_ne!(of("i keep bees", 0..3, 8), of("i keep bees", 0..3, 7));
        assert_ne!(of("bees keep i", 0..3, 7), of("i keep bees", 0..3, 7));
    }
}
