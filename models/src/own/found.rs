//! Finds the models that Ollama and LM Studio have installed. It reads their folders, and never asks the programs.

use std::path::{Path, PathBuf};
use std::{env, fs};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use walkdir::WalkDir;

use super::OwnModel;

/// Where Ollama's Linux service keeps its models, as its own installer and the distributions' packages set it up.
const OLLAMA_SERVICE: [&str; 3] =
    ["/usr/share/ollama/.ollama/models", "/var/lib/ollama/.ollama/models", "/var/lib/ollama"];
const OLLAMA_WEIGHTS: &str = "application/vnd.ollama.image.model";
/// A manifest or a file of settings is far smaller.
const JSON_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Program {
    Ollama,
    LmStudio,
}

/// In the order of their names, which differ. What cannot be read is another program's affair, and is left out.
pub fn found() -> Vec<(Program, OwnModel)> {
    let in_home = |path: &str| env::home_dir().map(|home| home.join(path));
    let set = env::var_os("OLLAMA_MODELS").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let ollama = set.into_iter().chain(in_home(".ollama/models")).chain(OLLAMA_SERVICE.map(PathBuf::from));
    let lm_studio = [".lmstudio", ".cache/lm-studio"].into_iter().filter_map(in_home).flat_map(lm_studio_folders);

    let mut models: Vec<_> = ollama.flat_map(|folder| of_ollama(&folder)).map(|it| (Program::Ollama, it)).collect();
    models.extend(lm_studio.flat_map(|folder| of_lm_studio(&folder)).map(|it| (Program::LmStudio, it)));
    models.sort_by(|a, b| a.1.name.cmp(&b.1.name));
    models.dedup_by(|a, b| a.1.name == b.1.name);
    models
}

/// `manifests/REGISTRY/OWNER/MODEL/TAG` names the blob that is the GGUF file.
fn of_ollama(folder: &Path) -> Vec<OwnModel> {
    #[derive(Deserialize)]
    struct Manifest {
        layers: Vec<Layer>,
    }
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Layer {
        media_type: String,
        digest: String,
    }

    let model = |(manifest, name): (PathBuf, String)| {
        let weights = json::<Manifest>(&manifest)?.layers.into_iter().find(|it| it.media_type == OLLAMA_WEIGHTS)?;
        let hash = weights.digest.strip_prefix("sha256:").filter(|hash| hex::decode(hash).is_ok())?;
        let name = name.strip_prefix("registry.ollama.ai/").unwrap_or(&name);
        let (model, tag) = name.strip_prefix("library/").unwrap_or(name).rsplit_once('/')?;
        Some(OwnModel {
            name: format!("ollama/{model}:{tag}"),
            file: folder.join("blobs").join(format!("sha256-{hash}")),
        })
    };
    files(&folder.join("manifests")).into_iter().filter_map(model).collect()
}

fn lm_studio_folders(home: PathBuf) -> impl Iterator<Item = PathBuf> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Settings {
        downloads_folder: PathBuf,
    }

    let set = json::<Settings>(&home.join("settings.json")).map(|settings| settings.downloads_folder);
    set.into_iter().chain([home.join("models")])
}

/// `PUBLISHER/MODEL/FILE.gguf`, where a file named for `mmproj` is the part of a model that reads images.
fn of_lm_studio(folder: &Path) -> Vec<OwnModel> {
    let model = |(file, name): (PathBuf, String)| {
        let name = name.strip_suffix(".gguf").filter(|name| !name.contains("mmproj"))?;
        Some(OwnModel { name: format!("lm-studio/{name}"), file })
    };
    files(folder).into_iter().filter_map(model).collect()
}

/// Each with its path below the folder.
fn files(folder: &Path) -> Vec<(PathBuf, String)> {
    let named = |entry: walkdir::DirEntry| {
        let steps: Option<Vec<&str>> = entry.path().strip_prefix(folder).ok()?.iter().map(|it| it.to_str()).collect();
        Some((entry.path().to_owned(), steps?.join("/")))
    };
    let entries = WalkDir::new(folder).follow_links(true).max_depth(4).into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).filter_map(named).collect()
}

fn json<T: DeserializeOwned>(path: &Path) -> Option<T> {
    fs::metadata(path).ok().filter(|it| it.is_file() && it.len() <= JSON_BYTES)?;
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}
