"""One round as the wall shows it: by board and by name."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from pairwatch.adapters.page.alphabet import alphabetical
from pairwatch.adapters.page.contents import Announcement
from pairwatch.core.model import ByeKind, Entrant, Game, Tournament
from pairwatch.core.pairing.review import as_paired, paired_entrants
from pairwatch.core.pairing.systems import SYSTEMS
from pairwatch.core.progress import latest_result, open_games
from pairwatch.core.results import Board, Pairing
from pairwatch.core.wording import BYE_NAMES, counted, points_text

COMPLETE, FINISHED = "Complete", "Finished"  # a round, and the whole event
_NOT_PAIRED = "not paired"


@dataclass(frozen=True, slots=True)
class Seat:
    entrant: Entrant
    points: str  # before the round


@dataclass(frozen=True, slots=True)
class BoardRow:
    """A board. Without a number and an `away` it is a bye or an absence, named by `result`."""

    number: int | None
    home: Seat
    away: Seat | None
    result: str
    reason: str = ""
    sides_known: bool = True
    marked: bool = False  # the arbiter must see to it

    @property
    def forfeited(self) -> bool:
        return self.away is not None and "f" in self.result


@dataclass(frozen=True, slots=True)
class NameRow:
    seat: Seat
    table: BoardRow
    side: str  # "home", "away", or nothing
    opponent: Seat | None


@dataclass(frozen=True)
class Round:
    number: int
    state: str  # in a few words
    provisional: bool
    complete: bool
    tables: Sequence[BoardRow]
    numbers_guessed: bool  # another program paired it, and its file gives no board numbers

    @property
    def by_name(self) -> list[NameRow]:
        places = []
        for table in self.tables:
            sided = table.away and table.sides_known
            places.append(NameRow(table.home, table, "home" if sided else "", table.away))
            if table.away:
                places.append(NameRow(table.away, table, "away" if sided else "", table.home))
        return sorted(places, key=lambda place: alphabetical(place.seat.entrant.name))


def current_round(event: Tournament) -> Announcement | None:
    """The round in play, else the last. A round robin's file may hold all rounds in advance."""
    if not event.games:
        return None
    reached = latest_result(event)
    ahead = (game.round for game in open_games(event) if game.round >= reached)
    return Announcement(as_paired(event, min(ahead, default=event.last_round)), playing=True)


def round_of(
    event: Tournament,
    announced: Announcement,
    expected: Collection[int],
    undecided: Collection[int] = (),
) -> Round:
    """A round as the page shows it.

    Those `expected` to play are listed even if the pairing leaves them out. The `undecided` are in
    ties that go on, whatever the results so far.
    """
    pairing = announced.pairing
    scores = event.after_round(pairing.round - 1).scores
    seats = {
        entrant.id: Seat(entrant, points_text(scores[entrant.id])) for entrant in event.entrants
    }
    seats |= {entrant.id: Seat(entrant, "") for entrant in announced.gone}
    games = defaultdict(list)
    for game in event.games:
        if announced.playing and game.round == pairing.round:
            games[game.entrants].append(game)
    in_order = pairing.system in SYSTEMS or announced.gone
    boards = pairing.boards if in_order else _by_score(pairing.boards, scores)
    played = [games[board.entrants] for board in boards]
    given = _hosts_numbers(played)
    numbers = given or range(1, len(boards) + 1)
    tables = [
        BoardRow(
            number,
            seats[board.home],
            seats[board.away],
            ", ".join(filter(None, (_result(game, board.home) for game in board_games))),
            board.reason,
            all(game.sides_known for game in board_games),
            not announced.marked.isdisjoint((board.home, board.away)),
        )
        for number, board, board_games in zip(numbers, boards, played, strict=True)
    ]
    tables.sort(key=lambda table: table.number or 0)
    unpaired = _without_a_board(pairing, expected)
    for id_, why in unpaired.items():
        reason, marked = pairing.bye_reasons.get(id_, ""), id_ in announced.marked
        tables.append(BoardRow(None, seats[id_], None, why, reason, marked=marked))
    done = sum(
        all(not game.is_open for game in board_games) and board_games[0].home not in undecided
        for board_games in played
        if board_games
    )
    complete = announced.playing and done == len(played)
    # A table of results may so far hold only the boards that have finished.
    whole = not (event.origin.entrants_listed and _NOT_PAIRED in unpaired.values())
    state = (COMPLETE if whole else "Results so far") if complete else _state(announced, done)
    guessed = not given and pairing.system not in SYSTEMS
    return Round(pairing.round, state, announced.provisional, complete, tables, guessed)


def score_text(game: Game, first: int, in_full: bool = True) -> str:
    """A result with one side's points first, or nothing while it is open."""
    if game.is_open:
        return ""
    points = game.points_of(first), game.points_of(game.opponent(first))
    return "–".join(map(points_text, points[: 1 + in_full])) + ("" if game.played else "f")


def _result(game: Game, first: int) -> str:
    text = score_text(game, first)
    if goals := game.detail.shoot_out:
        text += " ({}–{} pens)".format(*(goals if game.home == first else goals[::-1]))
    return text


def _hosts_numbers(played: Sequence[Sequence[Game]]) -> Sequence[int]:
    """The host's board numbers where it gives them all, since those are on the tables."""
    given = [games[0].board for games in played if games and games[0].board]
    return given if len(set(given)) == len(played) else ()


def _by_score(boards: Sequence[Board], scores: Mapping[int, float]) -> Sequence[Board]:
    """Put boards that a file lists merely by start number in the usual order, leaders first."""

    def order(board: Board) -> tuple[float, float, int]:
        pair = scores[board.home], scores[board.away]
        return -max(pair), -sum(pair), min(board.home, board.away)

    listings = [board.home for board in boards], [min(board.home, board.away) for board in boards]
    return sorted(boards, key=order) if any(ids == sorted(ids) for ids in listings) else boards


def _without_a_board(pairing: Pairing, expected: Collection[int]) -> dict[int, str]:
    paired = set(paired_entrants(pairing))
    asked = {bye.entrant: BYE_NAMES[bye.kind] for bye in pairing.sitting_out}
    unpaired = {id_: asked.get(id_, _NOT_PAIRED) for id_ in sorted(expected) if id_ not in paired}
    return dict.fromkeys(pairing.byes, BYE_NAMES[ByeKind.PAIRING]) | unpaired


def _state(announced: Announcement, done: int) -> str:
    if announced.provisional:
        return f"Provisional, draft {announced.draft}" if announced.draft else "Provisional"
    if not announced.playing:
        return "Confirmed"
    results = counted(len(announced.pairing.boards), "result")
    return f"In play, {done:,} of {results}" if done else "In play"
