"""What `kachel analyse` writes, read by python-chess."""

import io
import subprocess
import unittest

import chess.pgn
from support import BINARY, shared_data


def games(text):
    stream = io.StringIO(text)
    return list(iter(lambda: chess.pgn.read_game(stream), None))


class Annotations(unittest.TestCase):
    def test_games_keep_their_moves_tags_and_comments_and_gain_evaluations(self):
        for path in sorted(shared_data("pgn").glob("*.pgn")):
            command = [BINARY, "analyse", str(path), "--nodes", "1000"]
            written = subprocess.run(command, capture_output=True, check=True).stdout.decode()
            originals = games(path.read_text(encoding="utf-8-sig"))
            for old, new in zip(originals, games(written), strict=True):
                self.assertEqual(new.errors, [], path)
                self.assertLessEqual(old.headers.items(), new.headers.items())
                for before, after in zip(old.mainline(), new.mainline(), strict=True):
                    self.assertEqual(before.move, after.move)
                    self.assertEqual(before.comments, after.comments[: len(before.comments)])
                    self.assertIsNotNone(after.eval())
                    is_marked = bool(after.nags & {2, 4, 6})
                    self.assertEqual(len(after.parent.variations), 1 + is_marked)
