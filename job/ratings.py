"""Settle what an event's ratings measure. Numbers that cannot be Elo raise a question."""

from collections.abc import Sequence
from dataclasses import replace

from pairwatch.adapters.contract import Reading
from pairwatch.core.advice import under_settings
from pairwatch.core.errors import Answer, InputError, Notice, Question
from pairwatch.core.model import Entrant, RatingScale, Tournament
from pairwatch.core.ratings import SCALE_NAMES, SCALE_RANGES
from pairwatch.job.settings.keys import Settings

_LEAST_ELO, _MOST_ELO = 100, 4000
_UNLIKELY_BEST_RANK = 500
_MOST_MU = 15  # in model units, which is past the highest Elo
_MEANINGS = {
    RatingScale.UTR: "tennis ratings from 1 to 16.5",
    RatingScale.TRUESKILL: "TrueSkill, where a newcomer has 25",
    RatingScale.POINTS: "ranking points, where more is better",
    RatingScale.RANK: "places in a ranking, where 1 is the best",
    RatingScale.ELO: "Elo all the same",
}


def holds_only_elo(readings: Sequence[Reading]) -> bool:
    """Whether all ratings come from chess programs' own files. A table may hold any numbers."""
    return all(
        reading.event.chess and not reading.is_table
        for reading in readings
        if any(entrant.rating for entrant in reading.event.entrants)
    )


def on_one_scale(readings: Sequence[Reading], settings: Settings) -> list[Reading]:
    """Where files rate on different scales, keep the ratings of one. Ranks give way unasked."""
    scales = [_evident_scale(reading) for reading in readings]
    found = [scale for scale in RatingScale if scale in scales]
    if len(found) < 2:
        return list(readings)
    if not settings.rating_scale and len({*found} - {RatingScale.RANK}) > 1:
        files = {scale: readings[scales.index(scale)].source.name for scale in found}
        raise Question(
            "The files give ratings on different scales. Which are to be used?",
            [
                Answer(f"{SCALE_NAMES[scale]}, as in {file}", "rating_scale", scale.value)
                for scale, file in files.items()
            ],
            files[found[-1]],
        )
    chosen = RatingScale(settings.rating_scale or found[0])
    return [
        reading if scale in (None, chosen) else _without_ratings(reading, chosen)
        for reading, scale in zip(readings, scales, strict=True)
    ]


def _evident_scale(reading: Reading) -> RatingScale | None:
    """The scale that a file names, or Elo if all its ratings could be that."""
    ratings = [entrant.rating for entrant in reading.event.entrants if entrant.rating]
    if not ratings:
        return None
    like_elo = min(ratings) >= _LEAST_ELO and max(ratings) <= _MOST_ELO
    return reading.event.priors.scale or (RatingScale.ELO if like_elo else None)


def _without_ratings(reading: Reading, chosen: RatingScale) -> Reading:
    entrants = tuple(replace(entrant, rating=None, rd=None) for entrant in reading.event.entrants)
    notice = Notice(
        f"Its ratings are not used, since the event's are {SCALE_NAMES[chosen]}.",
        f'If these are too, head their column "rating ({chosen})".',
        reading.source.name,
    )
    event = replace(reading.event, entrants=entrants).with_priors(scale=None)
    return replace(reading, event=event, notices=(*reading.notices, notice))


def with_rating_scale(
    event: Tournament, readings: Sequence[Reading], settings: Settings
) -> Tournament:
    """The event on the scale that the settings or its files name. Its ratings must fit that."""
    stated = [reading for reading in readings if reading.event.priors.scale]
    if settings.rating_scale:
        scale = RatingScale(settings.rating_scale)
    elif stated:
        scale = stated[-1].event.priors.scale or RatingScale.ELO
        if scale is RatingScale.RANK:
            _require_ranks(stated[-1])
    else:
        scale = RatingScale.ELO
        _require_elo(event, readings)
    if scale is RatingScale.TRUESKILL:
        # Beside the ratings of a file that names this scale, a mu is in model units.
        as_rating = not stated or not any(entrant.rating for entrant in event.entrants)
        entrants = (_in_trueskill(entrant, as_rating) for entrant in event.entrants)
        event = replace(event, entrants=tuple(entrants))
    low, high = SCALE_RANGES[scale]
    for entrant in event.entrants:
        if entrant.rating and not low <= entrant.rating <= high:
            fault = f"below {low}" if entrant.rating < low else f"above {high:,}"
            raise InputError(
                f"The rating of {entrant.name}, {entrant.rating:.10g}, is {fault}, which is "
                f"impossible for {SCALE_NAMES[scale]}.",
                under_settings(
                    'Correct it, or set "rating_scale:" to the scale that it is on.',
                    "Correct it, or choose the rating scale",
                ),
                *_place(entrant, readings),
            )
    if scale is RatingScale.ELO and not event.priors.scale:
        return event
    return event.with_priors(scale=None if scale is RatingScale.ELO else scale)


