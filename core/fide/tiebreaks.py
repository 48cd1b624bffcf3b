"""The official order: points, then FIDE's tie-breaks (C.07) or the organiser's own."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import inf
from types import MappingProxyType
from typing import NamedTuple

from pairwatch.core.errors import InputError
from pairwatch.core.fide.codes import EDITION_NAMES, Code, Edition, expanded, own_name, parse
from pairwatch.core.fide.columns import OPPONENT_SUMS, Columns, is_round_robin
from pairwatch.core.fide.scoresheets import Sheet
from pairwatch.core.fide.sums import TiebreakValue
from pairwatch.core.model import Tournament, is_chess
from pairwatch.core.standings.league_tiebreaks import (
    MEANINGS,
    league_column,
    league_terms,
    usual_codes,
)

Column = Mapping[int, float | None]  # by entrant

_BY_BOARD = {"BC", "TBR", "BBE", "EDEBT", "EDEBB", "EDET", "EDEB"}
_LOWEST_FIRST = {"TPN", "DE", "EDE", *_BY_BOARD}
_BY_RATING = {"ARO", "TPR", "PTP", "APRO", "APPO", "RTNG"}
_WITHOUT_TERMS = {"TPR", "PTP", "RTNG", "SSSC", *_LOWEST_FIRST}
_WITH_DUMMIES = {"FB", "OSB", "OBH", "CBH", "CMIX", *OPPONENT_SUMS}


class OfficialOrder(NamedTuple):
    ranks: Mapping[int, int]  # best first; those still tied share a rank
    columns: Mapping[str, Column]  # by code, in order, without the points
    edition: str  # empty if none of FIDE's tie-breaks is used
    notes: tuple[str, ...]


class Term(NamedTuple):
    """What one round adds to a tie-break."""

    round: int
    opponent: int | None
    value: float
    cut: bool
    dummy: bool  # an unplayed round, scored against a stand-in


def tiebreak_codes(event: Tournament, named: Sequence[str] = ()) -> tuple[str, ...]:
    """The named tie-breaks, else the file's, else the usual ones for the kind of event."""
    if named or event.rules.tiebreaks:
        return tuple(named or event.rules.tiebreaks)
    if not is_chess(event):
        return usual_codes(event, is_round_robin(event))
    if is_round_robin(event):
        return ("MPVGP", "EDE", "SB") if event.matches else ("DE", "WIN", "SB", "KS")
    if event.matches:
        return ("MPVGP", "EDE", "BH/C1") if event.rules.game_points_first else ("OLYMPIAD",)
    return "BH/C1", "BH", "SB"


def wanted_extras(codes: Iterable[str], names: Iterable[str]) -> tuple[str, ...]:
    """Those of the caller's own columns that a list of codes asks for."""
    asked = {own_name(code) for code in expanded(codes)}
    return tuple(name for name in names if name in asked)


def official_order(
    event: Tournament, codes: Sequence[str] = (), extra: Mapping[str, Column] = MappingProxyType({})
) -> OfficialOrder:
    """Rank by points, unless the codes place PTS themselves, and then by each code in turn.

    A code that names a column of `extra` ranks by it, highest first. Raises `InputError` for an
    unknown code, except that one from the event's own file is passed over with a note.
    """
    texts = list(dict.fromkeys(expanded(tiebreak_codes(event, codes))))
    field = Columns(event)
    ranks = dict.fromkeys(field.order, 1)
    columns: dict[str, Column] = {}
    notes: list[str] = []
    edition = ""
    for text in texts if "PTS" in texts else ["PTS", *texts]:
        column, lowest_first = extra.get(own_name(text)), False
        if text == "PTS":
            column = event.scores
        elif column is None and own_name(text) in MEANINGS:
            column = league_column(event, own_name(text), ranks)
            lowest_first = own_name(text) == "H2H"
        elif column is None:
            try:
                code = parse(text, event.matches, [*extra, *MEANINGS])
            except InputError as fault:
                if text not in expanded(event.rules.tiebreaks):
                    raise
                notes.append(f"{fault.notice.message} The file names it, but it is passed over.")
                continue
            column, edition = _column(field, code, ranks), EDITION_NAMES[field.edition]
            lowest_first = (code.name in _LOWEST_FIRST) ^ ("R" in code.options)
            notes += _caveats(field, code, column)
        ranks = refined(ranks, column, lowest_first)
        if text != "PTS":
            columns[text] = column
    return OfficialOrder(ranks, columns, edition, tuple(notes))


