//! Who imports, and the names under which files may know them.

#[derive(Clone, Copy)]
pub struct Importing<'a> {
    /// The vault's user.
    pub user: &'a str,
    /// The speakers, authors and accounts that the user has said are them.
    pub names: &'a [String],
}

impl Importing<'_> {
    /// Case and spacing make no difference.
    pub fn goes_by(&self, name: &str) -> bool {
        let folded = |name: &str| name.split_whitespace().collect::<String>().to_lowercase();
        self.names.iter().any(|own| folded(own) == folded(name))
    }

    pub(crate) fn has_account(&self, account: &str) -> bool {
        account == self.user || self.goes_by(account)
    }
}

impl<'a> From<&'a str> for Importing<'a> {
    fn from(user: &'a str) -> Self {
        Self { user, names: &[] }
    }
}
