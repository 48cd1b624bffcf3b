"""The records that describe the event and steer its pairing."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from pairwatch.adapters.common.dates import possible_dates
from pairwatch.adapters.common.fixed_width import plain_name
from pairwatch.adapters.formats.trf.records import Records
from pairwatch.core.fide.baku import baku_points
from pairwatch.core.model import Acceleration, Ban, Declaration, Side, Structure, Tournament

_STRUCTURES = (
    (r"DOUBLE.?ELIM", Structure.DOUBLE_ELIMINATION),
    (r"KNOCK.?OUT|ELIMINA|\bK\.?O\b", Structure.KNOCKOUT),
    (r"ROBIN|BERGER|SCHILLER|SCHEVENINGEN|ALL.PLAY.ALL|RUNDENT", Structure.ROUND_ROBIN),
    (r"SWISS|DUTCH|DUBOV|BURSTEIN|FIDE.TEAM|SCHWEIZER|SUIZO|SUISSE|SVIZZERO", Structure.SWISS),
)
_CYCLES = re.compile(r"DOUBLE|DOPPEL|DOBLE|_G([2-9])\b", re.I)


def with_header(records: Records, event: Tournament) -> Tournament:
    declared = read_declaration(records)
    event = replace(
        event,
        name=plain_name(records.value("012")),
        planned_rounds=planned_rounds(records, event),
        rules=replace(event.rules, tiebreaks=_tiebreaks(records), first_side=_first_side(records)),
        constraints=replace(event.constraints, bans=tuple(dict.fromkeys(_bans(records, event)))),
        origin=replace(event.origin, start_date=_start_date(records), declared=declared),
    )
    if declared.structure is Structure.ROUND_ROBIN and (found := _CYCLES.search(declared.evidence)):
        event = event.with_rules(cycles=int(found[1] or 2))
    end = event.planned_rounds and max(event.planned_rounds, event.last_round)
    byes = tuple(bye for bye in event.byes if end is None or bye.round <= end)
    if accelerations := _accelerations(records, event):
        event = event.with_constraints(accelerations=accelerations)
    return event if byes == event.byes else replace(event, byes=byes)


def read_declaration(records: Records) -> Declaration:
    for code in ("192", "092"):
        text = plain_name(records.value(code))
        coded = text.upper()
        for pattern, structure in _STRUCTURES:
            if re.search(pattern, coded):
                fide = code == "192" and structure is Structure.SWISS and coded.startswith("FIDE_")
                return Declaration(structure, f"record {code} says {text}", coded if fide else "")
    evidence = "the TRF names no system, and most such files are of Swiss events"
    return Declaration(Structure.SWISS, evidence, assumed=True)


def _start_date(records: Records) -> date | None:
    starts, ends = (possible_dates(records.value(code)) for code in ("042", "052"))
    spans = (((end - start).days, start) for start in starts for end in ends)
    # The last day settles the order of day and month if only one order makes a short event.
    short = list(dict.fromkeys(start for days, start in spans if 0 <= days <= 21))
    likely = short or starts
    if len(likely) > 1:
        message = f"The start date can be read in two ways, and is taken as {likely[0]:%d %B %Y}."
        records.note(message, "Write it as YYYY/MM/DD if that is wrong.", records.last("042"))
    return likely[0] if likely else None


def planned_rounds(records: Records, event: Tournament) -> int | None:
    paired = event.last_round
    lines = [line for line in records.all("142", "XXR", "TNR") if line.value]
    counts = {records.round(line, line.value.split()[0]) for line in lines} - {0}
    if len(counts) > 1:
        message = f"The file plans both {min(counts)} and {max(counts)} rounds."
        raise records.error(lines[-1], message, "Make records 142 and XXR agree.")
    if counts and min(counts) < paired and not _is_cut_after(event, min(counts)):
        message = f"The file plans {min(counts)} rounds but holds {paired}, so the plan is ignored."
        records.note(message, "Correct the number of rounds.", lines[-1])
        return None
    return min(counts, default=None)


def _is_cut_after(event: Tournament, number: int) -> bool:
    """Whether only the leaders play on: the field shrinks by more than withdrawals explain."""
    games = Counter(game.round for game in event.games)
    return games[number + 1] < 0.75 * games[number]


def _tiebreaks(records: Records) -> tuple[str, ...]:
    codes = re.findall(r"[^,\s]+", records.value("212") or records.value("202"))
    return tuple(codes[1:] if codes and codes[0].upper() == "PTS" else codes)


def _first_side(records: Records) -> Side:
    side = Side.HOME
    for line in records.all("152", "XXC"):
        for word in line.value.lower().split():
            if word[0] in "wb":
                side = Side.HOME if word[0] == "w" else Side.AWAY
            elif word != "rank":
                raise records.misplaced(line, word, "the first colour")
    return side


def _bans(records: Records, event: Tournament) -> Iterator[Ban]:
    for line in records.all("260", "XXP", "FOR"):
        if line.code == "260":
            rounds = records.rounds(line, line.text[4:7], line.text[7:11])
            yield Ban(frozenset(records.ids(line, line.text[11:], event.by_id)), rounds)
        elif line.code == "XXP" or line.value[:1].isdecimal():
            yield Ban(frozenset(records.ids(line, line.value, event.by_id)))


def _accelerations(records: Records, event: Tournament) -> tuple[Acceleration, ...]:
    bonus: dict[tuple[int, int], float | None] = {}
    highest = max(event.by_id, default=0)
    for line in records.all("250"):
        text = line.text
        match, game = records.points(line, text[4:8]), records.points(line, text[8:13])
        by_match = event.matches and not event.rules.game_points_first
        points = (match or game) if by_match else (game or match)
        first = records.whole(line, text[21:26], "a start number")
        last = records.whole(line, text[26:31], "a start number") or first
        rounds = records.rounds(line, text[13:17], text[17:21])
        for entrant in filter(event.by_id.__contains__, range(first, min(last, highest) + 1)):
            bonus.update({(number, entrant): points for number in rounds})
    for line in records.all("XXA"):
        records.source.check_limits(rounds=(len(line.text) - 8) // 5)
        for entrant in records.ids(line, line.text[4:8], event.by_id):
            for number, start in enumerate(range(8, len(line.text), 5), 1):
                bonus[number, entrant] = records.points(line, line.text[start : start + 5])
    baku = "BAKU" in records.value("192").upper() or records.value("ACC").lower() in ("true", "1")
    if baku and not bonus:
        bonus.update(_baku(records, event))
    return tuple(
        Acceleration(entrant, number, points)
        for (number, entrant), points in sorted(bonus.items())
        if points
    )


def _baku(records: Records, event: Tournament) -> dict[tuple[int, int], float]:
    """The Baku points by round and entrant, for a file that asks for them but lists none."""
    if not event.planned_rounds or event.rules.game_points_first:
        message = "The file asks for Baku acceleration, but its points cannot be worked out."
        records.note(f"{message} None are added.", "Give them in record 250.")
        return {}
    bonuses = baku_points(event, event.planned_rounds)
    records.note(
        "The file asks for Baku acceleration without listing it, so the first "
        f"{len({bonus.entrant for bonus in bonuses})} entrants are accelerated up to round "
        f"{max((bonus.round for bonus in bonuses), default=0)}.",
        "If your regulations name another group, give it in record 250.",
    )
    return {(bonus.round, bonus.entrant): bonus.points for bonus in bonuses}