def _in_trueskill(entrant: Entrant, mu_is_rating: bool) -> Entrant:
    """The entrant with TrueSkill's mu and sigma as their rating and rd."""
    if mu_is_rating and entrant.mu is not None:
        rd = entrant.rd if entrant.variance is None else round(entrant.variance**0.5, 9)
        return replace(entrant, rating=entrant.mu, rd=rd, mu=None, variance=None)
    if entrant.rating and entrant.rating > _MOST_ELO:
        return replace(entrant, rating=entrant.rating / 1000)  # 25.125 was read as 25,125
    return entrant


def _require_ranks(reading: Reading) -> None:
    """Ask whether ranks that look like Elo are ratings, which would reverse the field."""
    ranks = [entrant.rating for entrant in reading.event.entrants if entrant.rating]
    if ranks and min(ranks) >= _UNLIKELY_BEST_RANK and max(ranks) <= _MOST_ELO:
        raise Question(
            f"The ranks run from {min(ranks):g} to {max(ranks):g}, as Elo ratings might. "
            "Which are they?",
            [
                Answer(_MEANINGS[scale], "rating_scale", scale.value)
                for scale in (RatingScale.ELO, RatingScale.RANK)
            ],
            reading.source.name,
        )


def _require_elo(event: Tournament, readings: Sequence[Reading]) -> None:
    """Ask for the scale if some rating cannot be Elo, or some mu cannot be in model units."""
    means = [entrant for entrant in event.entrants if (entrant.mu or 0) > _MOST_MU]
    if means and not event.priors.covariance:
        raise Question(
            f"{means[0].name} has a mu of {means[0].mu:g}, which looks like TrueSkill.",
            [
                Answer(_MEANINGS[RatingScale.TRUESKILL], "rating_scale", "trueskill"),
                Answer("the model's own units, of 283 Elo each", "rating_scale", "elo"),
            ],
            *_place(means[0], readings),
        )
    rated = {entrant.rating: entrant for entrant in event.entrants if entrant.rating}
    if not rated or holds_only_elo(readings):
        return
    least, most = min(rated), max(rated)
    # Chess lists often mark the unrated with a token number such as 1.
    if most <= _MOST_ELO and (most if event.chess else least) >= _LEAST_ELO:
        return
    odd = rated[most if most > _MOST_ELO else least]
    fitting = [
        scale
        for scale in _MEANINGS
        if SCALE_RANGES[scale][0] <= least
        and most <= SCALE_RANGES[scale][1]
        and not (scale is RatingScale.RANK and any(rating % 1 for rating in rated))
    ]
    if RatingScale.TRUESKILL not in fitting and least > _MOST_ELO and most < 100_000:
        fitting.append(RatingScale.TRUESKILL)  # with three decimals
    if not fitting:
        return  # a slip, which the range of Elo will show
    raise Question(
        f"{odd.name} is rated {odd.rating:.10g}, which is not an Elo rating. "
        "What do the ratings measure?",
        [Answer(_MEANINGS[scale], "rating_scale", scale.value) for scale in fitting],
        *_place(odd, readings),
        otherwise="If that rating is a slip, correct it instead.",
    )


def _place(entrant: Entrant, readings: Sequence[Reading]) -> tuple[str, int | None]:
    """The file and the line that give an entrant's rating."""
    for reading in reversed(readings):
        for listed in reading.event.entrants:
            if listed.name == entrant.name and (listed.rating or listed.mu is not None):
                return reading.source.name, reading.lines.get(listed.id)
    return "", None
