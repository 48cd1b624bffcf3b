"""Play knockouts in the npm package brackets-manager, with pairwatch pairing the rounds."""

import json
import subprocess
from itertools import product
from pathlib import Path
from random import Random

from pairwatch.adapters import registry
from pairwatch.adapters.source import Source
from pairwatch.core.errors import NothingToPair
from pairwatch.core.options import Options
from pairwatch.job.prepare import prepare
from pairwatch.job.settings.keys import Settings

SIZES = (2, 3, 5, 6, 8, 11, 16, 23)
SYSTEMS = ("knockout", "random", "fixed")
FORMAT = "brackets-manager"


class Library:
    def __init__(self, process):
        self.process = process

    def ask(self, to, **request):
        print(json.dumps({"to": to, **request}), file=self.process.stdin, flush=True)
        answer = json.loads(self.process.stdout.readline())
        assert "error" not in answer, answer["error"]
        return answer["value"]


def job_of(system, *files):
    readings = [registry.read(Source(f"file {n}", text.encode())) for n, text in enumerate(files)]
    return prepare(readings, Settings(options=Options(system=system, seed=1)))


def draw_of(data):
    """Who stands where, and in what state, whatever the participants' ids."""
    names = {each["id"]: each["name"] for each in data["participant"]}
    return [
        (
            row["status"],
            *(row[s] and names.get(row[s]["id"], "?") for s in ("opponent1", "opponent2")),
        )
        for row in data["match"] + data["match_game"]
    ]


def first_file(library, entries, size, origin):
    if origin == "ours":
        return json.loads(registry.write(job_of(None, entries).report(), FORMAT).data)
    series = {"matchesChildCount": 3, "consolationFinal": size > 3} if origin == "series" else {}
    settings = {"size": 1 << (size - 1).bit_length(), **series}
    return library.ask("create", names=[f"E{n}" for n in range(size)], settings=settings)


def play_event(library, size, system, origin, every_round):
    """Return how many of the rounds moved finished matches."""
    dice = Random(size)
    rows = (f"E{n},{dice.randint(1500, 2400)},{dice.choice([30, 90, 300])}" for n in range(size))
    entries = "\n".join(["name,rating,rd", *rows])
    data, rewired = first_file(library, entries, size, origin), 0
    for number in range(1, (size - 1).bit_length() + 1):
        boards = None
        if every_round or number == 1:
            job = job_of(system, json.dumps(data), entries)
            pairing = job.pair()
            boards = [[job.event.by_id[e].name for e in (b.home, b.away)] for b in pairing.boards]
            written = registry.write(job.report(pairing), FORMAT)
            data = json.loads(written.data)
            rewired += any("rewired" in loss for loss in written.losses)
        if number == 1:
            assert draw_of(library.ask("redraw", data=data)) == draw_of(data)
        played = library.ask("play", data=data, luck=dice.randrange(1000))
        assert boards is None or sorted(map(sorted, played["pairs"])) == sorted(map(sorted, boards))
        data = played["data"]
    standings = library.ask("standings", data=data)
    assert sorted(row["name"] for row in standings) == sorted(f"E{n}" for n in range(size))
    try:
        job_of(system, json.dumps(data), entries).pair()
    except NothingToPair as ending:
        assert f"{standings[0]['name']} has won" in str(ending), ending
        return rewired
    raise AssertionError("the library has a winner, but pairwatch pairs another round")


def main():
    command = ["node", str(Path(__file__).with_name("host.js"))]
    cases = list(product(SIZES, SYSTEMS, ("ours", "library", "series"), (True, False)))
    rewired = 0
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as node:
        for case in cases:
            try:
                rewired += play_event(Library(node), *case)
            except Exception as failure:
                failure.add_note(f"size, system, origin, paired every round: {case}")
                raise
    assert rewired, "no tree was rewired, so that was not checked"
    print(f"brackets-manager played {len(cases)} events to the end, with {rewired} rounds rewired.")


if __name__ == "__main__":
    main()
