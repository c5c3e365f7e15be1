//! Finds its way in JSON that cannot be parsed, because it is broken or only its start is at hand.

/// Follows brackets and strings, a byte at a time.
#[derive(Default)]
pub struct Nesting {
    pub depth: isize,
    is_in_string: bool,
    is_escaped: bool,
}

/// A field of an object.
pub struct Key<'a> {
    pub name: &'a [u8],
    /// From the start of its value to the end of what is at hand.
    pub value: &'a [u8],
}

impl Nesting {
    pub fn inside_object() -> Self {
        Self { depth: 1, ..Self::default() }
    }

    pub fn is_at(&self, depth: isize) -> bool {
        self.depth == depth && !self.is_in_string
    }

    pub fn step(&mut self, byte: u8) {
        match byte {
            _ if self.is_escaped => self.is_escaped = false,
            b'"' => self.is_in_string = !self.is_in_string,
            _ if self.is_in_string => self.is_escaped = byte == b'\\',
            b'{' | b'[' => self.depth += 1,
            b'}' | b']' => self.depth -= 1,
            _ => {}
        }
    }

    /// The field of the outermost object that starts where `ahead` does.
    pub fn key<'a>(&self, ahead: &'a [u8]) -> Option<Key<'a>> {
        let rest = ahead.strip_prefix(b"\"").filter(|_| self.is_at(1))?;
        let (name, rest) = rest.split_at(memchr::memchr(b'"', rest)?);
        Some(Key { name, value: rest[1..].trim_ascii_start().strip_prefix(b":")?.trim_ascii_start() })
    }
}

/// The fields of the object with which `bytes` start.
pub fn keys(bytes: &[u8]) -> impl Iterator<Item = Key<'_>> {
    let inside = bytes.trim_ascii_start().strip_prefix(b"{").unwrap_or_default();
    let fields = (0..inside.len()).scan(Nesting::inside_object(), move |nesting, at| {
        let key = nesting.key(&inside[at..]);
        nesting.step(inside[at]);
        (nesting.depth > 0).then_some(key)
    });
    fields.flatten()
}

/// Records of one list start with the same two fields, and the objects inside them with others.
pub fn start_alike(a: &[u8], b: &[u8]) -> bool {
    let starts_with_key = |bytes: &[u8]| bytes.get(1..).is_some_and(|rest| rest.trim_ascii_start().starts_with(b"\""));
    if !starts_with_key(a) {
        return false;
    }
    let mut matches = keys(a).zip(keys(b)).map(|(a, b)| a.name == b.name);
    matches.next() == Some(true) && matches.next() != Some(false)
}
