//! The script behind `make demo`.

use std::process::Command;

use crate::harness::{Home, alone, program, repository};

#[test]
fn the_demo_shows_quoted_memories_and_answers_from_them() {
    let _alone = alone();
    let home = Home::new();
    let mut demo = Command::new(repository().join("scripts/demo.sh"));
    let output = demo.arg(program("rosemary")).envs(home.environment()).env_remove("DISPLAY").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let printed = String::from_utf8(output.stdout).unwrap();
    let (memories, answer) = printed.split_once("Question:").unwrap();
    for quote in ["I work as a nurse", "I am allergic to walnuts", "I play the cello"] {
        assert!(memories.contains(quote), "{printed}");
    }
    assert!(!memories.contains("risotto"), "{printed}");
    assert!(answer.lines().nth(1).unwrap().contains("cello"), "{printed}");
    assert!(!home.vault().exists(), "the demo used the user's own vault");
}
