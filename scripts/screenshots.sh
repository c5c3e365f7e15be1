#!/usr/bin/env bash
# Remakes the README's pictures in docs/, from the real window and the vault of samples/diary.txt.
set -euo pipefail
cd "$(dirname "$0")/.."
target=${CARGO_TARGET_DIR:-target}

make packages-build packages-window packages-test ui/dist/index.html "$target/tools/bin/tauri-driver" models
cargo build --release --locked --workspace --bins
cargo test --release --locked --workspace --test end_to_end window::shell::every_screen

for picture in memory-light chat-dark timeline-light review-dark; do
  cp "$target/screenshots/tour-$picture.png" "docs/screenshots/${picture%-*}.png"
done
