"""Thousands of very fast games under `kachel match`, in each game, at each level, with one thread
and with two. Fails on a crash, an illegal move, a loss on time or growing memory. It needs Linux
and a quiet machine, so CI does not run it."""

import argparse
import json
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from support import BINARY

VARIANTS = ["chess", "sliding-gap", "schachen"]
# Two engines, each a level and its threads, and their games in each variant: 5,010 in all.
PAIRINGS = [
    (("Easy", 1), ("Normal", 2), 400),
    (("Easy", 2), ("Normal", 1), 400),
    (("Hard", 1), ("Crazy", 2), 400),
    (("Hard", 2), ("Crazy", 1), 400),
    (("Crazy", 1), ("Crazy", 2), 70),
]
FAULTS = {"time-forfeit", "illegal-move", "crash", "hang", "flood"}
# A longer game or a deeper search than any before it touches a few more pages.
MOST_GROWTH_KIB = 1024


def resident_kib(pid):
    """Of a process and of its children, by their ids. One that is just ending is left out."""
    sizes = {}
    with suppress(OSError, IndexError):
        sizes[pid] = int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0])
        for task in Path(f"/proc/{pid}/task").iterdir():
            for child in (task / "children").read_text().split():
                sizes |= resident_kib(int(child))
    return sizes


def play(variant, engines, games, seed):
    """The result, and the most that a process's peak rose from its first half to its second."""
    command = [BINARY, "match", "--json", "--variant", variant, "--games", str(games)]
    command += ["--seed", str(seed), "--max-plies", "400", "--each", "tc=0.5+0.005"]
    for level, threads in engines:
        command += ["--engine", f"option.Level={level}", f"option.Threads={threads}"]
    samples = defaultdict(list)
    with subprocess.Popen(command, stdout=subprocess.PIPE) as referee:
        while referee.poll() is None:
            for pid, size in resident_kib(referee.pid).items():
                samples[pid].append(size)
            time.sleep(0.25)
        result = json.load(referee.stdout)
    halves = [(it[: len(it) // 2], it[len(it) // 2 :]) for it in samples.values() if len(it) >= 8]
    assert len(halves) >= 3, "the match was too short to watch its memory"
    return result, max(max(late) - max(early) for early, late in halves)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", choices=VARIANTS, action="append", help="default: all")
    has_failed = False
    for variant in parser.parse_args().variant or VARIANTS:
        for seed, (*engines, games) in enumerate(PAIRINGS):
            result, growth = play(variant, engines, games, seed)
            is_bad = FAULTS & result["endings"].keys() or result["games"] < games
            verdict = "FAILED" if is_bad or growth > MOST_GROWTH_KIB else "ok"
            print(variant, *engines, result["endings"], f"{growth:+} KiB", verdict, flush=True)
            has_failed |= verdict != "ok"
    return has_failed


if __name__ == "__main__":
    sys.exit(main())
