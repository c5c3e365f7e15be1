//! Chooses the model that writes replies. Facts are restated by the built-in one, whichever is chosen.

use std::fs;
use std::path::Path;

use rosemary_core::{Error, Result};
use rosemary_models::CHAT;
use rosemary_models::own::{self, Choice, OwnModel, Program};
use rosemary_reading::model_error;
use rosemary_vault::files;
use serde::Serialize;
use ts_rs::TS;

use crate::facade::{Installer, ModelSettings};

const BUILT_IN: &str = "built-in";
const UNCHANGED: &str = "The choice stays as it was.";

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct ChatModel {
    /// No other in its list has it.
    pub name: String,
    pub origin: ChatOrigin,
    #[ts(type = "number")]
    pub bytes: u64,
    pub chosen: bool,
    /// Why it cannot be used, as far as the start of its file shows.
    pub problem: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ChatOrigin {
    BuiltIn,
    Ollama,
    LmStudio,
    File,
}

impl ModelSettings {
    /// The built-in model, a chosen file even if it has gone, and what Ollama and LM Studio have installed.
    pub fn chat_models(&self) -> Result<Vec<ChatModel>> {
        let choice = self.choice().read();
        let built_in = ChatModel {
            name: BUILT_IN.into(),
            origin: ChatOrigin::BuiltIn,
            bytes: CHAT.disk_bytes,
            chosen: matches!(choice, Ok(None)),
            problem: None,
        };
        let (mut models, chosen) = match choice {
            // The list is how the user gets to choose again.
            Err(rosemary_models::Error::Unusable { model: name, cause }) => {
                let unknown =
                    ChatModel { name, origin: ChatOrigin::File, bytes: 0, chosen: true, problem: Some(cause) };
                (vec![built_in, unknown], None)
            }
            choice => (vec![built_in], choice.map_err(model_error)?),
        };
        models.extend(offered(chosen).into_iter().map(|(origin, model, chosen)| ChatModel {
            origin,
            bytes: fs::metadata(&model.file).map_or(0, |file| file.len()),
            chosen,
            problem: model.problem(),
            name: model.name,
        }));
        Ok(models)
    }

    /// `name` is that of one of the [`ModelSettings::chat_models`]. The model is tried out first, which takes seconds.
    pub fn choose_chat_model(&self, name: &str) -> Result<()> {
        if name == BUILT_IN {
            return self.choose(None);
        }
        let chosen = self.choice().read().unwrap_or_default();
        let model = offered(chosen).into_iter().map(|(_, model, _)| model).find(|model| model.name == name);
        let remedy = "Choose a chat model from the list or a GGUF file, or english or multilingual for search.";
        self.choose(Some(model.ok_or_else(|| Error::invalid(format!("No model is named {name}. {remedy}")))?))
    }

    /// The file stays where it is, and is read from there.
    pub fn choose_chat_file(&self, path: &Path) -> Result<()> {
        let file = std::path::absolute(path).map_err(Error::file(path))?;
        let installed = own::found().into_iter().map(|(_, model)| model).find(|model| model.file == file);
        let name = file.file_name().unwrap_or(file.as_os_str()).display().to_string();
        let name = if name == BUILT_IN { file.display().to_string() } else { name };
        self.choose(Some(installed.unwrap_or(OwnModel { name, file })))
    }

    fn choose(&self, model: Option<OwnModel>) -> Result<()> {
        model.iter().try_for_each(OwnModel::try_out).map_err(|error| model_error(error).and(UNCHANGED))?;
        // This also makes the folder, as private as the vault needs it.
        let _alone = files::opening(&self.home)?;
        self.choice().write(model.as_ref()).map_err(model_error)
    }
}

/// Each with whether it is the chosen one.
fn offered(chosen: Option<OwnModel>) -> Vec<(ChatOrigin, OwnModel, bool)> {
    let offer = |(program, model): (Program, OwnModel)| {
        let origin = match program {
            Program::Ollama => ChatOrigin::Ollama,
            Program::LmStudio => ChatOrigin::LmStudio,
        };
        let is_chosen = chosen.as_ref() == Some(&model);
        (origin, model, is_chosen)
    };
    let mut models: Vec<_> = own::found().into_iter().map(offer).collect();
    if let Some(mut chosen) = chosen.filter(|_| models.iter().all(|(.., is_chosen)| !is_chosen)) {
        // An update in Ollama puts another file under the name.
        if models.iter().any(|(_, model, _)| model.name == chosen.name) {
            chosen.name += " (replaced)";
        }
        models.insert(0, (ChatOrigin::File, chosen, true));
    }
    models
}

impl Installer {
    pub(super) fn choice(&self) -> Choice {
        Choice(self.home.join(files::CHAT_MODEL))
    }
}
