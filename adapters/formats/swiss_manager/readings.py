"""What the text and XML files share: a list of players, and boards given by start number."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from pairwatch.adapters.common.cells import parse_elo, parse_number, parse_whole, quoted, tidy
from pairwatch.adapters.common.fixed_width import sex_of
from pairwatch.adapters.common.losses import DETAILS, NAMES
from pairwatch.adapters.common.single_games import as_single_games
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.source import Source
from pairwatch.core.mistakes import collecting
from pairwatch.core.model import Bye, Declaration, Entrant, Game, Origin, Structure, Tournament

EXPORT_AGAIN = "Export the file again, or correct that line."
_USUAL = Declaration(Structure.SWISS, "most Swiss-Manager events are Swisses", assumed=True)


@dataclass(frozen=True)
class PlayerList(Reading):
    stated: Mapping[int, float] = field(default_factory=dict)  # each player's points so far


@dataclass(frozen=True, slots=True)
class Fields:
    """One row or element. Labels are matched whatever their letter case."""

    source: Source
    line: int
    values: Mapping[str, str]  # by label in lower case
    fault: str = ""  # why none of its fields can be trusted

    def text(self, *labels: str) -> str:
        """The first of these fields that is filled in. Swiss-Manager writes 0 for none."""
        if self.fault:
            raise self.source.error(self.fault, EXPORT_AGAIN, self.line)
        texts = (tidy(self.values.get(label.lower(), "")) for label in labels)
        return next((text for text in texts if text.strip("0.")), "")

    def points(self, label: str) -> float:
        return self._checked(label, parse_number(self.text(label) or "0"), "a number of points")

    def whole(self, label: str, what: str, least: int = 1) -> int:
        number = parse_whole(self.text(label) or "0")
        return int(self._checked(label, None if (number or 0) < least else number, what))

    def rating(self, *labels: str) -> float | None:
        ratings = (
            self._checked(label, parse_elo(self.text(label) or "0"), "a rating") for label in labels
        )
        return next((rating for rating in ratings if rating > 0), None)

    def round(self, label: str) -> int:
        number = self.whole(label, "a round number")
        self.source.check_limits(rounds=number)
        return number

    def player(self, number: str, name: str, ratings: Sequence[str], details: str) -> Entrant:
        """The row as an entrant.

        `details` has the labels of the club, federation, FIDE id, title, sex and birth date.
        """
        club, federation, fide_id, title, sex, birth = map(self.text, details.split())
        return Entrant(
            self.whole(number, "a start number"),
            name,
            self.rating(*ratings),
            club=club,
            federation=federation.upper(),
            fide_id=fide_id,
            title=title.upper(),
            sex=sex_of(sex),
            birth=birth,
        )

    def _checked(self, label: str, number: float | None, what: str) -> float:
        if number is None:
            found = quoted(self.values.get(label.lower(), ""))
            message = f"{label} is {found}, which is not {what}."
            raise self.source.error(message, EXPORT_AGAIN, self.line)
        return number


def with_columns(reading: Reading, headings: Iterable[tuple[str, str]], known: str) -> Reading:
    """Sort the headings, each given as spelled and as a label, by whether the label is known."""
    labels = known.lower().split()
    is_used = {heading: label in labels for heading, label in headings if heading}
    return replace(
        reading,
        used_columns=tuple(heading for heading, used in is_used.items() if used),
        unused_columns=tuple(heading for heading, used in is_used.items() if not used),
    )


def player_list(
    source: Source,
    format: str,
    rows: Iterable[Fields],
    read: Callable[[Fields], tuple[Entrant, float | None]],
) -> PlayerList:
    """Make a reading of players, each of whom `read` gives with any stated points."""
    entrants: dict[int, Entrant] = {}
    lines: dict[int, int] = {}
    stated = {}
    with collecting() as mistakes:
        for fields in rows:
            with mistakes:
                line, (entrant, points) = fields.line, read(fields)
                if entrant.id in entrants:
                    message = f"Start number {entrant.id} is also used on line {lines[entrant.id]}."
                    raise source.error(message, EXPORT_AGAIN, line)
                if not entrant.name:
                    raise source.error(f"Player {entrant.id} has no name.", EXPORT_AGAIN, line)
                entrants[entrant.id], lines[entrant.id] = entrant, line
                if points is not None:
                    stated[entrant.id] = points
                source.check_limits(entrants=len(entrants))
    if not entrants:
        raise source.error("The file lists no players.", "Export it again.")
    in_order = tuple(entrants[number] for number in sorted(entrants))
    event = Tournament(entrants=in_order, chess=True, origin=Origin(declared=_USUAL))
    return PlayerList(event, source, format, whole=False, lines=lines, stated=stated)


def board_list(
    source: Source, format: str, rows: Iterable[Fields], read: Callable[[Fields], Game | Bye]
) -> Reading:
    """Make a reading of the games and byes that `read` finds in the rows."""
    seats: dict[tuple[int, int], int] = {}
    lines: dict[int, int] = {}
    games, byes = [], []
    with collecting() as mistakes:
        for fields in rows:
            with mistakes:
                line, row = fields.line, read(fields)
                for who in (row.home, row.away) if isinstance(row, Game) else (row.entrant,):
                    if (row.round, who) in seats:
                        message = (
                            f"Start number {who} is in round {row.round} twice: "
                            f"here and on line {seats[row.round, who]}."
                        )
                        raise source.error(message, EXPORT_AGAIN, line)
                    seats[row.round, who] = line
                    lines.setdefault(who, line)
                source.check_limits(entrants=len(lines))
                if isinstance(row, Game):
                    games.append(row)
                else:
                    byes.append(row)
    event = Tournament(
        entrants=tuple(Entrant(who, "") for who in sorted(lines)),
        games=tuple(sorted(games, key=lambda game: game.round)),
        byes=tuple(byes),
        chess=True,
        origin=Origin(declared=_USUAL),
    )
    return Reading(
        event.with_origin(entrants_listed=False), source, format, whole=False, lines=lines
    )


def for_player_file(event: Tournament) -> tuple[Tournament, list[str]]:
    """The event as a list of players can hold it, and what is lost."""
    holds = f"{NAMES} {DETAILS} entrants.rating entrants.club entrants.birth"
    event, lost = as_single_games(event, "The player file", holds)
    if any(entrant.rating and entrant.rating % 1 for entrant in event.entrants):
        lost.append("Ratings are rounded to whole numbers.")
    return event, lost
