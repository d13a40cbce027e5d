"""Many fast games with python-chess as the referee. Fails on a crash, an illegal move, a warning or
a loss on time. It needs a quiet machine, so CI does not run it."""

import argparse
import logging
import math
import multiprocessing
import statistics
import sys
import time
from collections import Counter

import chess
import chess.engine
from support import BINARY, shared_data

# A game ends once both engines have seen this lead, or this balance, for so many plies in a row.
WIN_SCORE, WIN_PLIES = 700, 6
DRAW_SCORE, DRAW_PLIES, DRAW_FROM_PLY = 15, 12, 70


class Warnings(logging.Handler):
    def __init__(self):
        super().__init__(logging.WARNING)
        self.messages = []

    def emit(self, record):
        self.messages.append(record.getMessage())


def adjudicate(scores):
    """White's points, if the last scores settle them."""
    for sign, points in ((1, 1.0), (-1, 0.0)):
        if len(scores) >= WIN_PLIES and all(sign * s >= WIN_SCORE for s in scores[-WIN_PLIES:]):
            return points
    is_level = all(abs(score) <= DRAW_SCORE for score in scores[-DRAW_PLIES:])
    return 0.5 if len(scores) >= DRAW_FROM_PLY and is_level else None


def play(white, black, limits, opening, args):
    """White's points, how the game ended, and the least time that a side had left."""
    board, game, scores = chess.Board(opening), object(), []
    clocks, least = {chess.WHITE: args.base, chess.BLACK: args.base}, args.base
    while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition()):
        limit = chess.engine.Limit(
            white_clock=clocks[chess.WHITE],
            black_clock=clocks[chess.BLACK],
            white_inc=args.increment,
            black_inc=args.increment,
        )
        engine, started = white if board.turn else black, time.perf_counter()
        ponder = args.ponder and engine not in limits
        result = engine.play(
            board, limits.get(engine, limit), game=game, ponder=ponder, info=chess.engine.INFO_SCORE
        )
        if engine not in limits:
            clocks[board.turn] -= time.perf_counter() - started
        least = min(least, clocks[board.turn])
        if least < 0 or result.move not in board.legal_moves:
            return float(not board.turn), "FAULT: " + ("time" if least < 0 else "move"), least
        clocks[board.turn] += args.increment
        board.push(result.move)
        scores.append(result.info["score"].white().score(mate_score=30_000))
        if (points := adjudicate(scores)) is not None:
            return points, "adjudicated", least
    return float(not board.turn) if board.is_checkmate() else 0.5, "by the rules", least


def play_pairs(args, openings):
    """Each opening with both colours. An engine that dies raises an error."""
    warnings, pairs = Warnings(), []
    logging.getLogger("chess.engine").addHandler(warnings)
    popen = chess.engine.SimpleEngine.popen_uci
    with popen(BINARY) as ours, popen(args.opponent) as theirs:
        for engine, threads in zip((ours, theirs), args.threads, strict=True):
            engine.configure({"OwnBook": False, "Threads": threads})
        nodes = args.opponent_nodes
        limits = {theirs: chess.engine.Limit(nodes=nodes)} if nodes else {}
        for opening in openings:
            as_white = play(ours, theirs, limits, opening, args)
            points, *rest = play(theirs, ours, limits, opening, args)
            pairs.append([as_white, (1 - points, *rest)])
    return pairs, warnings.messages


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--opponent", default=BINARY, help="another build of Kachel")
    parser.add_argument("--opponent-nodes", type=int, help="in place of its clock, to save time")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--base", type=float, default=1.0, help="seconds")
    parser.add_argument("--increment", type=float, default=0.01, help="seconds")
    parser.add_argument("--threads", type=int, nargs=2, default=[1, 1], help="of each engine")
    parser.add_argument("--ponder", action="store_true")
    parser.add_argument("--concurrency", type=int, default=1)
    args = parser.parse_args()

    openings = shared_data("openings/8moves.epd").read_text().splitlines()
    openings = openings[: args.games // 2]
    shares = [(args, openings[first :: args.concurrency]) for first in range(args.concurrency)]
    with multiprocessing.Pool(args.concurrency) as pool:
        results = pool.starmap(play_pairs, shares)
    pairs = [pair for own_pairs, _ in results for pair in own_pairs]
    warnings = [message for _, messages in results for message in messages]
    points, endings, left = zip(*(game for pair in pairs for game in pair), strict=True)
    means = [(first[0] + second[0]) / 2 for first, second in pairs]
    error = 1.96 * statistics.pstdev(means) / math.sqrt(len(means))

    print(f"+{points.count(1)} ={points.count(0.5)} -{points.count(0)}:", end=" ")
    print(f"{statistics.mean(means):.1%} +/- {100 * error:.1f}")
    print(f"{dict(Counter(endings))}, least time left {1000 * min(left):.0f} ms")
    print(f"{len(warnings)} warnings", *warnings[:10], sep="\n")
    return bool(warnings) or any(ending.startswith("FAULT") for ending in endings)


if __name__ == "__main__":
    sys.exit(main())
