//! Runs the scripts in `tests/clients`, which use the official clients as they come.

use std::process::Command;

use super::{Served, add_client};
use crate::harness::{Home, alone, program, repository, target};

#[test]
fn mem0s_python_client_needs_only_a_host_and_a_key() {
    against_a_server("mem0_client.py");
}

#[test]
fn mem0s_typescript_client_needs_only_a_host_and_a_key() {
    against_a_server("mem0_client.cjs");
}

#[test]
fn the_mcp_client_uses_every_tool_and_the_resource() {
    let _alone = alone();
    let home = Home::new();
    add_client(&home, &["editor"]);
    let bees = home.results(&["add", "User keeps bees.", "--verbatim"]).remove(0);
    home.run(&["pin", bees["id"].as_str().unwrap()]);
    run(&home, "mcp_client.py", &[program("rosemary").to_str().unwrap()]);

    let learned = home.results(&["list"]).remove(1);
    assert_eq!((&learned["state"], &learned["client"]), (&"unreviewed".into(), &"editor".into()));
    assert_eq!(home.results(&["history", learned["id"].as_str().unwrap()])[0]["client"], "editor");
}

/// Each script ends by deleting all that it added, which must leave it restorable.
fn against_a_server(script: &str) {
    let _alone = alone();
    let home = Home::new();
    let token = add_client(&home, &["app", "--any-user"]);
    run(&home, script, &[&Served::start(&home).url, &token]);
    let states: Vec<_> =
        home.results(&["list", "--all", "--user", "ana"]).iter().map(|it| it["state"].clone()).collect();
    assert_eq!(states, ["deleted"; 3]);
    assert_eq!(home.run(&["check"])["faults"], serde_json::json!([]));
}

fn run(home: &Home, script: &str, arguments: &[&str]) {
    let installed = target().join("tools/clients");
    let mut command =
        Command::new(if script.ends_with(".py") { installed.join("python/bin/python") } else { "node".into() });
    command.arg(repository().join("tests/clients").join(script)).args(arguments).envs(home.environment());
    command.env("NODE_PATH", installed.join("node_modules")).env("MEM0_DIR", home.path("mem0"));
    command.envs([("MEM0_TELEMETRY", "false"), ("OTEL_SDK_DISABLED", "true"), ("no_proxy", "127.0.0.1")]);
    let output = command.output().expect("The official clients are not installed. Run `make test`.");
    assert!(output.status.success(), "{script} failed: {}", String::from_utf8_lossy(&output.stderr));
}
