#!/usr/bin/env bash
# Remakes the pictures in docs/, from the real window and the two sample vaults.
set -euo pipefail
cd "$(dirname "$0")/.."
target=${CARGO_TARGET_DIR:-target}

make packages-build packages-window packages-test ui/dist/index.html "$target/tools/bin/tauri-driver" models
cargo build --release --locked --workspace --bins
cargo test --release --locked --workspace --test end_to_end -- window::shell::every_screen window::about::about_you

for picture in about about-source; do
  cp "$target/screenshots/$picture-light.png" "docs/screenshots/$picture.png"
done
for picture in chat-dark timeline-light review-dark; do
  cp "$target/screenshots/tour-$picture.png" "docs/screenshots/${picture%-*}.png"
done
