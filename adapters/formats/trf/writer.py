"""Write a TRF: the host's own file brought up to date, or a fresh one."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain

from pairwatch.adapters.common.fixed_width import one_line
from pairwatch.adapters.common.numbering import renumbered
from pairwatch.adapters.common.single_games import new_numbers, one_game_a_round
from pairwatch.adapters.common.start_numbers import is_knockout
from pairwatch.adapters.contract import Heading, Reading, Report, Written
from pairwatch.adapters.formats.trf.header_lines import (
    header_groups,
    listed_requests,
    request_lines,
    rule_groups,
)
from pairwatch.adapters.formats.trf.losses import losses
from pairwatch.adapters.formats.trf.matches import pairing_bye_values, with_game_points
from pairwatch.adapters.formats.trf.patch import Patch
from pairwatch.adapters.formats.trf.player_lines import player_lines, rank_fields
from pairwatch.adapters.formats.trf.reader import FORMAT, read
from pairwatch.adapters.formats.trf.records import Records
from pairwatch.adapters.formats.trf.style import Style
from pairwatch.adapters.formats.trf.team_lines import match_groups, team_line
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError
from pairwatch.core.fide.first_side import first_side
from pairwatch.core.model import Declaration, Side, Structure, Tournament
from pairwatch.core.pairing.knockout.detection import eliminates_losers
from pairwatch.core.pairing.systems import SYSTEMS
from pairwatch.core.progress import count_results
from pairwatch.core.seeding import with_stated_seeds

DEFAULT_STYLE = Style()


def write(report: Report, style: Style = DEFAULT_STYLE) -> Written:
    """The event with its next round in the cells and its standings in the rank field."""
    event = report.pairing.added_to(report.event) if report.pairing else report.event
    if _is_an_undeclared_knockout(report):
        event = event.with_origin(declared=Declaration(Structure.KNOCKOUT, "it is paired as one"))
    own = [
        reading
        for reading in report.readings
        if reading.format == FORMAT and reading.event.matches == event.matches
    ]
    if own and not new_numbers(event) and one_game_a_round(event) is event:
        latest = max(reversed(own), key=lambda reading: reading.event.last_round)
        ranks = _ranks(report, count_results(latest.event))
        return _patched(latest, event, ranks, report.event.last_round, style)
    ranks = _ranks(report, 0)
    if not (event.matches or is_knockout(report)):
        event = with_stated_seeds(event)
        # White may be only the default, and other engines obey the colour that is stated.
        if first_side(event) is Side.AWAY:
            event = event.with_rules(first_side=Side.AWAY)
    written = _fresh(_with_new_byes_valued(event, report.event.last_round, None), ranks, style)
    return replace(written, data=_with_heading(written.data, report.heading))


def _with_heading(data: bytes, heading: Heading) -> bytes:
    """Put the place, the last day, the arbiter and the time control below the name."""
    end = f"{heading.end_date:%Y/%m/%d}" if heading.end_date else ""
    given = {"022": heading.place, "052": end, "102": heading.arbiter, "122": heading.time_control}
    lines = "".join(f"{code} {one_line(text)}\r\n" for code, text in given.items() if text)
    return data.replace(b"\r\n", b"\r\n" + lines.encode(), 1)


def _ranks(report: Report, results_in_file: int) -> Mapping[int, int]:
    """The deciding order. Without standings or new results, a file keeps its own ranks."""
    if report.standings:
        return {row.id: row.rank for row in report.standings.rows}
    if count_results(report.event) == results_in_file:
        return {}
    from pairwatch.core.standings.official import deciding_ranks

    return deciding_ranks(report.event, report.options)


def write_anew(report: Report, style: Style) -> Written:
    """A new file, for a program that cannot be given another's TRF as it stands."""
    written = write(replace(report, readings=()), style)
    exports = (Records(file.source) for file in report.readings if file.format == FORMAT)
    if any(records.value("032", "102", "112", "122", "132") for records in exports):
        lost = "The place, the arbiters, the time control and the round dates are left out."
        return replace(written, losses=(*written.losses, lost))
    return written


