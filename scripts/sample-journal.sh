#!/usr/bin/env bash
# Remakes samples/journal.json: what the built-in models make of samples/journal.md, unedited.
# Usage: sample-journal.sh PATH_OF_ROSEMARY
set -euo pipefail

rosemary=${1:?Give the path of the rosemary command.}
samples=$(dirname "$0")/../samples

ROSEMARY_HOME=$(mktemp -d)
export ROSEMARY_HOME TZ=UTC
trap 'rm -rf "$ROSEMARY_HOME"' EXIT

"$rosemary" import "$samples/journal.md"
"$rosemary" extract
"$rosemary" export "$ROSEMARY_HOME/journal.json"
cp "$ROSEMARY_HOME/journal.json" "$samples/journal.json"
