//! A throwaway vault, and the `rosemary` command pointed at it.

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use rosemary_models::{CATALOG, Entry};
use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::{Namespace, installed_models, path_with, program, repository, target, text, wait_until};

const OPENED_LINKS: &str = "opened-links";

pub struct Home {
    pub models: PathBuf,
    /// Where the command runs, if not beside the test.
    pub namespace: Option<Namespace>,
    pub passphrase: Option<&'static str>,
    folder: TempDir,
}

impl Home {
    pub fn new() -> Self {
        Self { models: installed_models(), namespace: None, passphrase: None, folder: TempDir::new().unwrap() }
    }

    /// With the vault of `samples/diary.txt`, which is embedded once for all tests.
    pub fn with_diary() -> Self {
        static BACKUP: LazyLock<Vec<u8>> = LazyLock::new(|| {
            let home = Home::new();
            let backup = home.path("diary.backup");
            assert_eq!(home.run(&["import", text(&described_diary())])["skipped"], Value::Array(Vec::new()));
            home.run(&["extract"]);
            home.run(&["backup", text(&backup)]);
            fs::read(backup).unwrap()
        });
        let home = Self::new();
        let backup = home.write("diary.backup", &*BACKUP);
        home.run(&["backup", "--restore", &backup, "--yes"]);
        // It would count among `files_holding`.
        fs::remove_file(backup).unwrap();
        home
    }

    /// With what the real reader made of `samples/journal.md`.
    pub fn with_journal() -> Self {
        let home = Self::new();
        let report = home.run(&["import", text(&repository().join("samples/journal.json"))]);
        assert_eq!(report["skipped"], Value::Array(Vec::new()));
        home
    }

    pub fn vault(&self) -> PathBuf {
        self.path("vault")
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Puts a file beside the vault, and gives its path as a command's argument.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        fs::write(self.path(name), content).unwrap();
        text(&self.path(name)).to_owned()
    }

    /// Changes a vault that is not encrypted, behind Rosemary's back.
    pub fn tamper(&self, sql: &str) {
        rusqlite::Connection::open(self.vault().join("vault.db")).unwrap().execute_batch(sql).unwrap();
    }

    /// Changes to a models' folder of its own, with links to the installed files.
    pub fn link_models(&mut self) {
        self.models = self.path("models");
        for entry in CATALOG {
            let folder = self.models.join(entry.name);
            fs::create_dir_all(&folder).unwrap();
            for file in fs::read_dir(installed_models().join(entry.name)).unwrap().map(Result::unwrap) {
                symlink(file.path(), folder.join(file.file_name())).unwrap();
            }
        }
    }

    /// Changes to linked models, and spoils one converted model's weights.
    pub fn damage_model(&mut self, damaged: &Entry) {
        self.link_models();
        let weights = self.models.join(damaged.name).join("model.gguf");
        // Removed first, so that the write cannot follow the link.
        fs::remove_file(&weights).unwrap();
        fs::write(weights, "GGUF, cut short").unwrap();
    }

    pub fn environment(&self) -> [(&str, OsString); 7] {
        [
            ("ROSEMARY_HOME", self.vault().into()),
            ("ROSEMARY_MODELS", self.models.clone().into()),
            ("ROSEMARY_PASSPHRASE", self.passphrase.unwrap_or_default().into()),
            // The web view keeps its own files in these, which puts them within reach of `files_holding`.
            ("XDG_DATA_HOME", self.path("data").into()),
            ("XDG_CACHE_HOME", self.path("cache").into()),
            ("XDG_CONFIG_HOME", self.path("config").into()),
            // Nothing can listen on port 0, so no test can start a real download.
            ("HF_ENDPOINT", "http://127.0.0.1:0".into()),
        ]
    }

