//! Times an import after an erasure, as the erased text and the imported text grow together. It needs no model.
//!
//! Each step has ten times the text of the one before, so it should take about ten times as long.

use std::path::Path;
use std::time::Instant;

use rosemary_memory::{Cancel, ErasureTarget, Folders, Import, Rosemary, Scope};
use serde_json::json;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const SENTENCES: [usize; 3] = [100, 1_000, 10_000];
const SENTENCES_A_MESSAGE: usize = 10;

fn main() -> Outcome<()> {
    println!("{:>9} {:>12} {:>12} {:>8}", "sentences", "none erased", "all erased", "growth");
    let mut before = None;
    for sentences in SENTENCES {
        let (plain, after_erasure) = (import_seconds(0, sentences)?, import_seconds(sentences, sentences)?);
        let growth = before.replace(after_erasure).map(|before| format!("{:.1}", after_erasure / before));
        println!("{sentences:>9} {plain:>10.3} s {after_erasure:>10.3} s {:>8}", growth.unwrap_or_default());
    }
    Ok(())
}

fn import_seconds(erased: usize, imported: usize) -> Outcome<f64> {
    let folder = tempfile::tempdir()?;
    let app = Rosemary::open(&Folders { home: folder.path().join("vault"), models: folder.path().join("none") })?;
    if erased > 0 {
        import(&app, folder.path(), "Tarnwick", erased)?;
        app.erase(&ErasureTarget::Text("Tarnwick".into()), None)?;
    }
    import(&app, folder.path(), "Ottilie", imported)
}

/// Sentences of 5 to 200 words with a comma after every fourth, since each length and each clause is a place to look.
fn import(app: &Rosemary, folder: &Path, name: &str, sentences: usize) -> Outcome<f64> {
    let sentence = |number: usize| {
        let word = |at: usize| format!("w{}{}", (number * 31 + at * 7) % 997, if at % 4 == 3 { "," } else { "" });
        format!("{name} n{number} {} here.", (0..2 + number * 37 % 196).map(word).collect::<Vec<_>>().join(" "))
    };
    let sentences: Vec<String> = (0..sentences).map(sentence).collect();
    let chat = |chunk: &[String]| json!({"messages": [{"role": "user", "content": chunk.join(" ")}]}).to_string();
    let file = folder.join("chats.jsonl");
    std::fs::write(&file, sentences.chunks(SENTENCES_A_MESSAGE).map(chat).collect::<Vec<_>>().join("\n"))?;
    let started = Instant::now();
    app.import(&Import::new(vec![file], Scope::default()), &mut |_| {}, &Cancel::default())?;
    Ok(started.elapsed().as_secs_f64())
}
