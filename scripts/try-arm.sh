#!/usr/bin/env bash
# Compiles the kernels for Arm Linux, unoptimised, and tests them in QEMU. For Debian on x86-64.
set -euo pipefail

cd "$(dirname "$0")/.."
target=aarch64-unknown-linux-gnu
scripts/install-packages.sh arm
rustup target add "$target"

CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")
export CARGO_TARGET_DIR
# A crate of the kernels alone, since the rest of the models would need OpenSSL for Arm.
crate=$CARGO_TARGET_DIR/emulated/arm
mkdir -p "$crate/src"
cp Cargo.lock "$crate"
cat > "$crate/Cargo.toml" << END
[workspace]
[package]
name = "kernels"
edition = "2024"
[dependencies]
$(grep -E '^(bytemuck|candle-core|candle-nn|fastrand|half|memmap2|pulp|rayon|thiserror) ' models/Cargo.toml)
$(sed -n '/^\[profile.emulated\]/,/^$/p' Cargo.toml)
END
cat > "$crate/src/lib.rs" << END
#[path = "$PWD/models/src/kernel/mod.rs"]
pub mod kernel;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Inference(String),
    #[error(transparent)]
    Candle(#[from] candle_core::Error),
}
pub type Result<T> = std::result::Result<T, Error>;
END

export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
# The 16-bit products under candle assemble without this only when they are optimised.
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUSTFLAGS=-Ctarget-feature=+fp16
cd "$crate"
# This processor has both sets of instructions.
QEMU_CPU=max cargo test --profile emulated --target "$target" --lib -- --nocapture packed
