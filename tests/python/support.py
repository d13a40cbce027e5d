"""What the python-chess tests share. The variable KACHEL names the built binary."""

import logging
import os
import unittest
from pathlib import Path

import chess.engine

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("KACHEL", str(ROOT / "target" / "release" / "kachel"))


def shared_data(relative):
    path = ROOT.parent / "shared" / "data" / relative
    if not path.exists():
        assert "KACHEL_NO_SKIP" not in os.environ, f"this test needs ../shared/data/{relative}"
        raise unittest.SkipTest(f"../shared/data/{relative} is missing")
    return path


class EngineTest(unittest.TestCase):
    """Fails if python-chess logs a warning, as it does for an illegal PV or output on stderr."""

    def setUp(self):
        self.enterContext(self.assertNoLogs("chess.engine", logging.WARNING))

    def engine(self, **options):
        engine = self.enterContext(chess.engine.SimpleEngine.popen_uci(BINARY, timeout=60))
        engine.configure(options)
        return engine
