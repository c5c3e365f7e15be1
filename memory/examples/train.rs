//! Trains the extraction heads, and prints their held-out figures. Run it with `make heads`.

use std::path::Path;

use rosemary_memory::{Folders, Result, train_heads};

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (training, heads) = (root.join("training"), root.join("src/extract/heads.safetensors"));
    println!("{}", train_heads(&Folders::from_environment()?, &training, &heads)?);
    Ok(())
}
