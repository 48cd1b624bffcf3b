"""Make an event of a table of results."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from pairwatch.adapters.common import scoring
from pairwatch.adapters.common.cells import BadCell
from pairwatch.adapters.common.grid import Line
from pairwatch.adapters.common.numbering import in_id_order, renumbered, renumbered_game
from pairwatch.adapters.common.rounds import parse_round
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.formats.table.header import Header
from pairwatch.adapters.formats.table.labels import SIDES
from pairwatch.adapters.formats.table.results.games import Games
from pairwatch.adapters.formats.table.results.points import as_single, scoring_of_results
from pairwatch.adapters.formats.table.results.rounds import numbered_rows
from pairwatch.adapters.formats.table.results.rows import Field, named_rows
from pairwatch.adapters.source import Source
from pairwatch.core.errors import Notice
from pairwatch.core.mistakes import collecting
from pairwatch.core.model import Bye, ByeKind, Scoring, Tournament, has_half_points

_FOOTBALL = Scoring(win=3.0, draw=1.0)
_REQUESTS: Mapping[float | None, ByeKind] = {0.5: ByeKind.HALF, 0.0: ByeKind.ZERO}


def read_results(header: Header, grid: Iterable[Line], source: Source, format: str) -> Reading:
    _check_columns(header, source)
    field = Field(source)
    games = Games(header, field)
    with collecting() as mistakes:
        for number, row in numbered_rows(named_rows(header, grid, field, mistakes), games):
            try:
                games.add(row, number or parse_round(row.cells.get("round", "")))
            except BadCell as bad:
                mistakes.add(source.error(bad.message, bad.remedy, row.line.number))
    games.open_the_fixtures()
    games.put_legs_in_order()
    event, lines, winners = _event(games), field.lines, games.named_winners
    _note_colours(games)
    if new := field.start_numbers():
        event = in_id_order(renumbered(event, new))
        lines = {new[number]: line for number, line in lines.items()}
        winners = [(line, renumbered_game(game, new)) for line, game in winners]
    return Reading(
        event.with_origin(entrants_listed=False, numbered=bool(new)),
        source,
        format,
        whole=False,
        lines=lines,
        notices=tuple(games.notices),
        named_winners=tuple(winners),
        stages=games.stages,
        used_columns=tuple(games.status_used),
        guesses_matches=not header.of_goals,
    )


def _check_columns(header: Header, source: Source) -> None:
    roles = header.columns.keys()
    remedy = (
        "Head the columns round, white, black, result; "
        "or round, home, away, home_points, away_points."
    )
    if len(roles & SIDES) < 2 and "match" not in roles:
        missing = "one of the two sides"
    elif not roles & {"round", "date"}:
        missing = "the round"
        remedy = 'Add a column headed round, or put a line such as "Round 1" above the header.'
    elif not header.is_scored:
        missing = "the result"
    else:
        return
    message = f"This table of results has no column for {missing}."
    raise source.error(message, remedy, header.line.number)


def _note_colours(games: Games) -> None:
    header = games.header
    if not header.has_like_sides or "neutral" in header.columns:
        return
    remedy = 'To say who had which, head the names "White" and "Black".'
    if header.sides == "colour" and "home_no" not in header.columns:
        games.note("The first name on each line was taken for White.", remedy, header.line.number)
    elif has_half_points([game for _, game in games.by_line if not game.sides_known]):
        games.note("The colours are not known.", remedy, header.line.number)


def _event(games: Games) -> Tournament:
    if points := scoring_of_results(games):
        games.by_line = [(line, as_single(game)) for line, game in games.by_line]
        games.byes = [(line, replace(bye, points=score), score) for line, bye, score in games.byes]
    rules = replace(_rules(games), scoring=points) if points else _rules(games)
    scored = (scoring.scored_game(rules, game) for _, game in games.by_line)
    return replace(
        rules,
        entrants=tuple(games.field.entrants.values()),
        games=tuple(sorted(scored, key=lambda game: game.round)),
        byes=tuple(sorted(_scored_byes(games, rules), key=lambda bye: bye.round)),
    )


def _rules(games: Games) -> Tournament:
    """An empty event, with the scoring and the length of ties that the table shows."""
    header, answer = games.header, games.source.answer("results")
    played = [game for _, game in games.by_line]
    rules = Tournament(chess=games.has_colours)
    try:
        rules = scoring.with_inferred_scoring(rules, played, header.of_goals or None, answer)
    except scoring.StrayScore as stray:
        line, _ = games.by_line[played.index(stray.game)]
        notice = Notice(stray.message, stray.remedy, games.source.name, line)
        raise scoring.games_or_matches(notice, answer) from None
    if header.of_football:
        rules = replace(rules, scoring=_FOOTBALL).with_rules(boards=None)
    if "leg1" in header.columns:
        final = (("final", 1),) * games.single_final
        rules = rules.with_rules(games_per_tie=2, games_by_round=final, boards=None)
    return rules


def _scored_byes(games: Games, rules: Tournament) -> Iterator[Bye]:
    """A plain bye in a round without games cannot come from a pairing: it was asked for."""
    paired = {game.round for _, game in games.by_line}
    for line, bye, score in games.byes:
        if bye.kind is ByeKind.PAIRING and bye.round not in paired:
            if score in _REQUESTS:
                bye = replace(bye, kind=_REQUESTS[score])
            else:
                games.note(
                    f"This bye counts only once round {bye.round} has games.",
                    "To leave someone out of a pairing, write half-point bye, "
                    "zero-point bye, full-point bye or absent.",
                    line,
                )
        yield scoring.scored_bye(rules, bye, score)
