"""gacrux's own command lines, which read a TRF with gacrux's reader and none of our code."""

import json
import sys
from contextlib import suppress
from dataclasses import replace
from random import Random
from unittest.mock import patch

from gacrux.pairingchecker import pairingchecker
from gacrux.tiebreakchecker import tiebreakchecker

from pairwatch.core.errors import NoLegalPairing
from pairwatch.core.fide.pairing import pair_dutch
from pairwatch.core.model import Ban, Declaration, Structure
from pairwatch.core.options import Options
from support.events import trf
from support.swiss_events import untidy_event, with_results


def _run(command, folder, data, *arguments):
    given, answer = folder / "event.trf", folder / "answer.json"
    given.write_bytes(data)
    answer.write_text("{}")
    line = ["gacrux", "-i", str(given), "-f", "TRF", "-o", str(answer), *arguments]
    with patch.object(sys, "argv", line), suppress(SystemExit):
        command().common_main()
    return json.loads(answer.read_bytes())


def gacrux_pairs(folder, data, *arguments):
    """The boards as a set, with 0 for the bye's opponent. Empty if gacrux refuses the file."""
    result = _run(pairingchecker, folder, data, "-p", *arguments).get("pairingResult") or {}
    return {tuple(pair) for pair in result.get("pairs") or ()}


def gacrux_table(folder, data, codes, *arguments):
    """Each entrant's rank and tie-breaks."""
    answer = _run(tiebreakchecker, folder, data, *arguments, "-t", "PTS", *codes)
    return {
        row["cid"]: (row["rank"], [v if v is None else float(v) for v in row["tiebreakScore"][1:]])
        for row in (answer.get("tiebreakResult") or {}).get("competitors", ())
    }


def trf_for_gacrux(event):
    """gacrux takes accelerations from record 250 only."""
    lines = (
        f"250      {a.points:4.1f} {a.round:3} {a.round:3} {a.entrant:4} {a.entrant:4}\r\n"
        for a in event.constraints.accelerations
    )
    return trf(event.with_constraints(accelerations=())) + "".join(lines).encode()


def pairs_of(pairing):
    return {(b.home, b.away) for b in pairing.boards} | {(entrant, 0) for entrant in pairing.byes}


def dutch_rounds(seed, sizes=(8, 24)):
    """Play an untidy event of rated individuals, and yield it before each round with the round."""
    random = Random(seed)
    while (event := untidy_event(random, random.randint(*sizes))).matches:
        pass
    new = {old: number for number, old in enumerate(sorted(event.by_id), 1)}
    entrants = (replace(e, id=new[e.id], rating=2500 - 17 * new[e.id]) for e in event.entrants)
    event = (
        replace(
            event,
            entrants=tuple(sorted(entrants, key=lambda entrant: entrant.id)),
            byes=tuple(replace(bye, entrant=new[bye.entrant]) for bye in event.byes),
        )
        .with_constraints(
            # gacrux reads a ban only from record 260, which is written for one with rounds.
            bans=tuple(
                Ban(frozenset(map(new.get, b.entrants)), range(1, 10))
                for b in event.constraints.bans
            ),
            accelerations=tuple(
                replace(a, entrant=new[a.entrant]) for a in event.constraints.accelerations
            ),
            forced_sides=(),
        )
        .with_origin(declared=Declaration(Structure.SWISS, "it says so", "FIDE_DUTCH"))
    )
    with suppress(NoLegalPairing):
        for _ in range(event.planned_rounds):
            pairing = pair_dutch(event, Options())
            yield event, pairing
            event = with_results(random, event, pairing)
            event = replace(event, games=tuple(replace(g, sides_known=True) for g in event.games))
