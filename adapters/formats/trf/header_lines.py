"""Write the records that describe the event, in groups that are replaced as a whole."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from pairwatch.adapters.common.fixed_width import one_line
from pairwatch.adapters.formats.trf.matches import ranks_by_game_points
from pairwatch.adapters.formats.trf.player_lines import all_byes
from pairwatch.adapters.formats.trf.scoring import GAME_SCORING_CODES, bye_letter, outcome_letter
from pairwatch.adapters.formats.trf.style import Style, exact
from pairwatch.core.model import (
    MAX_ROUNDS,
    Bye,
    ByeKind,
    GameStatus,
    Scoring,
    Side,
    Structure,
    Tournament,
)

Groups = dict[tuple[str, ...], list[str]]  # the record types of a subject, and its lines

_TYPE_NAMES = {
    Structure.SWISS: "Swiss-System",
    Structure.KNOCKOUT: "Knockout",
    Structure.ROUND_ROBIN: "Round Robin",
    Structure.DOUBLE_ELIMINATION: "Double Elimination",
}


def header_groups(event: Tournament, style: Style) -> Groups:
    people = event.players if event.matches else event
    players = people.entrants if people else ()
    rounds, start, boards = event.planned_rounds, event.origin.start_date, event.rules.boards
    colour = "white" if event.rules.first_side is Side.HOME else "black"
    by_line = "rank " if any(player.seed for player in players) else ""
    tiebreaks = ",".join(one_line(code) for code in event.rules.tiebreaks)
    return {
        ("012",): [f"012 {one_line(event.name)}"],
        ("042",): [f"042 {start.isoformat().replace('-', '/')}"] if start else [],
        ("062",): [f"062 {len(players)}"],
        ("072",): [f"072 {sum(bool(player.rating) for player in players)}"],
        ("082",): [f"082 {len(event.entrants)}"] if event.matches else [],
        ("092", "192"): _type_lines(event, style),
        ("142", "XXR", "TNR"): [f"142 {rounds}", f"XXR {rounds}"] if rounds else [],
        ("152", "XXC"): [f"152 {colour[0].upper()}", f"XXC {by_line}{colour}1"],
        ("202", "212"): [f"202 {tiebreaks}"] if tiebreaks else [],
        ("352",): [f"352 {('WB' * boards)[:boards]}"] if event.matches and boards else [],
    }


def rule_groups(event: Tournament) -> Groups:
    """The records that follow the entrants."""
    return {
        (*GAME_SCORING_CODES, "362", "299"): [*_scoring_lines(event), *_abnormal_lines(event)],
        ("250", "XXA", "ACC"): _acceleration_lines(event),
        ("260", "XXP", "FOR"): list(_ban_lines(event)),
    }


def coded_type(event: Tournament, style: Style) -> str:
    """Record 192. Some programs refuse a code they do not know, so it is written only if needed."""
    declared = event.origin.declared
    fide = one_line(declared.fide_system) if declared else ""
    by_games = event.matches and event.rules.game_points_first
    if fide and ("TEAM" in fide) == event.matches and ranks_by_game_points(fide) == by_games:
        return fide
    swiss = declared is None or declared.structure is Structure.SWISS
    return "CUSTOM_TEAM_SWISS_GP" if by_games and swiss and style.custom_type else ""


def _type_lines(event: Tournament, style: Style) -> list[str]:
    stated, coded = event.origin.stated, coded_type(event, style)
    name = f": {_TYPE_NAMES[stated.structure]}" if stated else ""
    kind = "Team" if event.matches else "Individual"
    return [f"092 {kind}{name}", *[f"192 {coded}"] * bool(coded)]


def _scoring_lines(event: Tournament) -> Iterator[str]:
    people = event.players if event.matches else event
    scoring = people.scoring if people else Scoring()
    if scoring != Scoring():
        values = {"W": scoring.win, "D": scoring.draw, "L": scoring.loss}
        values["P"] = scoring.of_bye(ByeKind.PAIRING)
        yield "162  " + "    ".join(f"{key}{exact(value)}" for key, value in values.items())
        keyed = {
            **{colour + key: values[key] for key in "WDL" for colour in "WB"},
            "ZPB": scoring.of_bye(ByeKind.ZERO),
            "HPB": scoring.of_bye(ByeKind.HALF),
            "FPB": scoring.of_bye(ByeKind.FULL),
            "PAB": values["P"],
            "FW": scoring.of_result(1, forfeit=True),
            "FL": scoring.of_result(0, forfeit=True),
        }
        yield "XXS " + " ".join(f"{key}={exact(value).strip()}" for key, value in keyed.items())
    if event.matches:
        match = event.scoring
        yield f"362 TW{exact(match.win)}   TD{exact(match.draw)}   TL{exact(match.loss)}"


def _as_read_back(event: Tournament) -> Scoring:
    """The part of the scoring that its records hold. Record 299 carries the rest."""
    scoring = event.scoring
    if event.matches:
        byes = {ByeKind.PAIRING: scoring.of_bye(ByeKind.PAIRING)}
        return Scoring(scoring.win, scoring.draw, scoring.loss, byes=byes)
    return replace(scoring, byes={**scoring.byes, ByeKind.ABSENT: scoring.of_bye(ByeKind.ZERO)})


def _abnormal_lines(event: Tournament) -> Iterator[str]:
    def line(letter: str, points: float, game_points: str, number: int, entrant: int) -> str:
        match, game = (exact(points), game_points) if event.matches else ("", exact(points))
        return f"299 {letter}  {match:4}  {game:4}  {number:03} {entrant:4}"

    usual = _as_read_back(event)
    for game in event.games:
        if game.status is GameStatus.OPEN or (game.awarded is None and game.played):
            continue
        sides = zip((game.home, game.away), event.outcomes(game), event.awarded(game), strict=True)
        for entrant, outcome, points in sides:
            if points != usual.of_result(outcome, not game.played):
                yield line(outcome_letter(game, outcome), points, "", game.round, entrant)
    for bye in event.byes:
        if event.bye_points(bye) != usual.of_bye(bye.kind):
            yield line(bye_letter(bye.kind), event.bye_points(bye), "", bye.round, bye.entrant)
    for item in event.adjustments:
        yield line(" ", item.points, exact(item.game_points), item.round, item.entrant)


def _acceleration_lines(event: Tournament) -> list[str]:
    bonus: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for item in event.constraints.accelerations:
        bonus[item.entrant][item.round] += item.points
    # Each engine knows one record or both. bbpPairings appends XXA's values, so those come first.
    older = [
        f"XXA {who:4}" + "".join(f" {exact(row.get(number + 1, 0))}" for number in range(max(row)))
        for who, row in sorted(bonus.items())
        if not event.matches
    ]
    fields = "{0} {1:4}" if event.matches and not event.rules.game_points_first else "{1:4} {0}"
    return older + [
        f"250 {fields.format(exact(points), '')} {number:3} {number:3} {who:4} {who:4}"
        for who, row in sorted(bonus.items())
        for number, points in sorted(row.items())
        if points
    ]


def _ban_lines(event: Tournament) -> Iterator[str]:
    for ban in event.constraints.bans:
        if ban.hard and ban.rounds:
            entrants = sorted(ban.entrants)
            if ban.rounds == range(1, MAX_ROUNDS + 1) and not event.matches:
                yield "XXP " + " ".join(map(str, entrants))
            yield f"260 {ban.rounds[0]:3} {ban.rounds[-1]:3}{_numbers(entrants)}"


def listed_requests(event: Tournament) -> list[Bye]:
    """The byes that need record 240: a team's, and a player's beyond the next round's cell."""
    return [
        bye
        for bye in all_byes(event)
        if bye.kind is not ByeKind.PAIRING and (event.matches or bye.round > event.last_round + 1)
    ]


def request_lines(byes: Iterable[Bye]) -> list[str]:
    asked = defaultdict(list)
    for bye in byes:
        asked[bye.round, bye_letter(bye.kind)].append(bye.entrant)
    return [
        f"240 {letter} {number:3}{_numbers(sorted(entrants))}"
        for (number, letter), entrants in sorted(asked.items())
    ]


def _numbers(entrants: Iterable[int]) -> str:
    return "".join(f" {entrant:4}" for entrant in entrants)
