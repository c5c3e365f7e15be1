//! `rosemary serve` on a test's own vault, and a program that calls it.

use std::process::Stdio;

use reqwest::{Client, RequestBuilder};
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use crate::harness::{Home, Process};

pub struct Served {
    pub url: String,
    _process: Process,
}

pub struct Caller {
    url: String,
    token: String,
    client: Client,
    runtime: Runtime,
}

/// Gives its token.
pub fn add_client(home: &Home, arguments: &[&str]) -> String {
    home.run(&[&["clients", "add"], arguments].concat())["token"].as_str().unwrap().to_owned()
}

impl Served {
    pub fn start(home: &Home) -> Self {
        Self::with(home, &[])
    }

    pub fn with(home: &Home, flags: &[&str]) -> Self {
        let mut process = Process::start(home.command(&["serve", "--port", "0"]).args(flags).stdout(Stdio::piped()));
        let line: Value = serde_json::from_str(&process.first_line()).unwrap();
        Self { url: line["url"].as_str().unwrap().to_owned(), _process: process }
    }
}

impl Caller {
    pub fn new(url: &str, token: &str) -> Self {
        Self {
            url: url.to_owned(),
            token: token.to_owned(),
            // The runtime sleeps between calls, so it would not notice a kept connection closing.
            client: Client::builder().no_proxy().pool_max_idle_per_host(0).build().unwrap(),
            runtime: tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap(),
        }
    }

    /// `route` is a method and a path. The request has no token yet.
    pub fn bare(&self, route: &str) -> RequestBuilder {
        let (method, path) = route.split_once(' ').unwrap();
        self.client.request(method.parse().unwrap(), format!("{}{path}", self.url))
    }

    pub fn request(&self, route: &str) -> RequestBuilder {
        self.bare(route).header("authorization", format!("Token {}", self.token))
    }

    pub fn send(&self, request: RequestBuilder) -> (u16, Value) {
        self.runtime.block_on(async {
            let response = request.send().await.unwrap();
            (response.status().as_u16(), response.json().await.unwrap())
        })
    }

    /// The call must succeed.
    #[track_caller]
    pub fn call(&self, route: &str, body: Value) -> Value {
        let (status, reply) = self.send(self.request(route).json(&body));
        assert_eq!(status, 200, "{route} gave {reply}");
        reply
    }

    /// Adds a text as written, and gives its id.
    #[track_caller]
    pub fn keep(&self, text: &str) -> String {
        let reply = self.call("POST /v3/memories/add/", json!({"messages": text, "infer": false}));
        reply["results"][0]["id"].as_str().unwrap_or_else(|| panic!("{text} gave {reply}")).to_owned()
    }

    #[track_caller]
    pub fn texts(&self) -> Vec<Value> {
        let listed = self.call("POST /v3/memories/", json!({}));
        listed["results"].as_array().unwrap().iter().map(|record| record["memory"].clone()).collect()
    }

    #[track_caller]
    pub fn is_refused(&self, request: RequestBuilder, status: u16, words: &str) {
        let (given, reply) = self.send(request);
        let says_why = reply["detail"].as_str().is_some_and(|detail| detail.contains(words));
        assert!(given == status && says_why, "expected {status} and {words:?}, but got {given}: {reply}");
    }
}
