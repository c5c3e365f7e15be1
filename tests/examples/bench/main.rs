//! Measures what a user waits for and what Rosemary takes of the machine, with the real models on generated data.
//!
//! Everything runs in this one process, as it does in the window. Run it on an idle machine. Given a file of chats
//! as its argument, it only times learning from those.

mod chat;
mod data;
mod export;
mod learning;
mod process;
mod report;
mod watched;

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rosemary_memory::internal::{App, VaultFolder};
use rosemary_memory::{Addition, Cancel, Folders, Import, Keeping, Scope, Search};
use rosemary_models::{Embedder, Embedding, LocalModels, Models, Speaker, Store, Turn};

use report::Samples;
use watched::Watched;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const MEMORIES: usize = 1_000;
const SEARCHES: usize = 300;
const VERBATIM_ADDS: usize = 100;
const EXTRACTED_ADDS: usize = 20;
/// More than the background gets through while it is being interrupted.
const QUEUED_MESSAGES: usize = 400;
/// Models unload sooner than they do for a user, so that the run need not wait for minutes.
const PATIENCE: Duration = Duration::from_secs(15);
const IDLING: Duration = Duration::from_secs(10);

struct Bench {
    app: App,
    watched: Arc<Watched>,
    folders: Folders,
    runtime: tokio::runtime::Runtime,
}

fn main() -> Outcome<()> {
    let (started, scratch) = (Instant::now(), tempfile::tempdir()?);
    let folders = Folders { home: scratch.path().join("vault"), ..Folders::from_environment()? };
    if let Some(chats) = std::env::args_os().nth(1) {
        return learning::time(&folders, chats.as_ref());
    }
    let watched = Arc::new(Watched::new(LocalModels::new(Store::new(&folders.models)).with_patience(PATIENCE)));
    let bytes = fill(&folders, &watched, scratch.path())?;
    let bench = Bench::open(&folders, &watched)?;

    Samples::heading();
    bench.time_searches_and_adds()?;
    let _background = bench.app.background(|| {});
    bench.load_every_model()?;
    bench.time_conversations()?;
    bench.import("chats.jsonl", &data::conversations(EXTRACTED_ADDS..EXTRACTED_ADDS + QUEUED_MESSAGES))?;
    bench.time_interruptions()?;
    bench.app.pause(true)?;
    // Each leaves work for the large model, which would otherwise go on behind the other timings.
    time("Add, as written", VERBATIM_ADDS, |number| bench.add(data::note(number), Keeping::Verbatim))?;
    bench.load_every_model()?;
    let peak = process::peak_memory();
    bench.fill_the_prompt()?;
    bench.load_every_model()?;
    let highest = process::peak_memory();

    sleep(PATIENCE + Duration::from_secs(2));
    let before = process::processor_time();
    sleep(IDLING);
    let used = process::processor_time().zip(before).map(|(after, before)| after - before);
    let idle = process::memory();
    let waking = bench.time_to_text(&mut chat::private(data::request_for_advice(0)))?;
    report::print_values(&[
        ("Time to first token, models unloaded", Some(format!("{} ms", waking.as_millis()))),
        ("Peak memory, every model loaded", peak),
        ("Peak memory, the same with a prompt near its limit", highest),
        ("Memory when idle, models unloaded", idle),
        ("CPU when idle", used.map(|used| format!("{} ms in {} s", used.as_millis(), IDLING.as_secs()))),
        ("Bytes a memory, in the vault with its vector and history", Some(bytes.to_string())),
        ("This run", Some(format!("{} s, with {MEMORIES} memories", started.elapsed().as_secs()))),
    ]);
    Ok(())
}

/// Returns the bytes that each memory added to the vault, which is closed for this so that its log is empty.
fn fill(folders: &Folders, watched: &Arc<Watched>, scratch: &Path) -> Outcome<u64> {
    let size = || fs::metadata(folders.home.join("vault.db")).map(|file| file.len());
    drop(Bench::open(folders, watched)?);
    let (empty, bench) = (size()?, Bench::open(folders, watched)?);
    export::restore(&bench.app, &data::memories(MEMORIES)?, scratch)?;
    drop(bench);
    Ok((size()? - empty) / MEMORIES as u64)
}

impl Bench {
    fn open(folders: &Folders, watched: &Arc<Watched>) -> Outcome<Self> {
        let app = VaultFolder::new(folders).open_with(None, watched.clone())?;
        let runtime = tokio::runtime::Builder::new_current_thread().build()?;
        Ok(Self { app, watched: watched.clone(), folders: folders.clone(), runtime })
    }

    fn import(&self, name: &str, text: &str) -> Outcome<()> {
        let file = self.folders.home.with_file_name(name);
        fs::write(&file, text)?;
        self.app.import(&Import::new(vec![file], Scope::default()), &mut |_| {}, &Cancel::default())?;
        Ok(())
    }

    fn add(&self, text: String, keeping: Keeping) -> rosemary_memory::Result<()> {
        let mut addition = Addition::new(text, Scope::default());
        addition.keeping = keeping;
        self.app.add(addition, &Cancel::default()).map(drop)
    }

    fn time_searches_and_adds(&self) -> Outcome<()> {
        let cancel = Cancel::default();
        let search = |query| self.app.search_memories(&Search::new(query, Scope::default()), &cancel).map(drop);
        time("Search", SEARCHES, |number| search(data::question(number)))?;
        self.load_every_model()?;
        time("Add, with extraction", EXTRACTED_ADDS, |number| self.add(data::statement(number), Keeping::Facts))
    }

    fn load_every_model(&self) -> Outcome<()> {
        let (models, text, cancel) = (&self.watched.models, "Hello.", &Cancel::default());
        for embedder in Embedder::ALL {
            models.embed(embedder, Embedding::Query, &[text], cancel)?;
        }
        models.rerank(text, &[text], cancel)?;
        models.entail(&[(text, text)], cancel)?;
        models.reply(&[Turn::new(Speaker::User, text)], 1, &mut |_| {}, cancel)?;
        Ok(())
    }

    /// The cache of a conversation grows with every token.
    fn fill_the_prompt(&self) -> Outcome<()> {
        let turns = [Turn::new(Speaker::User, " rain".repeat(3_000))];
        self.watched.models.reply(&turns, 1, &mut |_| {}, &Cancel::default())?;
        Ok(())
    }
}

/// One run more, which loads what the work needs, is left out.
fn time(figure: &str, runs: usize, work: impl Fn(usize) -> rosemary_memory::Result<()>) -> Outcome<()> {
    work(runs)?;
    let mut times = Samples::default();
    for number in 0..runs {
        let started = Instant::now();
        work(number)?;
        times.add_time(started.elapsed());
    }
    times.print(figure, "ms");
    Ok(())
}

fn wait_until(what: &str, is_so: impl Fn() -> bool) -> Outcome<()> {
    let started = Instant::now();
    while !is_so() {
        if started.elapsed() > Duration::from_secs(120) {
            return Err(format!("Waited in vain for {what}.").into());
        }
        sleep(Duration::from_millis(2));
    }
    Ok(())
}