def _is_an_undeclared_knockout(report: Report) -> bool:
    """Whether this is a knockout, other than a top cut, whose file would read as a Swiss."""
    event = report.event
    system = SYSTEMS.get(report.pairing.system) if report.pairing else None
    if system is None or system.structure is not Structure.KNOCKOUT:
        return False
    return not event.origin.stated and eliminates_losers(event) is not False


def _pairing_bye_game_points(event: Tournament, declared: float | None = None) -> float | None:
    values = (bye.game_points for bye in event.allocated_byes)
    return next((value for value in (declared, *values) if value is not None), None)


def _with_new_byes_valued(event: Tournament, settled: int, declared: float | None) -> Tournament:
    """Give the new round's bye its game points, which a pairing does not hold."""
    if not event.matches:
        return event
    usual = _pairing_bye_game_points(event, declared)
    byes = (
        with_game_points(event, bye, usual) if bye.round > settled else bye for bye in event.byes
    )
    return replace(event, byes=tuple(byes))


def _patched(
    reading: Reading, event: Tournament, ranks: Mapping[int, int], settled: int, style: Style
) -> Written:
    source = reading.source
    if event == reading.event and not ranks:
        return Written(source.data)
    patch = Patch(reading, style)
    declared = pairing_bye_values(patch.records)[1] if event.matches else None
    event = _with_new_byes_valued(event, settled, declared)
    patch.update(event, ranks, settled, _pairing_bye_game_points(event, declared))
    lost = list(losses(event, patch.style, reading.event))
    text, body = patch.text(), source.text.encode(source.encoding, errors="replace")
    if not source.data.endswith(body):
        lost.append("Some of the file's bytes are not text, so it is written again in UTF-8.")
        return Written(text.encode(errors="replace"), tuple(lost))
    data = text.encode(source.encoding, errors="replace")
    if data.decode(source.encoding) != text:
        lost.append(f"Letters that the file's encoding, {source.encoding}, lacks are written as ?.")
    byte_order_mark = source.data[: len(source.data) - len(body)]
    return Written(byte_order_mark + data, tuple(dict.fromkeys(lost)))


def _fresh(event: Tournament, ranks: Mapping[int, int], style: Style) -> Written:
    lost = list(losses(event, style, Tournament()))
    if numbers := new_numbers(event):
        event = renumbered(event, numbers)
        ranks = {numbers[who]: rank for who, rank in ranks.items()}
        lost.append("The ids do not fit TRF's columns, so the entrants are numbered from 1.")
    spread = one_game_a_round(event)
    if spread is not event:
        lost.append("TRF has one game a round, so each game of a series has a round of its own.")
    if not spread.planned_rounds:
        lost.append("The number of rounds is not given, and pairing programs ask for it.")
    data = _encoded(spread, ranks, style)
    if spread.players and not _boards_give_the_matches(spread, data):
        lost.append(
            "The boards do not add up to the match scores, so only the matches are written."
        )
        data = _encoded(replace(spread, players=None), ranks, style)
    return Written(data, tuple(dict.fromkeys(lost)))


def _boards_give_the_matches(event: Tournament, data: bytes) -> bool:
    """Whether the boards add up to the matches' scores, which readers compute from them."""
    try:
        back = read(Source("", data)).event
    except InputError:
        return False
    return (back.points, back.game_points) == (event.points, event.game_points)


def _encoded(event: Tournament, ranks: Mapping[int, int], style: Style) -> bytes:
    lines = [*chain(*header_groups(event, style).values())]
    if event.matches:
        if event.players:
            lines += player_lines(event.players, event.players.by_id, {}, style, "+")
        places = rank_fields(event, ranks)
        lines += [team_line(event, event.by_id[who], places[who], style) for who in sorted(places)]
        lines += chain(*match_groups(event, _pairing_bye_game_points(event), {}).values())
    else:
        lines += player_lines(event, event.by_id, ranks, style)
    lines += chain(request_lines(listed_requests(event)), *rule_groups(event).values())
    return "".join(f"{line}\r\n" for line in lines).encode()
