"""Run py4swiss's Burstein or Dubov engine on an event's next round."""

from collections.abc import Mapping
from itertools import permutations

from py4swiss.engines import DubovEngine
from py4swiss.engines.common import PairingError
from py4swiss.trf import ParsedTrf
from py4swiss.trf.results import RoundResult, ScoringPointSystem, ScoringPointSystemCode
from py4swiss.trf.sections import PlayerSection, XSection

from pairwatch.core.advice import use_system
from pairwatch.core.errors import InputError
from pairwatch.core.fide import scoresheets
from pairwatch.core.fide.burstein_brackets import burstein_pairings
from pairwatch.core.fide.first_side import first_side
from pairwatch.core.model import ByeKind, Side, Tournament
from pairwatch.core.seeding import seeding

_ENGINES = {"burstein": burstein_pairings, "dubov": DubovEngine.generate_pairings}
_OF_GAMES = {"W": "1", "D": "=", "L": "0"}
# A full-point bye rules out the pairing's bye, which py4swiss knows only of a forfeit win.
_WITHOUT_OPPONENT = {"P": "U", "W": "+", "D": "H", "Z": "Z"}


def run_py4swiss(event: Tournament, system: str) -> list[tuple[int, int | None]] | None:
    """White and Black in board order, then the bye. Returns nothing if no pairing is legal."""
    order = seeding(event)
    rules = _rules(event, {entrant: number for number, entrant in enumerate(order, 1)})
    players = []
    for number, sheet in enumerate(scoresheets.scoresheets(event, order), 1):
        entrant, results = event.by_id[order[number - 1]], [*map(_result, sheet.values())]
        points = sum(map(rules.scoring_point_system.get_points_times_ten, results))
        if points != _tenths(event.scores[entrant.id]):
            raise InputError(
                f"{entrant.name} has a bonus, a penalty or points that depart from the scoring, "
                f"which py4swiss cannot take into the {system.title()} system.",
                use_system("Pair in your own program, or", "dutch"),
            )
        players.append(
            PlayerSection(
                code="001",
                starting_number=number,
                fide_rating=scoresheets.rating_of(entrant),
                points_times_ten=points,
                rank=number,
                results=results,
            )
        )
    try:
        pairs = _ENGINES[system](ParsedTrf(player_sections=players, x_section=rules))
    except PairingError:
        return None
    return [
        (order[pair.white - 1], order[pair.black - 1] if pair.black else None) for pair in pairs
    ]


def _rules(event: Tournament, numbers: Mapping[int, int]) -> XSection:
    coming, scoring = event.last_round + 1, event.scoring
    points = ScoringPointSystem()
    for code, value in {
        "W": scoring.win,
        "D": scoring.draw,
        "L": scoring.loss,
        "FW": scoring.of_result(1, forfeit=True),
        "FL": scoring.of_result(0, forfeit=True),
        "PAB": scoring.of_bye(ByeKind.PAIRING),
        "HPB": scoring.of_bye(ByeKind.HALF),
        "ZPB": scoring.of_bye(ByeKind.ZERO),
    }.items():
        points.apply_code(ScoringPointSystemCode(code), _tenths(value))
    boosts = {number: [0] * coming for number in numbers.values()}
    for boost in event.constraints.accelerations:
        if boost.round <= coming and boost.entrant in numbers:
            boosts[numbers[boost.entrant]][boost.round - 1] += _tenths(boost.points)
    bans = (group & numbers.keys() for group in event.constraints.banned(coming))
    return XSection(
        number_of_rounds=event.planned_rounds,
        zeroed_ids={numbers[bye.entrant] for bye in event.sitting_out(coming)},
        scoring_point_system=points,
        configuration={"first_round_color": first_side(event) is Side.HOME},
        accelerations=boosts,
        forbidden_pairs={(numbers[a], numbers[b]) for ban in bans for a, b in permutations(ban, 2)},
    )


def _result(result: scoresheets.RoundResult) -> RoundResult:
    if not result["opponent"]:
        mark = _WITHOUT_OPPONENT[result["res"]]
    elif result["played"]:
        mark = _OF_GAMES[result["res"]]
    else:
        mark = "+" if result["res"] == "W" else "-"
    return RoundResult(id=result["opponent"], color=result["color"], result=mark)


def _tenths(points: float) -> int:
    return round(points * 10)
