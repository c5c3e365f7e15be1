//! A small hub on loopback, which answers each request as its script says.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use rosemary_models::Origin;

use crate::WEIGHTS;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    Whole,
    /// After so many bytes of the body.
    HangsUp(usize),
    Stalls(usize),
    /// As `HangsUp`, but it sends the file from its start, and gives no length.
    IgnoresRanges(usize),
    Corrupts,
    SaysNothing,
    /// The status, any headers, and the body.
    Says(&'static str),
}

#[derive(Clone)]
pub struct Request {
    /// In lower case.
    pub head: Vec<String>,
    pub offset: usize,
    pub time: Instant,
}

pub struct Hub {
    pub address: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl Hub {
    /// The last answer is repeated.
    pub fn new(script: &[Answer]) -> Self {
        Self::behind(|_| {}, script)
    }

    /// `greet` has each connection first.
    pub fn behind(greet: fn(&mut TcpStream), script: &[Answer]) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let hub = Self { address: listener.local_addr().unwrap().to_string(), requests: Arc::default() };
        let (requests, script) = (hub.requests.clone(), script.to_vec());
        std::thread::spawn(move || {
            let mut stalled = Vec::new();
            for (turn, stream) in listener.incoming().enumerate() {
                let (mut stream, answer) = (stream.unwrap(), script[turn.min(script.len() - 1)]);
                greet(&mut stream);
                let request = Request::read(&stream);
                requests.lock().unwrap().push(request.clone());
                // A client that has seen enough may have hung up.
                answer.write(&mut stream, request.offset).ok();
                if matches!(answer, Answer::Stalls(_) | Answer::SaysNothing) {
                    stalled.push(stream);
                }
            }
        });
        hub
    }

    pub fn origin(&self) -> Origin {
        Origin::Mirror(format!("http://{}", self.address))
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }

    pub fn offsets(&self) -> Vec<usize> {
        self.requests().iter().map(|request| request.offset).collect()
    }
}

impl Request {
    fn read(stream: &TcpStream) -> Self {
        let lines = BufReader::new(stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
        let head: Vec<String> = lines.map(|line| line.to_lowercase()).collect();
        let range = head.iter().find_map(|line| line.strip_prefix("range: bytes=")?.strip_suffix('-')?.parse().ok());
        Self { head, offset: range.unwrap_or(0), time: Instant::now() }
    }
}

impl Answer {
    fn write(self, stream: &mut TcpStream, offset: usize) -> io::Result<()> {
        let (rest, all) = (&WEIGHTS[offset..], WEIGHTS.len());
        let head = match offset {
            0 => format!("200 OK\r\ncontent-length: {all}"),
            _ => format!("206 OK\r\ncontent-length: {}\r\ncontent-range: bytes {offset}-{}/{all}", rest.len(), all - 1),
        };
        let (head, body) = match self {
            Self::Whole => (head.as_str(), rest.to_vec()),
            Self::HangsUp(bytes) | Self::Stalls(bytes) => (head.as_str(), rest[..bytes].to_vec()),
            Self::IgnoresRanges(bytes) => ("200 OK", WEIGHTS[..bytes].to_vec()),
            Self::Corrupts => (head.as_str(), rest.to_ascii_uppercase()),
            Self::SaysNothing => return Ok(()),
            Self::Says(text) => text.split_once("\r\n\r\n").map_or((text, Vec::new()), |it| (it.0, it.1.into())),
        };
        stream.write_all(&[format!("HTTP/1.1 {head}\r\nconnection: close\r\n\r\n").into_bytes(), body].concat())
    }
}
