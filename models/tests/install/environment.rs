//! Proxies and tokens, which the environment names. Each test runs again in a process of its own, to set them.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::{env, fs, thread};

use rosemary_models::Origin;

use crate::hub::Answer::*;
use crate::hub::Hub;
use crate::{WEIGHTS, installed, pull, store};

const IS_CHILD: &str = "ROSEMARY_TEST_CHILD";
/// Nothing can listen on port 0, so only a proxy can answer for it.
const NOWHERE: &str = "127.0.0.1:0";

/// In the child, it downloads the model and is true.
fn is_child() -> bool {
    if env::var_os(IS_CHILD).is_none() {
        return false;
    }
    let (_folder, store) = store();
    pull(&store, &Origin::Hub).unwrap();
    assert_eq!(installed(&store), WEIGHTS);
    true
}

/// Whether the child installed the model.
fn installs(endpoint: &str, variables: &[(&str, &str)]) -> bool {
    let mut child = Command::new(env::current_exe().unwrap());
    child.args(["--exact", thread::current().name().unwrap()]);
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_string_lossy().to_lowercase().ends_with("_proxy")) {
        child.env_remove(name);
    }
    child.env(IS_CHILD, "1").env("HF_ENDPOINT", endpoint).envs(variables.iter().copied());
    child.output().unwrap().status.success()
}

#[test]
fn a_request_holds_no_token_and_nothing_else_of_its_user() {
    if is_child() {
        return;
    }
    let (hub, home) = (Hub::new(&[Whole]), tempfile::tempdir().unwrap());
    fs::write(home.path().join("token"), "hf_stored").unwrap();
    let tokens = [("HF_TOKEN", "hf_set"), ("HF_HOME", home.path().to_str().unwrap())];
    assert!(installs(&format!("http://{}/", hub.address), &tokens));
    let mut head = hub.requests().remove(0).head;
    head.sort();
    let line = "get /garden/tiny/resolve/0a1b2c/weights.bin http/1.1";
    assert_eq!(head, ["accept: */*", line, &format!("host: {}", hub.address), "user-agent: rosemary"]);
}

#[test]
fn an_http_proxy_carries_the_download_unless_the_host_is_exempt() {
    if is_child() {
        return;
    }
    let proxy = Hub::new(&[HangsUp(10), Whole, Says("407 Log in")]);
    let address = &format!("http://me:secret@{}", proxy.address);
    assert!(installs(&format!("http://{NOWHERE}"), &[("HTTP_PROXY", address)]));
    assert_eq!(proxy.offsets(), [0, 10]);
    let head = &proxy.requests()[1].head;
    assert!(head[0].starts_with(&format!("get http://{NOWHERE}/garden/")), "{head:?}");
    assert!(head.iter().any(|line| line.starts_with("proxy-authorization: basic ")), "{head:?}");

    let hub = Hub::new(&[Whole]);
    assert!(installs(&format!("http://{}", hub.address), &[("HTTP_PROXY", address), ("NO_PROXY", "127.0.0.1")]));
    assert_eq!((proxy.requests().len(), hub.requests().len()), (2, 1));

    assert!(!installs(&format!("https://{NOWHERE}"), &[("HTTPS_PROXY", address)]));
    assert_eq!(proxy.requests()[2].head[0], format!("connect {NOWHERE} http/1.1"));
}

#[test]
fn a_socks_proxy_carries_the_download() {
    if is_child() {
        return;
    }
    let proxy = Hub::behind(socks_greeting, &[HangsUp(10), Whole]);
    assert!(installs(&format!("http://{NOWHERE}"), &[("ALL_PROXY", &format!("socks5h://{}", proxy.address))]));
    assert_eq!(proxy.offsets(), [0, 10]);
}

/// SOCKS 5 with no login, and a request to connect to `NOWHERE`.
fn socks_greeting(stream: &mut TcpStream) {
    let exchanges: [(&[u8], &[u8]); 2] =
        [(&[5, 1, 0], &[5, 0]), (&[5, 1, 0, 1, 127, 0, 0, 1, 0, 0], &[5, 0, 0, 1, 127, 0, 0, 1, 0, 0])];
    for (expected, answer) in exchanges {
        let mut asked = vec![0; expected.len()];
        stream.read_exact(&mut asked).unwrap();
        assert_eq!(asked, expected);
        stream.write_all(answer).unwrap();
    }
}
