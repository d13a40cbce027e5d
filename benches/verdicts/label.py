"""Plays games between club-strength players, and has Stockfish score each of their positions.

    python benches/verdicts/label.py FOLDER

writes FOLDER/games.pgn and FOLDER/labels.jsonl, which compare.py reads. Each label is saved as it
is found, so a run that is stopped goes on where it was. Needs python-chess.
"""

import argparse
import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

import chess.engine
import chess.pgn

# Each pair plays two games.
RATINGS = [1200, 1350, 1500, 1650, 1800]
PAIRS = [(RATINGS[pair % 5], RATINGS[(pair + pair // 5) % 5]) for pair in range(25)]


def play(kachel: str, games: Path) -> None:
    unfinished = games.with_suffix(".part")
    unfinished.unlink(missing_ok=True)
    for seed, ratings in enumerate(PAIRS, 1):
        command = [kachel, "match", "--games", "2", "--seed", str(seed), "--minimal"]
        command += ["--resign", "3,300", "--max-plies", "90", "--pgn", str(unfinished), "--append"]
        for seat, rating in enumerate(ratings):
            command += ["--engine", f"name={'AB'[seat]}{rating}", "option.UCI_LimitStrength=true"]
            command += [f"option.UCI_Elo={rating}", f"option.Seed={2 * seed + seat}", "nodes=99999"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    unfinished.rename(games)


def read_games(path: Path) -> Iterator[chess.pgn.Game]:
    with path.open(encoding="utf-8") as file:
        while (game := chess.pgn.read_game(file)) is not None:
            yield game


def label(stockfish: str, nodes: int, games: Path, labels: Path) -> None:
    lines = labels.read_text().splitlines() if labels.exists() else []
    done = {(row["game"], row["ply"]) for row in map(json.loads, lines)}
    with chess.engine.SimpleEngine.popen_uci(stockfish, timeout=None) as engine:
        for number, game in enumerate(read_games(games), 1):
            # From the end backward, as lichess does: each search then knows what came of the game.
            for ply, node in reversed(list(enumerate([game, *game.mainline()]))):
                if (number, ply) in done:
                    continue
                board = node.board()
                with engine.analysis(board, chess.engine.Limit(nodes=nodes), game=number) as search:
                    best = search.wait().move
                    score = search.info["score"].white()
                row = {"game": number, "ply": ply, "cp": score.score(), "mate": score.mate()}
                with labels.open("a") as file:
                    print(json.dumps(row | {"best": best and best.uci()}), file=file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--kachel", default="target/release/kachel")
    parser.add_argument("--stockfish", default="stockfish")
    parser.add_argument("--nodes", type=int, default=1_000_000)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    games = args.folder / "games.pgn"
    if not games.exists():
        play(args.kachel, games)
    label(args.stockfish, args.nodes, games, args.folder / "labels.jsonl")


if __name__ == "__main__":
    main()
