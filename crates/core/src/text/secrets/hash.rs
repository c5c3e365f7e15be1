//! The hashes under which the tagger's weights are stored. Changing one means training again.

/// So many that a feature which training never saw seldom meets the weight of another.
pub const BUCKETS: usize = 1 << 22;

/// FNV-1a. The standard library's hashers are neither `const` nor stable between releases.
pub const fn hash(text: &str) -> u32 {
    let bytes = text.as_bytes();
    let mut hash: u32 = 0x811c_9dc5;
    let mut at = 0;
    while at < bytes.len() {
        hash = (hash ^ bytes[at] as u32).wrapping_mul(0x0100_0193);
        at += 1;
    }
    hash
}

pub const fn mix(first: u32, second: u32) -> u32 {
    let mixed = (first.wrapping_mul(0x9e37_79b1) ^ second).wrapping_add(0x7f4a_7c15).wrapping_mul(0x85eb_ca6b);
    mixed ^ (mixed >> 15)
}
