//! The few WebDriver calls that the tests make, sent to a `tauri-driver` of their own.

use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::time::Instant;

use reqwest::{Client, Method};
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use super::process::Process;
use super::{Home, PATIENCE, program, target, wait_for};

/// The key under which the protocol gives an element's id.
const ELEMENT: &str = "element-6066-11e4-a52e-4f735466cecf";

/// An error is the driver's own account, such as that an element has left the page.
pub type Answer<T> = Result<T, String>;

/// One run of the app. Dropping it closes the window.
pub struct Session {
    pub launched: Instant,
    url: String,
    client: Client,
    runtime: Runtime,
    _driver: Process,
}

impl Session {
    pub fn start(home: &Home, display: &str) -> Self {
        let listeners = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let [port, native_port] = listeners.map(|listener| listener.local_addr().unwrap().port());
        let driver = Process::start(
            Command::new(target().join("tools/bin/tauri-driver"))
                .args(["--port", &port.to_string(), "--native-port", &native_port.to_string()])
                .envs(home.environment())
                .env("PATH", home.path_with_fake_opener())
                .env_remove("ROSEMARY_PASSPHRASE")
                .env_remove("WAYLAND_DISPLAY")
                // Keeps the app off the desktop of whoever runs the tests.
                .envs([("DISPLAY", display), ("GDK_BACKEND", "x11")])
                .envs([("DBUS_SESSION_BUS_ADDRESS", "disabled:"), ("NO_AT_BRIDGE", "1")]),
        );
        for port in [port, native_port] {
            wait_for(|| TcpStream::connect(("127.0.0.1", port)).map_err(|error| error.to_string()))
                .expect("the driver should listen");
        }

        let mut session = Self {
            launched: Instant::now(),
            url: format!("http://127.0.0.1:{port}/session"),
            // The runtime sleeps between calls, so it would not notice a kept connection closing.
            client: Client::builder().no_proxy().pool_max_idle_per_host(0).timeout(PATIENCE).build().unwrap(),
            runtime: tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap(),
            _driver: driver,
        };
        let wanted = json!({"alwaysMatch": {"tauri:options": {"application": program("rosemary-desktop")}}});
        let started = session.post("", json!({"capabilities": wanted})).unwrap();
        // From here on `tauri-driver` would only forward, and it now and then drops a call.
        session.url = format!("http://127.0.0.1:{native_port}/session/{}", started["sessionId"].as_str().unwrap());
        session
    }

    /// The path of each element that matches a CSS selector.
    pub fn find(&self, selector: &str) -> Answer<Vec<String>> {
        let found = self.post("/elements", json!({"using": "css selector", "value": selector}))?;
        Ok(found.as_array().unwrap().iter().map(|it| format!("/element/{}", it[ELEMENT].as_str().unwrap())).collect())
    }

    pub fn get(&self, path: &str) -> Answer<String> {
        Ok(self.call(Method::GET, path, None)?.as_str().unwrap().to_owned())
    }

    pub fn post(&self, path: &str, body: Value) -> Answer<Value> {
        self.call(Method::POST, path, Some(body))
    }

    fn call(&self, method: Method, path: &str, body: Option<Value>) -> Answer<Value> {
        let mut request = self.client.request(method, format!("{}{path}", self.url));
        if let Some(body) = body {
            request = request.json(&body);
        }
        let answer = self.runtime.block_on(async { request.send().await?.json::<Value>().await });
        let value = answer.map_err(|error| format!("{error:?}"))?["value"].take();
        if value["error"].is_null() { Ok(value) } else { Err(value.to_string()) }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if let Err(error) = self.call(Method::DELETE, "", None) {
            eprintln!("The window did not close when asked: {error}");
        }
    }
}
