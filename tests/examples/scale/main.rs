//! Times the window and its lists on a vault of 100,000 memories, or of as many as the argument says.
//!
//! It needs what the window's tests need. The models must be installed, but no list waits for one.

#[allow(dead_code, unused_imports, clippy::unwrap_used, reason = "it is the tests' own, and they use the rest")]
#[path = "../../src/harness/mod.rs"]
mod harness;
mod lists;
mod vault;

use std::process::Stdio;
use std::time::{Duration, Instant};

use rosemary_memory::Folders;
use rosemary_memory::internal::App;

use harness::{Home, Window};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const RUNS: usize = 5;
const PATIENCE: Duration = Duration::from_secs(60);
/// Goes to the list as soon as there is a way to it, and says whether a row is on the screen.
const SHOWS_A_ROW: &str = "
    const find = (name) => document.querySelector(`[data-testid='${name}']`);
    if (!find('memory-search')) find('nav-memories')?.click();
    return (find('memory-text')?.getBoundingClientRect().height ?? 0) > 0;";

fn main() -> Outcome<()> {
    let count = std::env::args().nth(1).map_or(Ok(100_000), |count| count.parse())?;
    let home = Home::new();
    let app = App::open(&Folders { home: home.vault(), models: home.models.clone() })?;
    let started = Instant::now();
    vault::fill(&app, &home, count)?;
    println!("Restored {count} memories and as many messages in {:.0} s.", started.elapsed().as_secs_f32());
    println!("Milliseconds, of {RUNS} runs:\n{:>8} {:>8}", "median", "slowest");

    lists::report(&app)?;
    time("`rosemary --json list`, all of it", || -> Outcome<()> {
        let status = home.command(&["list"]).stdout(Stdio::null()).status()?;
        if status.success() { Ok(()) } else { Err(format!("`rosemary list` ended with {status}").into()) }
    })?;
    // The vault has no vectors yet. Paused, it is as idle as one that has them all.
    for (paused, what) in [(true, "launch to the first row"), (false, "the same, with all of it still to embed")] {
        app.pause(paused)?;
        report(what, || launch(&home))?;
    }
    Ok(())
}

fn launch(home: &Home) -> Outcome<Duration> {
    let window = Window::open(home);
    while window.evaluate(SHOWS_A_ROW) != true {
        if window.since_launch() > PATIENCE {
            return Err(format!("No row appeared. The window says: {}", window.text()).into());
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    Ok(window.since_launch())
}

fn time<T, E: Into<Box<dyn std::error::Error>>>(what: &str, mut work: impl FnMut() -> Result<T, E>) -> Outcome<()> {
    report(what, || {
        let started = Instant::now();
        work().map(|_| started.elapsed()).map_err(Into::into)
    })
}

fn report(what: &str, mut run: impl FnMut() -> Outcome<Duration>) -> Outcome<()> {
    let mut times = (0..RUNS).map(|_| run()).collect::<Outcome<Vec<_>>>()?;
    times.sort();
    println!("{:>8} {:>8}  {what}", times[RUNS / 2].as_millis(), times[RUNS - 1].as_millis());
    Ok(())
}
