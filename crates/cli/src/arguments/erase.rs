//! The grammar of `erase`.

use clap::Args;
use rosemary_memory::{Conversation, ErasureTarget, Id, Memory};

use super::ScopeFlags;

#[derive(Args)]
pub struct Erase {
    #[command(flatten)]
    pub target: Target,
    /// Do not preview or ask
    #[arg(long)]
    pub yes: bool,
    #[command(flatten)]
    pub scope: ScopeFlags,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
pub struct Target {
    /// The id of a memory; it goes with its history and the words that it came from
    id: Option<Id<Memory>>,
    /// The memories and sentences that hold this phrase, however it is written
    #[arg(long, value_name = "PHRASE", allow_hyphen_values = true)]
    text: Option<String>,
    /// A conversation, by its id from `conversations`, and what was learned from it
    #[arg(long, value_name = "ID")]
    conversation: Option<Id<Conversation>>,
    /// Everything about this person, place or thing
    #[arg(long, value_name = "NAME")]
    entity: Option<String>,
    /// Everything in the scope; with no scope flag, the whole vault
    #[arg(long)]
    everything: bool,
}

impl Target {
    /// Never falls back on everything: that has to be asked for.
    pub fn chosen(self) -> Option<ErasureTarget> {
        self.id
            .map(ErasureTarget::Memory)
            .or(self.text.map(ErasureTarget::Text))
            .or(self.conversation.map(ErasureTarget::Conversation))
            .or(self.entity.map(ErasureTarget::Entity))
            .or(self.everything.then_some(ErasureTarget::Everything))
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::arguments::{Arguments, Command, VaultCommand};

    fn erase(words: &[&str]) -> Result<Erase, clap::Error> {
        let Command::Vault(command) = Arguments::try_parse_from([&["rosemary", "erase"], words].concat())?.command
        else {
            panic!("not a command on the vault");
        };
        let VaultCommand::Erase(erase) = *command else { panic!("not an erasure") };
        Ok(erase)
    }

    #[test]
    fn an_erasure_needs_exactly_one_target() {
        assert!(erase(&["--yes"]).is_err());
        assert!(erase(&["--everything", "--text", "Pico"]).is_err());
        let target = erase(&["--text", "-40 degrees"]).unwrap().target.chosen();
        assert!(matches!(target, Some(ErasureTarget::Text(phrase)) if phrase == "-40 degrees"));
    }

    #[test]
    fn any_scope_flag_confines_an_erasure() {
        let scope = |words: &[&str]| erase(&[&["--everything"], words].concat()).unwrap().scope.if_given();
        assert_eq!(scope(&[]), Ok(None));
        for flag in ["--user", "--agent", "--run", "--app"] {
            assert!(scope(&[flag, "work"]).unwrap().is_some(), "{flag}");
            // An unset shell variable must not widen the erasure to every scope.
            assert!(scope(&[flag, ""]).is_err(), "{flag}");
        }
    }
}
