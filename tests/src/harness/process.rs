//! A program that runs beside a test, and ends with it even when the test fails.

use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

pub struct Process(Child);

impl Process {
    /// Starts a process group, so that whatever the program starts ends with it.
    pub fn start(command: &mut Command) -> Self {
        match command.process_group(0).spawn() {
            Ok(child) => Self(child),
            Err(error) => panic!("Cannot start {}: {error}. Run `make test`.", command.get_program().display()),
        }
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    /// Waits for the line with which a program says that it is ready. It is empty if the program ended.
    pub fn first_line(&mut self) -> String {
        let mut line = String::new();
        BufReader::new(self.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        line.trim().to_owned()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        Command::new("sh").args(["-c", &format!("kill -TERM -{}", self.id())]).status().unwrap();
        self.0.wait().unwrap();
    }
}
