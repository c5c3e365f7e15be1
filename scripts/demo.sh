#!/usr/bin/env bash
# Learns from the sample conversation in a temporary vault, and answers a question from it.
# Usage: demo.sh PATH_OF_ROSEMARY
set -euo pipefail

rosemary=${1:?Give the path of the rosemary command.}
sample=$(dirname "$0")/../samples/conversation.jsonl

ROSEMARY_HOME=$(mktemp -d)
export ROSEMARY_HOME
trap 'rm -rf "$ROSEMARY_HOME"' EXIT

echo "Learning from samples/conversation.jsonl"
"$rosemary" import "$sample"

printf '\nThe memories, with the words that they came from\n'
"$rosemary" list

question="What instrument do I play?"
printf '\nQuestion: %s\n' "$question"
"$rosemary" chat --private "$question"
