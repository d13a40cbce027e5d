"""The starter bot in Python, refereed against Easy."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from support import BINARY, ROOT


class StarterBot(unittest.TestCase):
    def test_it_plays_both_variants_to_the_end_by_the_rules(self):
        bot = [f"cmd={sys.executable}", f"arg={ROOT / 'docs/bots/bot.py'}", f"arg={BINARY}"]
        for variant in ("sliding-gap", "schachen"):
            with self.subTest(variant), tempfile.TemporaryDirectory() as folder:
                pgn = Path(folder) / "games.pgn"
                command = [BINARY, "match", "--variant", variant, "--games", "2", "--pgn", pgn]
                command += ["--engine", *bot, "--engine", "option.Level=Easy", "--each", "st=30"]
                subprocess.run(command, check=True, capture_output=True)
                text = pgn.read_text(encoding="utf-8")
                self.assertEqual(text.count('[Termination "normal"]'), 2, text)
