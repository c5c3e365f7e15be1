//! `rosemary mcp` as an assistant starts it. Every line of its output must be a message of the protocol.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use crate::harness::Home;

pub struct Assistant {
    process: Child,
    output: Lines<BufReader<ChildStdout>>,
    /// The result of `initialize`.
    pub greeting: Value,
}

impl Assistant {
    pub fn start(home: &Home, arguments: &[&str]) -> Self {
        Self::of(home.command(&[&["mcp"], arguments].concat()))
    }

    pub fn of(mut command: Command) -> Self {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(process.stdout.take().unwrap()).lines();
        let mut assistant = Self { process, output, greeting: Value::Null };
        let info = json!({"name": "test", "version": "1"});
        let hello = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": info});
        assistant.greeting = assistant.ask("initialize", hello)["result"].take();
        assistant.write(r#"{"jsonrpc": "2.0", "method": "notifications/initialized"}"#);
        assistant
    }

    pub fn write(&mut self, line: &str) {
        writeln!(self.process.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.write(&json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string());
        let reply: Value = serde_json::from_str(&self.output.next().unwrap().unwrap()).unwrap();
        assert_eq!((&reply["jsonrpc"], &reply["id"]), (&json!("2.0"), &json!(1)));
        reply
    }

    /// The tool's result, or the words of its refusal.
    pub fn call(&mut self, tool: &str, arguments: Value) -> Result<Value, String> {
        let mut result = self.ask("tools/call", json!({"name": tool, "arguments": arguments}))["result"].take();
        match result["isError"].as_bool().unwrap() {
            true => Err(result["content"][0]["text"].as_str().unwrap().to_owned()),
            false => Ok(result["structuredContent"].take()),
        }
    }

    /// Ends its input. It must then end well, having written nothing more.
    pub fn leave(mut self) {
        assert!(self.process.wait().unwrap().success());
        assert!(self.output.next().is_none());
    }
}
