//! The two large models, the built-in one and the user's own, of which only one is in memory at a time.

use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use crate::chat_model::{ChatModel, Conversation, Replying};
use crate::llama::Llama;
use crate::lock::lock;
use crate::own::{Choice, OwnFormat, OwnModel, Version};
use crate::resident::{InUse, Resident};
use crate::{Cancel, Result};

#[derive(Default)]
pub struct Chatting {
    pub choice: Option<Choice>,
    built_in: Resident<ChatModel>,
    /// Apart from its weights, which go whenever the built-in model has something to read.
    own: Resident<Own>,
    own_weights: Resident<Llama>,
    /// Held from the unloading of one model to the loading of the other.
    swapping: Mutex<()>,
}

struct Own {
    version: Version,
    format: OwnFormat,
    conversation: Conversation,
}

/// How the built-in model is loaded, and how long a model that nobody uses stays.
pub struct Loading<'a> {
    pub built_in: &'a dyn Fn() -> Result<ChatModel>,
    pub patience: Duration,
}

impl Chatting {
    pub fn built_in(&self, loading: &Loading, cancel: &Cancel) -> Result<InUse<ChatModel>> {
        let _swapping = lock(&self.swapping);
        cancel.check()?;
        self.own_weights.unload(cancel)?;
        self.built_in.get(loading.patience, loading.built_in)
    }

    /// Lends `work` the model that the user has chosen, and the path of its file.
    pub fn with_chosen<T>(
        &self,
        loading: &Loading,
        cancel: &Cancel,
        work: impl FnOnce(Replying, &Path) -> Result<T>,
    ) -> Result<T> {
        let Some(chosen) = self.choice.as_ref().map(Choice::read).transpose()?.flatten() else {
            let model = self.built_in(loading, cancel)?;
            return work(model.replying(), &model.file);
        };
        let (own, model) = self.own(&chosen, loading.patience, cancel)?;
        let replying = Replying { model: &model, format: &own.format, conversation: &own.conversation };
        work(replying, &chosen.file).map_err(|error| chosen.blame(error))
    }

    pub fn has_conversation(&self) -> bool {
        self.built_in.if_loaded().is_some_and(|model| model.conversation.is_begun())
            || self.own.if_loaded().is_some_and(|own| own.conversation.is_begun())
    }

    pub fn forget(&self) {
        self.built_in.if_loaded().inspect(|model| model.conversation.forget());
        self.own.if_loaded().inspect(|own| own.conversation.forget());
    }

    fn own(&self, chosen: &OwnModel, patience: Duration, cancel: &Cancel) -> Result<(InUse<Own>, InUse<Llama>)> {
        let (version, _swapping) = (chosen.version()?, lock(&self.swapping));
        cancel.check()?;
        if self.own.if_loaded().is_none_or(|own| own.version != version) {
            self.own_weights.unload(cancel)?;
            self.own.unload(cancel)?;
        }
        let load = || Ok(Own { version, format: chosen.format()?, conversation: Conversation::default() });
        let own = self.own.get(patience, load)?;
        self.built_in.unload(cancel)?;
        Ok((own, self.own_weights.get(patience, || chosen.weights())?))
    }
}
