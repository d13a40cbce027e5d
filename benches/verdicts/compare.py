"""Compares the marks and puzzles of `kachel analyse` with the scores that label.py saved.

    python benches/verdicts/compare.py FOLDER [--games FIRST LAST]

Stockfish's marks follow from its scores by the rules of lichess, which marks no move that was the
engine's own choice. Games that are not fully labelled are left out. Fails if a target is missed.
"""

import argparse
import json
import math
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from label import read_games

INACCURACY, MISTAKE, BLUNDER = 1, 2, 3
MARKS = {None: 0, "inaccuracy": INACCURACY, "mistake": MISTAKE, "blunder": BLUNDER}


@dataclass
class Label:
    game: int
    ply: int
    cp: int | None
    mate: int | None
    best: str | None

    def lead(self, sign: int) -> float:
        """For White if `sign` is 1, for Black if it is -1. A mate is infinite."""
        if self.cp is not None:
            return sign * self.cp
        return math.copysign(math.inf, sign * self.mate if self.mate else 1)


def mark(before: float, after: float) -> int:
    if before <= after:
        return 0
    if math.isinf(before) or math.isinf(after):
        lead = after if math.isinf(before) else -before
        return INACCURACY if lead > 999 else MISTAKE if lead > 700 else BLUNDER
    high, low = (1 / (1 + math.exp(-0.00368208 * lead)) for lead in (before, after))
    return sum(high - low >= least for least in (0.05, 0.10, 0.15))


@dataclass
class Share:
    name: str
    least: float
    hits: int = 0
    total: int = 0

    def count(self, is_hit: bool, place: str) -> None:
        self.hits += is_hit
        self.total += 1
        if not is_hit:
            print(f"not among {self.name}: {place}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--kachel", default="target/release/kachel")
    parser.add_argument("--games", type=int, nargs=2, default=(1, 50), metavar=("FIRST", "LAST"))
    args = parser.parse_args()
    rows = (args.folder / "labels.jsonl").read_text().splitlines()
    labels = {(it.game, it.ply): it for it in (Label(**json.loads(row)) for row in rows)}
    games = {
        number: game
        for number, game in enumerate(read_games(args.folder / "games.pgn"), 1)
        if args.games[0] <= number <= args.games[1] and (number, 0) in labels
    }
    text = "\n\n".join(map(str, games.values()))
    command = [args.kachel, "analyse", "-", "--json"]
    reviews = subprocess.run(command, input=text, stdout=subprocess.PIPE, check=True, text=True)

    found = Share("Stockfish's blunders that we mark as a mistake or worse", 0.95)
    confirmed = Share("our blunders that Stockfish marks", 0.95)
    solved = Share("our puzzles that have Stockfish's best move", 0.95)
    for (number, game), line in zip(games.items(), reviews.stdout.splitlines(), strict=True):
        for ply, (node, move) in enumerate(
            zip(game.mainline(), json.loads(line)["moves"], strict=True)
        ):
            before, after = labels[number, ply], labels[number, ply + 1]
            leads = [label.lead(1 if move["side"] == "white" else -1) for label in (before, after)]
            theirs, ours = 0 if before.best == move["uci"] else mark(*leads), MARKS[move["mark"]]
            place = f"game {number}, ply {ply + 1}, {move['move']}: {leads}, we lose {move['loss']}"
            if theirs == BLUNDER:
                found.count(ours >= MISTAKE, place)
            if ours == BLUNDER:
                confirmed.count(theirs >= INACCURACY, place)
            if move["puzzle"]:
                solved.count(
                    node.parent.board().parse_san(move["best"][0]).uci() == before.best, place
                )

    print(f"{len(games)} games")
    shares = (found, confirmed, solved)
    for it in shares:
        print(f"{it.name}: {it.hits} of {it.total}, {it.hits / max(it.total, 1):.1%}")
    return int(any(it.hits < it.least * max(it.total, 1) for it in shares))


if __name__ == "__main__":
    sys.exit(main())
