#!/usr/bin/env bash
# Fuzzes each target in turn, starting from what the tests read. An input that fails is kept in artifacts/.
# Usage: run.sh PATH_OF_CARGO_FUZZ SECONDS [TARGET...]
set -euo pipefail

cargo_fuzz=${1:?Give the path of cargo-fuzz.}
seconds=${2:?Give the seconds for each target.}
shift 2
fuzz=$(dirname "$0")

# The engine's parsers have their examples inline: as raw strings, as JSON, or as plain strings.
mkdir -p "$fuzz"/corpus/{examples,seeds}
for file in core/src/{filter/tests,procedure,time,text/secrets}.rs reading/src/dates.rs; do
    sed -nE 's/.*r#"(.*)"#.*/\1/p; t; s/.*json!\((\{.*\})\).*/\1/p; t; s/^[^"]*"(([^"\\]|\\.){4,})".*/\1/p' \
        "$fuzz/../../crates/$file"
done | split -l 1 -a 4 - "$fuzz/corpus/examples/"
cp "$fuzz"/../../crates/memory/src/transfer/tests/export-v*.json "$fuzz/corpus/seeds"

# The parsers are safe Rust, so a sanitizer would only slow them. Coverage needs flags that stable Rust hides.
export RUSTC_BOOTSTRAP=1
for target in ${*:-$("$cargo_fuzz" list --fuzz-dir "$fuzz")}; do
    seeds=$([[ $target == arguments ]] && echo examples || echo seeds)
    mkdir -p "$fuzz/corpus/$target"
    "$cargo_fuzz" run --fuzz-dir "$fuzz" --sanitizer none --codegen-units 16 \
        "$target" "$fuzz/corpus/$target" "$fuzz/corpus/$seeds" -- \
        -dict="$fuzz/words.dict" -max_total_time="$seconds" -max_len=8192 -timeout=10 -rss_limit_mb=1024
done
