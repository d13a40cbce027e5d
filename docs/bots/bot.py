"""A starter bot for all three games. It speaks UCI, and grabs material or a mate in one.

It knows no rules: it asks a `kachel` process for the legal moves and for where they lead.
Usage: python3 bot.py [PATH_TO_KACHEL]
"""

import random
import subprocess
import sys

VALUES = {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9}
MATE = 1000


class Rules:
    """Answers questions about positions, each given as a UCI `position` command."""

    def __init__(self, program: str) -> None:
        self.process = subprocess.Popen(
            [program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )

    def send(self, commands: str) -> None:
        print(commands, file=self.process.stdin, flush=True)

    def ask(self, commands: str, last: str) -> dict[str, str]:
        """The lines `name: value` of the answer, up to the one that is named `last`."""
        self.send(commands)
        answer = {}
        for line in self.process.stdout or ():
            if line.startswith("info string error"):
                raise ValueError(line)
            name, colon, value = line.strip().partition(": ")
            if colon:
                answer[name] = value
            if name == last:
                return answer
        raise EOFError("kachel has ended")

    def legal_moves(self, position: str) -> list[str]:
        return list(self.ask(f"{position}\ngo perft 1", "Nodes searched"))[:-1]

    def after(self, position: str, move: str) -> tuple[str, str]:
        """The FEN and the status after a move."""
        moves = "" if "moves" in position.split() else " moves"
        answer = self.ask(f"{position}{moves} {move}\nd", "Status")
        return answer["Fen"], answer["Status"]


def score(fen: str, status: str) -> int:
    """What a position is worth to the side that has just moved."""
    if status != "ongoing":
        return MATE if status == "checkmate" else 0
    rows, side_to_move = fen.split()[:2]
    for_white = sum(VALUES.get(c.lower(), 0) * (1 if c.isupper() else -1) for c in rows)
    return for_white if side_to_move == "b" else -for_white


def choose(rules: Rules, position: str) -> str:
    moves = rules.legal_moves(position)
    random.shuffle(moves)
    return max(moves, key=lambda move: score(*rules.after(position, move)), default="0000")


def main() -> None:
    rules = Rules(sys.argv[1] if len(sys.argv) > 1 else "kachel")
    position = "position startpos"
    for line in sys.stdin:
        match line.split():
            case ["uci"]:
                variants = "var chess var sliding-gap var schachen"
                print("id name Python bot")
                print(f"option name UCI_Variant type combo default chess {variants}")
                print("uciok", flush=True)
            case ["isready"]:
                print("readyok", flush=True)
            case ["setoption", "name", "UCI_Variant", *_]:
                rules.send(line.strip())
            case ["position", *_]:
                position = line.strip()
            case ["go", *_]:
                print(f"bestmove {choose(rules, position)}", flush=True)
            case ["quit"]:
                break
    rules.process.communicate("quit\n")


if __name__ == "__main__":
    main()
