//! Completions and manual pages, which a package makes with no vault.

use std::fs;
use std::process::Command;

use crate::harness::{Home, text};

#[test]
fn each_shell_gets_a_script_and_bash_completes_with_its_own() {
    let home = Home::new();
    let script = |shell| home.run(&["completions", shell])["script"].as_str().unwrap().to_owned();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = script(shell);
        assert!(script.contains("extract-later") && !script.contains("manual"), "{shell}");
    }
    let file = home.write("rosemary.bash", script("bash"));
    let complete = r#"source "$0"; COMP_WORDS=(rosemary erase --ev); COMP_CWORD=2
        _rosemary rosemary --ev erase; echo "${COMPREPLY[@]}""#;
    let completed = Command::new("bash").args(["-c", complete, &file]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&completed.stdout), "--everything\n");
    assert!(!home.vault().exists());
}

#[test]
fn the_manual_has_a_page_for_each_command_that_is_not_hidden() {
    let home = Home::new();
    let folder = home.path("man/man1");
    home.run(&["manual", text(&folder)]);
    for (page, words) in [("", "ROSEMARY_HOME"), ("-erase", "everything"), ("-models-pull", "Download")] {
        assert!(fs::read_to_string(folder.join(format!("rosemary{page}.1"))).unwrap().contains(words), "{page}");
    }
    assert!(!folder.join("rosemary-manual.1").exists() && !home.vault().exists());
    home.refuses(&["manual", text(&folder.join("rosemary.1"))], &["Cannot write the manual pages"]);
}
