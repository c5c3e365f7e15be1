//! Reads a category by the name that the output gives it.

use rosemary_memory::Category;

use crate::terminal::name;

pub fn any(text: &str) -> Result<Category, String> {
    among(Category::ALL.to_vec(), text).map_err(|choices| format!("{choices}, or use --topic"))
}

pub fn sensitive(text: &str) -> Result<Category, String> {
    among(Category::ALL.into_iter().filter(|category| category.is_sensitive()).collect(), text)
}

fn among(choices: Vec<Category>, text: &str) -> Result<Category, String> {
    let found = choices.iter().copied().find(|category| name(category).eq_ignore_ascii_case(text.trim()));
    found.ok_or_else(|| format!("choose one of {}", choices.iter().map(name).collect::<Vec<_>>().join(", ")))
}
