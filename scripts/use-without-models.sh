#!/usr/bin/env bash
# Does what needs no model with a temporary vault, and fails at the first wrong answer.
# Usage: use-without-models.sh [EMULATOR...] ABSOLUTE_PATH_OF_ROSEMARY
set -euo pipefail

program=("${@:?Give the path of the rosemary command.}")
samples=$(realpath "$(dirname "$0")/../samples")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
# Relative paths mean the same to every system. `remove-data` must not find the real window's storage.
export ROSEMARY_HOME="Zoë's vault" ROSEMARY_MODELS=models HOME=$scratch
unset XDG_DATA_HOME XDG_CACHE_HOME XDG_CONFIG_HOME ROSEMARY_PASSPHRASE

fail() {
  echo "$1" >&2
  exit 1
}

# Fails unless the command ends with this status, and prints these words.
expect() {
  local wanted=$1 words=$2 status=0
  shift 2
  echo "rosemary $*"
  output=$("${program[@]}" "$@" 2>&1 < /dev/null) || status=$?
  [[ $status -eq $wanted ]] || fail "That ended with $status: $output"
  grep -qF -- "$words" <<< "$output" || fail "That did not say \"$words\": $output"
  [[ $output != *'\\?\'* ]] || fail "That showed a path in Windows' inner form: $output"
}

cp "$samples/journal.json" .
expect 0 Added import --embed-later --yes journal.json
expect 0 Glasgow list
expect 0 export.json export export.json
grep -q Glasgow export.json || fail "The export lacks a memory."
expect 0 before.backup backup before.backup
expect 0 rosemary-2 backup --every 1 --to automatic

expect 0 Erased erase --text Glasgow --yes
! grep -rli Glasgow "$ROSEMARY_HOME" || fail "The erased word is still in those files."
expect 0 Restored backup --restore before.backup --yes
expect 0 Glasgow list

mkdir -p notes/2024
printf 'I keep bees on the roof.\r\n' > notes/2024/bees.md
expect 0 '"read":1' --json watch add --embed-later notes
printf 'I row on Sundays.\r\n' > notes/rowing.md
expect 0 '"messages":2' --json watch sync --embed-later notes

ROSEMARY_NEW_PASSPHRASE=hive expect 0 "is encrypted" passphrase set
! grep -rl Glasgow "$ROSEMARY_HOME" || fail "The encrypted vault can be read."
ROSEMARY_PASSPHRASE=comb expect 1 "wrong passphrase" list
ROSEMARY_PASSPHRASE=hive expect 0 Glasgow list

expect 1 Kernels: doctor
grep Kernels: <<< "$output"
expect 0 Removed remove-data --yes
[[ ! -e $ROSEMARY_HOME ]] || fail "The vault's folder is still there."
echo "All of that worked."
