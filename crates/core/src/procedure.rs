//! Turns the record of an agent's run into one text: its goal, and its steps in order with their exact outputs.
//!
//! No model takes part, so nothing is reworded or left out.

use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;
use serde_json::Value;

use crate::error::{Error, Result};
use crate::text;

/// Mem0 marks such a memory with the same key and value in its metadata.
pub const MARK: (&str, &str) = ("memory_type", "procedural_memory");

#[derive(Deserialize)]
#[serde(untagged)]
enum Run {
    Bare(Vec<Said>),
    Wrapped { messages: Vec<Said> },
}

/// A message as OpenAI's or Anthropic's API has it.
#[derive(Deserialize)]
struct Said {
    role: String,
    #[serde(default)]
    content: Value,
    tool_call_id: Option<String>,
    tool_calls: Option<Vec<Value>>,
}

#[derive(Default)]
struct Procedure {
    goal: Option<String>,
    steps: Vec<Step>,
}

struct Step {
    action: String,
    call_id: Option<String>,
    outputs: Vec<String>,
}

/// `run` is a JSON list of messages, or a transcript with a step on each line.
pub fn write(run: &str) -> Result<String> {
    static JSON: LazyLock<Regex> = LazyLock::new(|| text::pattern(r#"\A(?:\[\s*)?\{\s*""#));
    let (run, mut procedure) = (run.trim_start_matches('\u{feff}').trim(), Procedure::default());
    if JSON.is_match(run) {
        let refusal = |error| {
            Error::invalid(format!("The run is not a JSON list of messages, each with a role and content: {error}."))
        };
        let (Run::Bare(messages) | Run::Wrapped { messages }) = serde_json::from_str(run).map_err(refusal)?;
        messages.into_iter().for_each(|said| procedure.read_message(said));
    } else {
        procedure.read_transcript(run);
    }
    let (Some(goal), false) = (procedure.goal, procedure.steps.is_empty()) else {
        return Err(Error::invalid(
            "A procedure needs a goal and at least one step. Put the goal first, then each step.",
        ));
    };
    let step = |(number, step): (usize, &Step)| {
        let outputs: String = step.outputs.iter().map(|output| format!("\nOutput: {output}")).collect();
        format!("\n{number}. {}{outputs}", step.action)
    };
    Ok(format!("Goal: {goal}{}", (1..).zip(&procedure.steps).map(step).collect::<String>()))
}

impl Procedure {
    fn read_message(&mut self, Said { role, content, tool_call_id, tool_calls }: Said) {
        let parts = match content {
            Value::Array(parts) => parts,
            whole => vec![whole],
        };
        let id = |id: &Value| id.as_str().map(str::to_owned);
        for part in parts.iter().chain(tool_calls.iter().flatten()).filter(|part| !part.is_null()) {
            let function = &part["function"];
            match part["type"].as_str() {
                _ if function.is_object() => self.call(&function["name"], &function["arguments"], id(&part["id"])),
                Some("tool_use") => self.call(&part["name"], &part["input"], id(&part["id"])),
                Some("tool_result") => self.add("tool", written(&part["content"]), id(&part["tool_use_id"])),
                _ => self.add(&role.to_lowercase(), written(part), tool_call_id.clone()),
            }
        }
    }

    /// A line that opens with a role runs on to the next that does, so that an output may have many lines.
    fn read_transcript(&mut self, run: &str) {
        static ROLE: LazyLock<Regex> = LazyLock::new(|| {
            text::pattern(
                r"(?im)^[ \t]*(?:(user|human|goal|task|assistant|agent|action|tool|output|result|observation|system):|step \d+[:.]|\d+[.)] )[ \t]*",
            )
        });
        let marks: Vec<_> = ROLE.captures_iter(run).filter_map(|found| Some((found.get(0)?, found.get(1)))).collect();
        let opening = &run[..marks.first().map_or(run.len(), |(mark, _)| mark.start())];
        for line in opening.lines() {
            self.add(if self.goal.is_none() { "user" } else { "assistant" }, line.trim().to_owned(), None);
        }
        let ends = marks.iter().skip(1).map(|(mark, _)| mark.start()).chain([run.len()]);
        for ((mark, role), end) in marks.iter().zip(ends) {
            let role = role.map_or("assistant".into(), |role| role.as_str().to_lowercase());
            self.add(&role, run[mark.end()..end].trim_end().to_owned(), None);
        }
    }

    fn call(&mut self, name: &Value, arguments: &Value, id: Option<String>) {
        self.add("assistant", format!("Called {} with {}", written(name), written(arguments)), id);
    }

    fn add(&mut self, role: &str, words: String, call_id: Option<String>) {
        let action = match role {
            "tool" | "function" | "output" | "result" | "observation" => {
                let caller = self.steps.iter().rposition(|step| call_id.is_some() && step.call_id == call_id);
                match caller.or(self.steps.len().checked_sub(1)) {
                    Some(at) => return self.steps[at].outputs.push(words),
                    None => format!("Was given: {words}"),
                }
            }
            "system" | "developer" => return,
            _ if words.trim().is_empty() => return,
            "user" | "human" | "goal" | "task" if self.goal.is_none() => return self.goal = Some(words),
            "user" | "human" => format!("The user said: {words}"),
            _ => words,
        };
        self.steps.push(Step { action, call_id, outputs: Vec::new() });
    }
}

fn written(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(parts) if parts.iter().all(|part| part["type"] == "text") => parts.iter().map(written).collect(),
        Value::Object(part) if value["type"] == "text" && part.contains_key("text") => written(&part["text"]),
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WRITTEN: &str =
        "Goal: Count the logs\n1. Called ls with {\"dir\":\"/var\"}\nOutput: a.log\n  b.log\n2. There are 2.";

    #[test]
    fn each_spelling_of_a_run_gives_the_same_text() {
        for run in [
            r#"[{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Count the logs"},
                {"role": "assistant", "content": null,
                 "tool_calls": [{"id": "c1", "type": "function", "function": {"name": "ls", "arguments": "{\"dir\":\"/var\"}"}}]},
                {"role": "tool", "tool_call_id": "c1", "content": "a.log\n  b.log"},
                {"role": "assistant", "content": "There are 2."}]"#,
            r#"{"messages": [{"role": "user", "content": [{"type": "text", "text": "Count the logs"}]},
                {"role": "assistant", "content": [{"type": "tool_use", "id": "c1", "name": "ls", "input": {"dir": "/var"}}]},
                {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "c1", "content": "a.log\n  b.log"}]},
                {"role": "assistant", "content": "There are 2."}]}"#,
            "\u{feff}User: Count the logs\r\nAGENT: Called ls with {\"dir\":\"/var\"}\r\ntool: a.log\n  b.log\n\nagent: There are 2.",
            WRITTEN,
        ] {
            assert_eq!(write(run).unwrap(), WRITTEN);
        }
        assert_eq!(write("Ship it\n\nbuild\ntag").unwrap(), "Goal: Ship it\n1. build\n2. tag");
    }

    #[test]
    fn a_run_without_steps_or_with_broken_json_is_refused() {
        assert!(write("Count the logs").unwrap_err().message.contains("at least one step"));
        assert!(write(r#"[{"role": "user", "content": "#).unwrap_err().message.contains("not a JSON list"));
    }
}