    /// A `PATH` on which the desktop's opener only notes each link, so that no test reaches a browser.
    pub(super) fn path_with_fake_opener(&self) -> OsString {
        let opener = self.path("bin/xdg-open");
        fs::create_dir_all(self.path("bin")).unwrap();
        fs::write(&opener, format!("#!/bin/sh\necho \"$1\" >> '{}'\n", self.path(OPENED_LINKS).display())).unwrap();
        fs::set_permissions(opener, fs::Permissions::from_mode(0o700)).unwrap();
        fs::write(self.path(OPENED_LINKS), "").unwrap();
        path_with(&self.path("bin"))
    }

    /// Waits until the window has opened a link, and gives all that it has opened.
    pub fn opened_links(&self) -> Vec<String> {
        let noted = || fs::read_to_string(self.path(OPENED_LINKS)).unwrap();
        wait_until(|| noted().ends_with('\n'));
        noted().lines().map(str::to_owned).collect()
    }

    /// What a command that must succeed prints with `--json`.
    #[track_caller]
    pub fn run(&self, arguments: &[&str]) -> Value {
        let output = self.command(arguments).output().unwrap();
        assert!(output.status.success(), "{arguments:?} failed: {}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    #[track_caller]
    pub fn results(&self, arguments: &[&str]) -> Vec<Value> {
        self.run(arguments)["results"].as_array().unwrap().clone()
    }

    /// The command must fail without a crash, and its message must hold each of `phrases`.
    #[track_caller]
    pub fn refuses(&self, arguments: &[&str], phrases: &[&str]) {
        let output = self.command(arguments).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{arguments:?} said: {message}");
        assert_eq!(String::from_utf8_lossy(&output.stdout), "");
        for phrase in phrases {
            assert!(message.contains(phrase), "{arguments:?} did not say {phrase:?}, but: {message}");
        }
    }

    /// Runs the command on a terminal, types `answer`, and gives all that the terminal showed.
    pub fn on_terminal(&self, [verb, argument]: [&str; 2], answer: &str) -> String {
        let mut script = Command::new("script");
        script.args(["--quiet", "--command", r#""$PROGRAM" "$VERB" "$ARGUMENT""#, "/dev/null"]);
        script.envs(self.environment()).envs([("SHELL", "/bin/sh"), ("VERB", verb), ("ARGUMENT", argument)]);
        script.env("PROGRAM", program("rosemary"));
        script.stdin(fs::File::open(self.write("typed", format!("{answer}\n"))).unwrap());
        String::from_utf8(script.output().unwrap().stdout).unwrap()
    }

    /// The files, in the vault's folder or beside it, that hold a word in any letter case.
    pub fn files_holding(&self, word: &str) -> Vec<PathBuf> {
        let holds = |path: &Path| {
            fs::read(path).unwrap().windows(word.len()).any(|bytes| bytes.eq_ignore_ascii_case(word.as_bytes()))
        };
        let paths = WalkDir::new(self.folder.path()).into_iter().map(|entry| entry.unwrap().into_path());
        paths.filter(|path| path.is_file() && holds(path)).collect()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let rosemary = program("rosemary");
        let mut command = self.namespace.as_ref().map_or_else(|| Command::new(&rosemary), |it| it.command(&rosemary));
        command.envs(self.environment()).arg("--json").args(arguments);
        command
    }
}

/// An export of the sample vault with its claims, which take the large model a minute. It is kept until the diary changes.
fn described_diary() -> PathBuf {
    let (kept, samples) = (target().join("diary.json"), repository().join("samples"));
    let changed = |path: &Path| fs::metadata(path).and_then(|it| it.modified()).ok();
    if changed(&kept) < changed(&samples.join("diary.txt")).max(changed(&samples.join("diary.mjs"))) {
        let home = Home::new();
        let made = Command::new("node").arg(samples.join("diary.mjs")).output().unwrap();
        assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
        home.run(&["import", &home.write("diary.json", made.stdout)]);
        home.run(&["extract"]);
        home.run(&["export", text(&home.path("described.json"))]);
        fs::copy(home.path("described.json"), &kept).unwrap();
    }
    kept
}