def tiebreak_values(event: Tournament, codes: Sequence[str] = ()) -> Mapping[str, Column]:
    return official_order(event, codes).columns


def tiebreak_terms(event: Tournament, code: str) -> Mapping[int, tuple[Term, ...]]:
    """Each entrant's tie-break round by round, where it is a sum or a mean over the rounds."""
    if own_name(code) in MEANINGS:
        found: dict[int, tuple[Term, ...]] = {}
        for id_, game, value in league_terms(event, own_name(code)):
            term = Term(game.round, game.opponent(id_), value, cut=False, dummy=False)
            found[id_] = (*found.get(id_, ()), term)
        return found
    parsed, field = parse(code, event.matches), Columns(event)
    if parsed.name in _WITHOUT_TERMS or not field.order:
        return {}
    dummies = parsed.name in _WITH_DUMMIES and (not field.round_robin or "S" in parsed.options)
    olympiad = parsed.name not in {"FB", *OPPONENT_SUMS}
    virtual = parsed.edition(field.edition) is Edition.VIRTUAL_OPPONENT
    forfeits_count = "P" in parsed.options or (olympiad and not virtual)

    def terms(sheet: Sheet, tiebreak: TiebreakValue) -> Iterator[Term]:
        for number in sorted(tiebreak.terms.keys() - {0}):
            result = sheet.get(number)  # none for a game in progress
            opponent = (
                field.order[result["opponent"] - 1] if result and result["opponent"] else None
            )
            real = result and opponent is not None and (result["played"] or forfeits_count)
            value = float(tiebreak.terms[number])
            yield Term(number, opponent, value, number in tiebreak.cut, dummies and not real)

    values = field.values(parsed, dict.fromkeys(field.order, 1))
    rows = zip(field.order, field.sheets_for(parsed), values, strict=True)
    return {entrant: tuple(terms(sheet, tiebreak)) for entrant, sheet, tiebreak in rows}


def describe(code: str) -> str:
    return MEANINGS.get(own_name(code)) or parse(code, teams=True).meaning


def _column(field: Columns, code: Code, ranks: Mapping[int, int]) -> Column:
    if not field.order:
        return {}
    try:
        values = field.values(code, ranks)
    except ArithmeticError:  # SSSC divides by a number that is 0 in the first rounds
        return dict.fromkeys(field.order)
    return {entrant: tiebreak.value for entrant, tiebreak in zip(field.order, values, strict=True)}


def _caveats(field: Columns, code: Code, column: Column) -> Iterator[str]:
    event = field.event
    unrated = not all(entrant.rating for entrant in event.entrants) and not code.number("U")
    if code.name in _BY_RATING and unrated and not any(column.values()):
        yield (
            f"{code.name} is not used, because some entrants are unrated. If the regulations give"
            f" them a rating, write it as in {code.name}/U1400."
        )
    if code.name in _BY_BOARD and event.players is None:
        yield f"{code.name} cannot compare boards, because only the match results are known."


def refined(ranks: Mapping[int, float], column: Column, lowest_first: bool) -> dict[int, int]:
    """Break the ties by one more column. Those without a value come last among them."""
    sign = 1 if lowest_first else -1
    rows = sorted(
        (rank, inf if (value := column.get(entrant)) is None else sign * value, entrant)
        for entrant, rank in ranks.items()
    )
    first_place: dict[tuple[float, float], int] = {}
    return {
        entrant: first_place.setdefault((rank, key), place)
        for place, (rank, key, entrant) in enumerate(rows, 1)
    }
