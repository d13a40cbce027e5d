"""What `kachel analyse` writes, read by python-chess."""

import io
import math
import statistics
import subprocess
import tempfile
import unittest
from pathlib import Path

import chess.pgn
from support import BINARY, ROOT, shared_data

CASES = ROOT / "tests" / "cases"
MARKS = {2, 4, 6}


def games(text):
    stream = io.StringIO(text)
    return list(iter(lambda: chess.pgn.read_game(stream), None))


def analyse(path, *flags):
    command = [BINARY, "analyse", str(path), "--nodes", "300", *flags]
    return games(subprocess.run(command, capture_output=True, check=True).stdout.decode())


def win_percent(centipawns):
    return 100 / (1 + math.exp(-0.00368208 * min(max(centipawns, -1000), 1000)))


def lichess_accuracy(game, color):
    """From the printed scores, by the published formula."""
    scores = [node.eval().white().score(mate_score=100_000) for node in game.mainline()]
    percents = [win_percent(score) for score in [15, *scores]]
    size = min(max(len(scores) // 10, 2), 8)
    windows = [percents[start : start + size] for start in range(len(percents) - size + 1)]
    windows = windows[:1] * (size - 2) + windows
    accuracies, weights = [], []
    for ply in range(0 if color == chess.WHITE else 1, len(scores), 2):
        loss = (percents[ply] - percents[ply + 1]) * (1 if color == chess.WHITE else -1)
        accuracies.append(min(max(103.1668 * math.exp(-0.04354 * loss) - 3.1669 + 1, 0), 100))
        weights.append(min(max(statistics.pstdev(windows[ply]), 0.5), 12))
    harmonic = statistics.harmonic_mean([max(accuracy, 1) for accuracy in accuracies])
    return (statistics.fmean(accuracies, weights) + harmonic) / 2


class Annotations(unittest.TestCase):
    def assert_same_tree(self, old, new, is_main_line=True):
        """But for what a review adds to the main line."""
        if old.parent is not None:
            self.assertEqual((old.move, old.starting_comments), (new.move, new.starting_comments))
        if not is_main_line or old.parent is None:
            self.assertEqual((old.nags, old.comments), (new.nags, new.comments))
        else:
            self.assertIsNotNone(new.eval())
            self.assertEqual(old.comments, new.comments[: len(old.comments)])
            is_marked = "better=" in new.comments[-1]
            signs = set(range(1, 7)) if is_marked else set()
            self.assertEqual(old.nags - signs, new.nags - signs)
            self.assertEqual(len(new.nags & signs & MARKS), is_marked)
        is_line_added = is_main_line and new.next() and "line=" in new.next().comments[-1]
        self.assertEqual(len(new.variations), len(old.variations) + bool(is_line_added))
        for place, child in enumerate(old.variations):
            self.assert_same_tree(child, new.variations[place], is_main_line and place == 0)

    def assert_same_games(self, path):
        originals = games(path.read_text(encoding="utf-8-sig"))
        for old, new in zip(originals, analyse(path), strict=True):
            self.assertEqual(new.errors, [], path)
            self.assertLessEqual(old.headers.items(), new.headers.items())
            self.assert_same_tree(old, new)

    def test_other_programs_games_keep_their_trees(self):
        for path in sorted(shared_data("pgn").glob("*.pgn")):
            self.assert_same_games(path)

    def test_an_annotated_game_keeps_its_tree(self):
        self.assert_same_games(CASES / "club.pgn")

    def test_accuracy_is_what_lichess_makes_of_the_same_scores(self):
        for name in ["unmarked-drop.pgn", "club.pgn", "missed-mate.pgn", "two-verdicts.pgn"]:
            [game] = analyse(CASES / name)
            for color, tag in [(chess.WHITE, "WhiteAccuracy"), (chess.BLACK, "BlackAccuracy")]:
                expected = lichess_accuracy(game, color)
                self.assertAlmostEqual(float(game.headers[tag]), expected, delta=0.06)

    def test_puzzles_are_standard_epd(self):
        path = Path(self.enterContext(tempfile.TemporaryDirectory())) / "puzzles.epd"
        [game] = analyse(CASES / "unmarked-drop.pgn", "--puzzles", str(path))
        played = {node.parent.board().fen(): node.move for node in game.mainline()}
        puzzles = [chess.Board.from_epd(line) for line in path.read_text().splitlines()]
        self.assertGreater(len(puzzles), 1)
        for board, operations in puzzles:
            self.assertEqual(operations["am"], [played[board.fen()]])
            self.assertNotEqual(operations["bm"], operations["am"])
