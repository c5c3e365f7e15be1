//! The settings that make an assistant start `rosemary mcp`, ready to paste.

use std::env;
use std::path::{self, Path};

use rosemary_memory::{Error, ErrorCode, Folders, Result};
use serde::Serialize;
use serde_json::{Map, Value, json};
use ts_rs::TS;

use crate::work::internal;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Setup {
    pub assistant: &'static str,
    /// What to do with the text.
    pub steps: &'static str,
    pub text: String,
}

/// They name the `rosemary` command that lies beside this program, and the folders that this program uses. An assistant
/// passes on few variables, so its `rosemary` might otherwise look elsewhere.
pub fn setups(client: &str) -> Result<Vec<Setup>> {
    let command = env::current_exe().map_err(internal)?.with_file_name(format!("rosemary{}", env::consts::EXE_SUFFIX));
    if !command.is_file() {
        let message =
            format!("Assistants need the `rosemary` command, and it is not at {}. Put it there.", command.display());
        return Err(Error::new(ErrorCode::FileFailed, message));
    }
    let Folders { home, models } = Folders::from_environment()?;
    let absolute = |folder: &Path| path::absolute(folder).map(|it| it.to_string_lossy().into_owned()).map_err(internal);
    Ok(write(&command, client, &[("ROSEMARY_HOME", absolute(&home)?), ("ROSEMARY_MODELS", absolute(&models)?)]))
}

fn write(command: &Path, client: &str, folders: &[(&str, String)]) -> Vec<Setup> {
    let (command, arguments) = (command.to_string_lossy(), ["mcp", "--client", client]);
    let variables: Map<_, _> = folders.iter().map(|(name, folder)| (name.to_string(), json!(folder))).collect();
    let server = json!({"command": command, "args": arguments, "env": variables});
    let under = |key: &str, server: &Value| format!("{:#}", json!({key: {"rosemary": server}}));
    let mut typed = server.clone();
    typed["type"] = "stdio".into();

    let variables = folders.iter().map(|(name, folder)| format!(" --env {}", quoted(&format!("{name}={folder}"))));
    let words = [&*command].into_iter().chain(arguments).map(quoted).collect::<Vec<_>>().join(" ");
    vec![
        Setup {
            assistant: "Claude Desktop",
            steps: "Open Settings → Developer → Edit Config, add this to claude_desktop_config.json, and restart Claude.",
            text: under("mcpServers", &server),
        },
        Setup {
            assistant: "Claude Code",
            steps: "Run this in a terminal.",
            text: format!("claude mcp add rosemary --scope user{} -- {words}", variables.collect::<String>()),
        },
        Setup {
            assistant: "Cursor",
            steps: "Add this to .cursor/mcp.json in your home folder.",
            text: under("mcpServers", &typed),
        },
        Setup {
            assistant: "VS Code",
            steps: "Run “MCP: Open User Configuration” from the command palette, and add this.",
            text: under("servers", &typed),
        },
    ]
}

fn quoted(word: &str) -> String {
    match () {
        () if word.chars().all(|c| c.is_alphanumeric() || "-_./=".contains(c)) => word.into(),
        () if cfg!(windows) => quoted_for_windows(word),
        () => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

/// No path holds a quotation mark there, but the backslash that ends a folder would escape the closing one.
fn quoted_for_windows(word: &str) -> String {
    format!("\"{word}{}\"", &word[word.trim_end_matches('\\').len()..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_folder_may_end_in_a_backslash() {
        assert_eq!(quoted_for_windows(r"C:\My apps\rosemary.exe"), r#""C:\My apps\rosemary.exe""#);
        assert_eq!(quoted_for_windows(r"ROSEMARY_HOME=D:\"), r#""ROSEMARY_HOME=D:\\""#);
    }

    #[test]
    #[cfg(unix)]
    fn a_path_or_a_name_with_spaces_stays_one_argument() {
        let setups = write(Path::new("/Ana's apps/rosemary"), "My editor", &[("ROSEMARY_HOME", "/a vault".into())]);
        assert_eq!(
            setups[1].text,
            r"claude mcp add rosemary --scope user --env 'ROSEMARY_HOME=/a vault' -- '/Ana'\''s apps/rosemary' mcp --client 'My editor'"
        );
        let code: Value = serde_json::from_str(&setups[3].text).unwrap();
        assert_eq!(code["servers"]["rosemary"]["args"], json!(["mcp", "--client", "My editor"]));
    }
}
