"""What the board's library gives back of a file, read by python-chess."""

import json
import subprocess
import tempfile
import unittest
import urllib.request

from support import BINARY, ROOT, shared_data
from test_analyse import games


def content(node):
    """All that python-chess knows of a move and of those after it."""
    notes = (node.nags, node.parent and node.starting_comments, node.comments)
    return node.move, notes, [content(reply) for reply in node.variations]


class Library(unittest.TestCase):
    def setUp(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        command = [BINARY, "play", "--port", "0", "--no-open", "--data-dir", folder]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        server = self.enterContext(subprocess.Popen(command, text=True, **pipes))
        self.addCleanup(server.kill)
        self.address = server.stdout.readline().strip()
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def post(self, action, **fields):
        with self.opener.open(f"{self.address}api/{action}", json.dumps(fields).encode()) as answer:
            return json.load(answer)

    def assert_same_games(self, path):
        decoded = self.post("decode", bytes=path.read_bytes().decode("latin-1"), last=True)
        text = decoded["decoded"]["text"]
        self.assertEqual(
            self.post("import", text=text, variant="chess", last=True)["imported"]["faults"], []
        )
        originals = games(path.read_text(encoding="utf-8-sig"))
        for old, listed in zip(originals, self.post("library")["library"], strict=True):
            [new] = games(self.post("download", id=listed["id"])["file"]["text"])
            self.assertEqual(new.errors, [], path)
            self.assertEqual(list(new.headers.items()), list(old.headers.items()), path)
            self.assertEqual(content(new), content(old), path)
            self.post("delete", id=listed["id"])

    def test_other_programs_games_keep_their_trees(self):
        for path in sorted(shared_data("pgn").glob("*.pgn")):
            self.assert_same_games(path)

    def test_annotated_games_keep_their_trees(self):
        for name in ["club.pgn", "chessbase.pgn", "lichess-study.pgn"]:
            self.assert_same_games(ROOT / "tests" / "cases" / name)
