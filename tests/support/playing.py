"""Play an event to its end through a running daemon, as an arbiter with a spreadsheet does."""

import csv
import json
import re
from dataclasses import dataclass, field
from io import StringIO

from support.running import daemon, eventually

_OVER = re.compile(r"is finished|knockout is over")


@dataclass
class Played:
    sheets: dict = field(default_factory=dict)  # the filled rows by round
    pairings: dict = field(default_factory=dict)  # pairings.json by round
    texts: list = field(default_factory=list)  # every file under out/, at every round
    status: str = ""
    standings: dict = field(default_factory=dict)


def play_through_daemon(folder, fill, events=1):
    """Fill in and save each sheet that the daemon writes. Returns a `Played` by folder of out/.

    `fill(rows)` gets a sheet's rows as dicts, and changes them or returns others. It may add keys.
    """
    played = {}

    def is_over(out):
        return _OVER.search((out / "status.txt").read_text("utf-8").split("\n")[1])

    def next_step():
        outs = [status.parent for status in folder.glob("out/*/status.txt")]
        for out in outs:
            for sheet in out.glob("pairings-round-*.csv"):
                number = int(sheet.name.split("-")[2])
                pairing = json.loads((out / "pairings.json").read_bytes())
                new = number not in played.setdefault(out.name, Played()).sheets
                if new and pairing["round"] == number:
                    return out, pairing, sheet.read_text("utf-8-sig"), _texts(out)
        return len(outs) == events and all(map(is_over, outs)) and "over"

    with daemon(folder):
        try:
            while (step := eventually(next_step)) != "over":
                out, pairing, sheet, texts = step
                rows = list(csv.DictReader(StringIO(sheet)))
                rows = fill(rows) or rows
                event, number = played[out.name], pairing["round"]
                event.sheets[number], event.pairings[number] = rows, pairing
                event.texts += texts
                _save(rows, folder / f"results-{out.name}-{number}.csv")
        except AssertionError as stuck:
            said = (path.read_text("utf-8") for path in folder.glob("out/**/status.txt"))
            raise AssertionError("\n".join(said)) from stuck
        for name, event in played.items():
            out = folder / "out" / name
            event.texts += eventually(lambda out=out: _texts(out))
            event.status = (out / "status.txt").read_text("utf-8")
            event.standings = json.loads((out / "standings.json").read_bytes())
    return played


def _texts(out):
    kinds = (".txt", ".csv", ".json", ".html", ".xml")
    return [path.read_text("utf-8-sig") for path in out.iterdir() if path.suffix in kinds]


def _save(rows, path):
    text = StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(key for row in rows for key in row)))
    writer.writeheader()
    writer.writerows(rows)
    path.write_text(text.getvalue(), "utf-8", newline="")
