"""Put the arbiter's answers to the files that raised questions, and ask what remains."""

from collections.abc import Sequence
from dataclasses import replace

from pairwatch.adapters import registry
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.merge.entrants import is_entry_list
from pairwatch.adapters.merge.gaps import ALL_ROWS
from pairwatch.adapters.merge.sections import same_part
from pairwatch.core.errors import Answer, Notice, Question
from pairwatch.core.model import Tournament
from pairwatch.job.files import base_name, is_among
from pairwatch.job.settings.keys import Settings


def answered(readings: Sequence[Reading], settings: Settings) -> list[Reading]:
    """Read again each file that the settings bear on. Raises a question that they leave open."""
    given = {"date_order": settings.date_order, "results": settings.results}
    given["rating_scale"] = "points" if settings.rating_scale == "points" else None
    given["lone_names"] = settings.lone_names
    given["entry_list"] = "\n".join(settings.entry_list)
    answers = tuple((key, value) for key, value in given.items() if value)

    def settled(reading: Reading) -> Reading:
        if reading.sections and not settings.sections:
            return registry.read(replace(reading.source, answers=(*answers, ("sections", "no"))))
        if answers and (reading.question or (settings.results and reading.guesses_matches)):
            return same_part(registry.read(replace(reading.source, answers=answers)), reading)
        if reading.question:
            raise reading.question.with_traceback(None)
        return reading

    return list(map(settled, readings))


def without_standings(
    readings: Sequence[Reading], settings: Settings
) -> tuple[Sequence[Reading], list[Notice]]:
    """The readings less any table of names and points, which is taken for the standings.

    Such points are ranking points only if the settings say so, and no other file has ratings.
    """

    def has_points(reading: Reading) -> bool:
        return bool(reading.question and reading.question.answers[0].key == "rating_scale")

    others = [reading for reading in readings if not has_points(reading)]
    rated = any(entrant.rating for reading in others for entrant in reading.event.entrants)
    if not others or (settings.rating_scale == "points" and not rated):
        return readings, []
    message = "The points in this table make it standings, so it is not used."
    remedy = 'If they show who is stronger, head the column "ranking points".'
    return others, [Notice(message, remedy, r.source.name) for r in readings if has_points(r)]


def require_whole_list(event: Tournament, used: Sequence[Reading], settings: Settings) -> None:
    """Before round 1, ask about a start list that is just as long as its site allows."""
    lists = [reading for reading in used if is_entry_list(reading)]
    if event.games or event.origin.gaps or not (lists and all(part.may_be_cut for part in lists)):
        return
    size, name = len(lists[-1].event.entrants), lists[-1].source.name
    named = any(is_among(part.source.name, settings.entry_list) for part in lists)
    if len(event.entrants) == size and not named:
        raise Question(
            f"Is this the whole start list? It has {size} rows, and chess-results cuts a longer "
            "list off there.",
            [Answer(f"there are exactly {size} entrants", "entry_list", base_name(name))],
            name,
            otherwise=f"If there are more: {ALL_ROWS[0].lower()}{ALL_ROWS[1:]}",
        )


def _assuming_bye_value(readings: Sequence[Reading]) -> list[str]:
    """The files with a bye whose worth neither they nor any other file gives."""

    def rounds(reading: Reading) -> set[int]:
        return {bye.round for bye in reading.event.allocated_byes}

    sure = [reading for reading in readings if not reading.assumes_bye_value and rounds(reading)]
    valued = {number for reading in sure for number in rounds(reading)}
    return [
        reading.source.name
        for reading in readings
        if reading.assumes_bye_value and not (sure and rounds(reading) <= valued)
    ]


def require_bye_value(event: Tournament, readings: Sequence[Reading], settings: Settings) -> None:
    """Ask what a bye is worth, where the event's scores rest on an assumed value."""
    unsure = _assuming_bye_value(readings)
    if unsure and settings.bye_points is None:
        scoring = event.scoring
        worth = {scoring.loss: "as a loss", scoring.draw: "as a draw", scoring.win: "as a win"}
        raise Question(
            "The file does not say what a bye is worth, so some scores cannot be known.",
            [Answer(worth[at], "bye_points", f"{at:g}") for at in sorted(worth, reverse=True)],
            unsure[0],
        )
