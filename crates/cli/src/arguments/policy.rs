//! The grammar of `policy`.

use std::num::NonZeroU16;

use clap::{Args, Subcommand, ValueEnum};
use rosemary_memory::Category;
use rosemary_memory::internal::{About, Handling};

use super::category;

#[derive(Args)]
pub struct Policy {
    #[command(subcommand)]
    pub change: Option<PolicyChange>,
    /// Whose policy it is; it covers all their agents, runs and apps [default: me]
    #[arg(long, global = true, value_name = "NAME")]
    pub user: Option<String>,
}

#[derive(Subcommand)]
pub enum PolicyChange {
    /// Say what to do with new facts in a category, or on a topic
    Set {
        /// What to do with them
        #[arg(value_enum)]
        handling: Choice,
        #[command(flatten)]
        about: RuleSubject,
        /// Let them expire this many days after they were last said
        #[arg(long, value_name = "DAYS")]
        days: Option<NonZeroU16>,
    },
    /// Remove a topic, or give a category its default again
    Unset(RuleSubject),
    /// Never remember this person; only a digest of the name is kept
    Forbid {
        /// The person's name
        name: String,
    },
    /// Remember a forbidden person again
    Allow {
        /// The name, spelled as it was for `forbid`
        name: String,
    },
    /// Say how long messages and deleted memories are kept before they are erased; with neither, confirm the date after the clock has jumped
    Keep {
        /// Days from when a message was said, or `forever`; its memories and their quotes stay
        #[arg(long, value_name = "DAYS", value_parser = days)]
        messages: Option<Days>,
        /// Days from when a memory was deleted, or `forever`
        #[arg(long, value_name = "DAYS", value_parser = days)]
        deleted: Option<Days>,
        /// Do not ask before erasing what is older already
        #[arg(long)]
        yes: bool,
    },
}

/// `None` is for ever.
#[derive(Clone, Copy)]
pub struct Days(pub Option<NonZeroU16>);

#[derive(Clone, Copy, ValueEnum)]
pub enum Choice {
    /// Use them at once
    Remember,
    /// Keep them out of use until you confirm them
    Hold,
    /// Do not keep them
    Never,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
pub struct RuleSubject {
    /// A category, of those that `rosemary policy` lists
    #[arg(long, value_name = "NAME", value_parser = category::any)]
    category: Option<Category>,
    /// A topic in your own words, such as "my job"
    #[arg(long, value_name = "WORDS")]
    topic: Option<String>,
}

impl From<RuleSubject> for About {
    fn from(RuleSubject { category, topic }: RuleSubject) -> Self {
        category.map_or_else(|| Self::Topic(topic.unwrap_or_default()), Self::Category)
    }
}

impl From<Choice> for Handling {
    fn from(choice: Choice) -> Self {
        match choice {
            Choice::Remember => Self::Remember,
            Choice::Hold => Self::Hold,
            Choice::Never => Self::Never,
        }
    }
}

fn days(text: &str) -> Result<Days, String> {
    if text.eq_ignore_ascii_case("forever") {
        return Ok(Days(None));
    }
    text.parse().map(|days| Days(Some(days))).map_err(|_| format!("give 1 to {} days, or `forever`", u16::MAX))
}
