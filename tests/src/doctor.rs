//! `doctor` names each fault with a remedy that works, changes nothing, and repeats no word of the user's.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use rosemary_models::{CATALOG, CHAT};
use serde_json::{Value, json};

use crate::harness::{Home, Namespace, fill, text};
use crate::own_model::Tiny;

/// It is in a message, a profile, a client's name, a passphrase, an error and a path.
const PRIVATE: &str = "axolotl";

#[test]
fn a_sound_installation_has_no_fault_and_gets_no_vault_by_being_examined() {
    let home = Home::new();
    assert_eq!(troubles(&home), ["vault note"]);
    assert!(!home.vault().exists());
    assert!(detail(&home, "processor").contains("Kernels: "));

    inhabit(&home);
    assert_eq!(troubles(&home), [""; 0]);
    assert_eq!(detail(&home, "jobs"), "None has failed. Waiting: 1.");
    home.run(&["lock"]);
    assert_eq!(troubles(&home), ["clients note"]);
}

#[test]
fn missing_and_damaged_models_are_named_with_the_room_that_they_need() {
    let mut home = Home::new();
    inhabit(&home);
    home.damage_model(&CHAT);
    assert_eq!(detail(&home, "models"), format!("Damaged: {}.", CHAT.name));

    home.models = home.path("disk").join(PRIVATE);
    let disk = home.path("disk");
    home.namespace.insert(Namespace::new()).mount_disk(&disk, 8);
    assert_eq!(troubles(&home), ["models fault", "models_disk fault"]);
    let missing = detail(&home, "models");
    assert!(missing.starts_with("Not installed") && CATALOG.iter().all(|entry| missing.contains(entry.name)));
    assert_eq!(detail(&home, "models_disk"), "8 MB is free, and installing the models needs 9.3 GB.");
}

#[test]
fn a_chosen_chat_model_that_is_gone_or_spoilt_is_a_fault_until_another_is_chosen() {
    let home = Home::new();
    inhabit(&home);
    let file = home.path(&format!("{PRIVATE}.gguf"));
    Tiny::greeter("llama").write(&file);
    home.run(&["models", "use", text(&file)]);
    assert_eq!(troubles(&home), [""; 0]);

    fs::write(&file, PRIVATE).unwrap();
    assert!(detail(&home, "chat_model").contains("cannot be used"));
    fs::remove_file(&file).unwrap();
    assert!(detail(&home, "chat_model").contains("is gone"));
    assert_eq!(troubles(&home), ["chat_model fault"]);
    home.run(&["models", "use", "built-in"]);
    assert_eq!(troubles(&home), [""; 0]);
}

#[test]
fn an_encrypted_vault_is_examined_only_with_its_passphrase() {
    let mut home = Home::new();
    home.passphrase = Some(PRIVATE);
    inhabit(&home);
    assert_eq!((troubles(&home).len(), detail(&home, "integrity")), (0, "No damage was found.".into()));
    home.passphrase = None;
    assert_eq!(troubles(&home), ["vault note"]);
    home.passphrase = Some("an axolotl's guess");
    assert_eq!(troubles(&home), ["vault fault"]);
}

#[test]
fn a_newer_older_or_damaged_vault_is_reported_and_left_as_it_is() {
    let home = Home::new();
    inhabit(&home);
    let file = home.vault().join("vault.db");
    let assert_found = |trouble: &str, words: &str| {
        let before = fs::read(&file).unwrap();
        assert_eq!(troubles(&home), [trouble]);
        assert!(detail(&home, "vault").contains(words), "{words}");
        assert!(fs::read(&file).unwrap() == before, "the vault was changed");
    };
    home.tamper("PRAGMA user_version = 9999");
    assert_found("vault fault", "newer Rosemary");
    home.tamper("PRAGMA user_version = 1");
    assert_found("vault note", "older format");
    fs::write(&file, PRIVATE.repeat(100)).unwrap();
    assert_found("vault fault", "damaged");
}

#[test]
fn faults_inside_the_vault_are_reported_apart_and_none_is_mended_unasked() {
    let home = Home::new();
    inhabit(&home);
    let permit = |mode| fs::set_permissions(home.vault().join("vault.db"), Permissions::from_mode(mode)).unwrap();
    home.tamper(&format!("UPDATE jobs SET attempts = 9, error = '{PRIVATE}'; UPDATE vault SET scrub_pending = 1"));
    permit(0o644);
    for _ in 0..2 {
        assert_eq!(troubles(&home), ["jobs fault", "scrub fault", "permissions fault"]);
    }
    permit(0o600);
    home.run(&["check"]);
    assert_eq!(troubles(&home), ["jobs fault"]);
    home.tamper("DELETE FROM jobs; UPDATE clients SET revoked_at = created_at");
    assert_eq!(troubles(&home), ["integrity fault"]);
}

#[test]
fn a_disk_with_no_room_for_a_scrub_is_a_fault() {
    let mut home = Home::new();
    let vault = home.vault();
    let disk = home.namespace.insert(Namespace::new()).mount_disk(&vault, 8);
    inhabit(&home);
    let ballast = fill(&disk, 64_000);
    assert_eq!(troubles(&home), ["vault_disk fault"]);
    ballast.set_len(0).unwrap();
    assert_eq!(troubles(&home), [""; 0]);
}

fn inhabit(home: &Home) {
    let chat = json!({"messages": [{"role": "user", "content": format!("I keep an {PRIVATE}.")}]});
    home.run(&["import", "--embed-later", "--user", PRIVATE, &home.write("chat.jsonl", chat.to_string())]);
    home.run(&["clients", "add", PRIVATE, "--user", PRIVATE]);
}

/// Also asserts what holds for every report: its status, its remedies and its silence about the user.
#[track_caller]
fn findings(home: &Home) -> Vec<Value> {
    let output = home.command(&["doctor"]).output().unwrap();
    let said = String::from_utf8([output.stdout.as_slice(), &output.stderr].concat()).unwrap();
    assert!(!said.contains(PRIVATE) && !said.contains('/'), "{said}");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let findings = report["results"].as_array().unwrap().clone();
    assert!(findings.iter().all(|it| it["health"] == "ok" || it["remedy"].is_string()), "{said}");
    assert_eq!(output.status.code(), Some(findings.iter().any(|it| it["health"] == "fault").into()), "{said}");
    findings
}

/// All that is not in order, but for the processor, which is the machine's own.
#[track_caller]
fn troubles(home: &Home) -> Vec<String> {
    let amiss = findings(home).into_iter().filter(|it| it["health"] != "ok" && it["aspect"] != "processor");
    amiss.map(|it| format!("{} {}", it["aspect"].as_str().unwrap(), it["health"].as_str().unwrap())).collect()
}

#[track_caller]
fn detail(home: &Home, aspect: &str) -> String {
    findings(home).iter().find(|it| it["aspect"] == aspect).unwrap()["detail"].as_str().unwrap().to_owned()
}
