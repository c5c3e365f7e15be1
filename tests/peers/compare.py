"""Times Rosemary beside llama.cpp and Mem0, and prints the table of `docs/performance.md`. `make peers` runs it."""

import argparse
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

TRAINING = Path(__file__).resolve().parents[2] / "crates/reading/training"
ROUNDS = 3
# As `rosemary bench` has them.
PROMPT_TOKENS, WRITTEN_TOKENS = 512, 32
TEXTS, SEARCHES = 2_000, 100

# The work, its unit, and how many a second Rosemary and its peer do.
Row = tuple[str, str, float, float]


class Rosemary:
    def __init__(self, binary: Path, scratch: Path) -> None:
        self.command = [str(binary), "--json"]
        self.scratch = scratch
        self.environment = os.environ | {"ROSEMARY_HOME": str(scratch / "vault")}

    def run(self, *arguments: str) -> Any:
        return json.loads(subprocess.check_output([*self.command, *arguments], env=self.environment))


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def last_fields(folder: str) -> list[str]:
    files = sorted((TRAINING / folder).glob("*.tsv"))
    lines = (line for file in files for line in file.read_text(encoding="utf-8").splitlines() if line)
    return list(dict.fromkeys(line.rsplit("\t", 1)[1] for line in lines))


def beside_llama(rosemary: Rosemary) -> Iterator[Row]:
    """The two take turns on one GGUF file, with a thread for each core."""
    from llama_cpp import Llama

    rounds, cores = [], os.cpu_count()
    for _ in range(ROUNDS):
        ours = rosemary.run("bench")
        peer = Llama(
            ours["model_file"], n_ctx=1024, n_threads=cores, n_threads_batch=cores, flash_attn=True, verbose=False
        )
        # Its first pass pages the weights in.
        peer.eval([1])
        peer.reset()
        reading = PROMPT_TOKENS / seconds(partial(peer.eval, range(1, PROMPT_TOKENS + 1)))
        writing = WRITTEN_TOKENS / sum(seconds(partial(peer.eval, [1])) for _ in range(WRITTEN_TOKENS))
        rounds.append((ours["prefill_tokens_per_s"], reading, ours["decode_tokens_per_s"], writing))
        peer.close()
    we_read, it_reads, we_write, it_writes = map(median, zip(*rounds))
    yield "Reading a prompt, beside llama.cpp", "tokens", we_read, it_reads
    yield "Writing, beside llama.cpp", "tokens", we_write, it_writes


def beside_mem0(rosemary: Rosemary) -> Iterator[Row]:
    """Both keep the texts as written, and use one embedder. Mem0 has a local Qdrant, and calls no language model."""
    os.environ.update(MEM0_TELEMETRY="false", MEM0_DIR=str(rosemary.scratch / "mem0"))
    from mem0 import Memory

    qdrant = {"path": str(rosemary.scratch / "qdrant"), "on_disk": True, "embedding_model_dims": 384}
    embedder = {"provider": "huggingface", "config": {"model": "intfloat/e5-small-v2"}}
    llm = {"provider": "openai", "config": {"api_key": "none"}}
    peer = Memory.from_config(
        {"vector_store": {"provider": "qdrant", "config": qdrant}, "embedder": embedder, "llm": llm}
    )

    texts, export = last_fields("sentences")[:TEXTS], rosemary.scratch / "export.json"
    export.write_text(json.dumps({"results": [{"memory": text} for text in texts]}), encoding="utf-8")
    ours = seconds(partial(rosemary.run, "import", str(export), "--extract-later"))
    theirs = seconds(lambda: [peer.add(text, user_id="me", infer=False) for text in texts])
    yield f"Indexing {len(texts):,} texts, beside Mem0", "texts", len(texts) / ours, len(texts) / theirs

    command, pipe = [*rosemary.command, "search", "-", "--top-k", "10"], subprocess.PIPE
    with subprocess.Popen(command, env=rosemary.environment, stdin=pipe, stdout=pipe, encoding="utf-8") as searching:

        def search(query: str) -> object:
            assert searching.stdout
            print(query, file=searching.stdin, flush=True)
            return json.loads(searching.stdout.readline())["results"]

        peer_search = partial(peer.search, filters={"user_id": "me"}, top_k=10)
        queries = last_fields("intents")[:SEARCHES]
        times = [(seconds(partial(search, query)), seconds(partial(peer_search, query))) for query in queries]
    ours, theirs = map(median, zip(*times))
    yield "Searching them, beside Mem0", "searches", 1 / ours, 1 / theirs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rosemary", type=Path, help="the command, from a release build")
    binary = parser.parse_args().rosemary
    print("| Work | A second | Rosemary | Peer | Ratio |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for compare in (beside_llama, beside_mem0):
            for work, unit, ours, theirs in compare(Rosemary(binary, Path(scratch))):
                print(f"| {work} | {unit} | {ours:.1f} | {theirs:.1f} | {ours / theirs:.2f} |", flush=True)


if __name__ == "__main__":
    main()
