//! Trains the heads, and prints their held-out figures. Run it with `make heads`. Arguments name the heads to train.

use std::path::Path;

use rosemary_memory::{Folders, Result};
use rosemary_models::{LocalModels, Store};
use rosemary_reading::train;

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let (training, heads) = (root.join("crates/reading/training"), root.join("crates/reading/heads"));
    let folders = train::Folders { training: &training, heads: &heads, cache: &root.join("target/heads") };
    let models = LocalModels::new(Store::new(Folders::from_environment()?.models));
    train::train(&models, &folders, &Vec::from_iter(std::env::args().skip(1)), &mut |figures| println!("{figures}"))
}
