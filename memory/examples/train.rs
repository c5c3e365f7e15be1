//! Trains the heads, and prints their held-out figures. Run it with `make heads`. Arguments name the heads to train.

use std::path::Path;

use rosemary_memory::{Folders, Result, train_heads};

fn main() -> Result<()> {
    let (root, names) = (Path::new(env!("CARGO_MANIFEST_DIR")), std::env::args().skip(1).collect::<Vec<_>>());
    let (training, heads) = (root.join("training"), root.join("src/extract/heads"));
    print!("{}", train_heads(&Folders::from_environment()?, &training, &heads, &names)?);
    Ok(())
}
