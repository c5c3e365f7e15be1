//! Times the sync of a large folder in which nothing has changed, and measures what an idle watch costs.
//!
//! The models' folder is empty, so a sync that wanted a model would fail. `watching NOTES SECONDS` changes the sizes.

#[allow(dead_code, reason = "the other benchmark uses the rest")]
#[path = "bench/process.rs"]
mod process;

use std::path::Path;
use std::time::{Duration, Instant, SystemTime};
use std::{env, fs, thread};

use rosemary_memory::internal::App;
use rosemary_memory::{Cancel, Folders, Scope};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const LIMIT: Duration = Duration::from_secs(2);
const RUNS: usize = 5;
const NOTES_A_FOLDER: usize = 100;
/// For the background to catch up.
const SETTLING: Duration = Duration::from_secs(5);

fn main() -> Outcome<()> {
    let argument = |at: usize, usual: usize| env::args().nth(at).map_or(Ok(usual), |number| number.parse());
    let (count, idle) = (argument(1, 10_000)?, Duration::from_secs(argument(2, 30)? as u64));
    let scratch = tempfile::tempdir()?;
    let (notes, cancel) = (scratch.path().join("notes"), Cancel::default());
    let folders = Folders { home: scratch.path().join("vault"), models: scratch.path().join("none") };
    (0..count).try_for_each(|number| write_note(&notes, number))?;

    let (app, started) = (App::open(&folders)?, Instant::now());
    app.pause(true)?;
    let folder = app.watch_folder(&notes, &Scope::default(), None, &mut |_| {}, &cancel)?.folder;
    println!("First sync of {} notes, {} messages: {:.2?}", folder.files, folder.messages, started.elapsed());
    drop(app);

    let mut times = Vec::new();
    for _ in 0..RUNS {
        let started = Instant::now();
        let report = App::open(&folders)?.sync_folder(&folder, &mut |_| {}, &cancel)?;
        times.push(started.elapsed());
        if report.changes.read > 0 || report.folder.fault.is_some() {
            return Err(format!("the folder did not count as unchanged: {report:?}").into());
        }
    }
    times.sort();
    let (median, slowest) = (times[RUNS / 2], times[RUNS - 1]);
    println!("Opening the vault and syncing them unchanged: {median:.2?}, and at worst {slowest:.2?} of {RUNS} runs");

    let app = App::open(&folders)?;
    fs::write(notes.join("0/Note 0.md"), "I changed my mind about the shed.")?;
    let started = Instant::now();
    app.sync_folder(&folder, &mut |_| {}, &cancel)?;
    println!("Syncing after one edit: {:.2?}", started.elapsed());

    let watching = idle_time(&app, idle)?;
    app.stop_watching(&folder)?;
    println!("Processor time in {idle:?} of idling: {watching:?} with the watch, {:?} without", idle_time(&app, idle)?);
    if median < LIMIT { Ok(()) } else { Err(format!("an unchanged folder took more than {LIMIT:?}").into()) }
}

fn write_note(notes: &Path, number: usize) -> Outcome<()> {
    let folder = notes.join((number / NOTES_A_FOLDER).to_string());
    let file = folder.join(format!("Note {number}.md"));
    fs::create_dir_all(folder)?;
    fs::write(&file, format!("I walked round field {number} today.\n\nI must mend gate {number} before winter.\n"))?;
    Ok(fs::File::options().write(true).open(file)?.set_modified(SystemTime::now() - Duration::from_secs(3_600))?)
}

/// Of the whole process, while its background runs.
fn idle_time(app: &App, idle: Duration) -> Outcome<Duration> {
    let (_background, used) = (app.background(|| {}), || process::processor_time().ok_or("it needs Linux's /proc"));
    thread::sleep(SETTLING);
    let before = used()?;
    thread::sleep(idle);
    Ok(used()? - before)
}
