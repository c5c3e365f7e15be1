//! Kills a command at seeded, random moments of its run.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const KILLS: usize = 2;

pub struct Killer {
    left: usize,
    draws: DefaultHasher,
    /// How long the first run took, which is left to finish.
    whole_run: Option<Duration>,
}

impl Killer {
    /// `KILLS` in the environment asks for more than the few that every test run makes.
    pub fn new() -> Self {
        let left = std::env::var("KILLS").map_or(KILLS, |count| count.parse().unwrap());
        Self { left, draws: DefaultHasher::new(), whole_run: None }
    }

    pub fn has_kills_left(&self) -> bool {
        self.left > 0
    }

    /// Whether it was killed. If not, it must have succeeded, and no kill is spent.
    pub fn run(&mut self, mut command: Command) -> bool {
        let (started, mut child) =
            (Instant::now(), command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
        if let Some(whole_run) = self.whole_run.filter(|_| self.has_kills_left()) {
            self.left.hash(&mut self.draws);
            let moment = whole_run.mul_f64(self.draws.finish() as f64 / u64::MAX as f64);
            while started.elapsed() < moment && child.try_wait().unwrap().is_none() {
                std::thread::sleep(Duration::from_millis(1));
            }
            child.kill().unwrap();
        }
        let output = child.wait_with_output().unwrap();
        self.whole_run.get_or_insert(started.elapsed());
        let was_killed = output.status.signal() == Some(9);
        assert!(was_killed || output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
        self.left -= usize::from(was_killed);
        was_killed
    }
}
