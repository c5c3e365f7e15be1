//! What the object around a list says of the pages that it was cut into.

use super::outline::keys;
use super::tree::is_named;

#[derive(Clone, Copy, Default)]
pub struct Paging {
    /// Of the records on all pages.
    pub total: Option<usize>,
    pub has_next: bool,
    pub has_previous: bool,
}

impl Paging {
    pub fn of(wrapper: &[u8]) -> Self {
        let mut paging = Self::default();
        for key in keys(wrapper) {
            let is_any = |names: &[&str]| names.iter().any(|name| is_named(key.name, name));
            let is_set = !["null", "false", "\"\"", "0"].iter().any(|unset| key.value.starts_with(unset.as_bytes()));
            if is_any(&["count", "total", "total_count"]) {
                let digits = key.value.iter().take_while(|byte| byte.is_ascii_digit()).count();
                paging.total = paging.total.max(String::from_utf8_lossy(&key.value[..digits]).parse().ok());
            }
            paging.has_next |= is_set && is_any(&["next", "next_page", "next_cursor", "has_more"]);
            paging.has_previous |= is_set && is_any(&["previous"]);
        }
        paging
    }
}
