"""The demo: a real watcher, and an arbiter played by the program."""

import csv
import json
from collections.abc import Iterable, Sequence
from importlib.resources import files
from io import StringIO
from itertools import groupby
from pathlib import Path
from queue import SimpleQueue
from random import Random
from threading import Thread
from typing import Any

from pairwatch.daemon.watched import OUTPUT_FOLDER, EventStatus, Folder, Watcher
from pairwatch.job.files import write_atomically

_DATA = files("pairwatch.cli") / "data"
_TIMEOUT_SECONDS = 120


def demonstrate(root: Path) -> None:
    write_atomically(root / "olympiad" / "pairwatch.yaml", b"system: swiss\nrounds: 11\n")
    write_atomically(root / "club-cup" / "pairwatch.yaml", b"system: knockout\n")
    arbiter = _Arbiter(root)
    folder = Folder(root)
    daemon = Watcher(folder, arbiter.answers.put)
    thread = Thread(target=daemon.run)
    thread.start()
    try:
        _olympiad(arbiter)
        _knockout(arbiter)
    finally:
        daemon.stop()
        thread.join()
    folder.draw_pages()
    print("\nThe files are here. Open index.html in a browser, and status.txt in any editor.")
    for path in sorted((root / OUTPUT_FOLDER).glob("*/*")):
        print(f"  {path}")
    print('\nFor your own event, run "pairwatch watch FOLDER" and export into that folder.')


class _Arbiter:
    def __init__(self, root: Path) -> None:
        self.answers: SimpleQueue[EventStatus] = SimpleQueue()
        self._root = root

    def drop(self, name: str, rows: Iterable[Sequence[object]]) -> EventStatus:
        """Save a table in the watched folder, and wait for the daemon's answer to it."""
        table = StringIO()
        csv.writer(table).writerows(rows)
        write_atomically(self._root / name, table.getvalue().encode())
        while True:
            status = self.answers.get(timeout=_TIMEOUT_SECONDS)
            if status.problems:
                raise status.problems[0]
            if any(found.name == name for found in status.read):
                return status

    def output(self, status: EventStatus, name: str) -> Any:
        """What the daemon wrote in a JSON file, or `None` if it wrote none."""
        path = self._root / OUTPUT_FOLDER / status.folder / name
        return json.loads(path.read_bytes()) if path.exists() else None


def _table(name: str) -> list[list[str]]:
    return list(csv.reader((_DATA / name).read_text("utf-8").splitlines()))


def _olympiad(arbiter: _Arbiter) -> None:
    print("The 2010 Chess Olympiad: each round's real results are dropped into a watched folder.\n")
    header, *matches = _table("olympiad2010.csv")
    for number, rows in groupby(matches, key=lambda row: int(row[0])):
        status = arbiter.drop(f"olympiad/round-{number:02}.csv", [header, *rows])
        table = arbiter.output(status, "standings.json")["rows"]
        line = f"After round {number:2}: {table[0]['name']} ranks first"
        if pairing := arbiter.output(status, "pairings.json"):
            top = pairing["boards"][0]
            line += f"; proposed top match {top['home_name']} - {top['away_name']}"
        print(f"  {line}.", flush=True)
    print("\n  Final standings by points and tie-breaks, with the least-squares (LLSM) rank:")
    for row in table[:5]:
        beside = f"LLSM rank {row['ranks']['llsm']}, weight {row['weights']['llsm']:.4f}"
        print(f"  {row['rank']:4}  {row['name']:10} {row['points']:g} points  {beside}")


def _knockout(arbiter: _Arbiter) -> None:
    print("\nA knockout of six, paired so that the best entrant most likely goes through.\n")
    header, *entrants = _table("club-cup.csv")
    status = arbiter.drop("club-cup/entries.csv", [header, *entrants])
    dice = Random(2010)
    while True:
        pairing = arbiter.output(status, "pairings.json")
        number, is_final = pairing["round"], len(pairing["boards"]) == 1
        rows = [["round", "white", "black", "result"]]
        for board in pairing["boards"]:
            result = "" if is_final else dice.choice(["1-0", "0-1"])
            rows.append([number, board["home_name"], board["away_name"], result])
        rows += [[number, entrants[bye - 1][0], "bye", ""] for bye in pairing["byes"]]
        print(f"  Round {number}: the best entrant advances with chance {pairing['utility']:.0%}.")
        for _, white, black, result in rows[1:]:
            print(f"    {white} - {black}  {result}".rstrip(), flush=True)
        if is_final:
            print("  The final is paired, and waits for its result.")
            return
        status = arbiter.drop(f"club-cup/round-{number}.csv", rows)
