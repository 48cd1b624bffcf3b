"""The prize list of a job: who is in each category, and who takes what."""

from collections.abc import Iterator
from datetime import date

from pairwatch.adapters.common.dates import birth_parts
from pairwatch.adapters.common.fixed_width import sex_of
from pairwatch.adapters.listing import Listing
from pairwatch.core.model import Entrant, name_key
from pairwatch.core.results import Standings
from pairwatch.core.standings.performance import performances
from pairwatch.core.standings.prizes import Award, Category, awards
from pairwatch.core.wording import listed
from pairwatch.job.prepare import Job
from pairwatch.job.settings.prizes import Condition

_COLUMNS = ("category", "place", "name", "rank", "points", "performance", "prize", "amount")
_SHARING = {
    "equal": "Those who are level share their prize money equally.",
    "hort": "Those who are level keep half of their place's money, and share the rest (Hort).",
    "none": "Tie-breaks decide the prizes.",
}
_SHOWN_WITHOUT_PRIZES = 10
_PUBLIC_TOPICS = ("rating", "unrated", "age", "sex", "club", "federation")


def _prize_awards(job: Job, table: Standings) -> list[Award]:
    """Who takes each of the settings' prizes in this table. Nobody does before a game."""
    from pairwatch.core.standings.official import STAGE, deciding_order

    if not (job.settings.prizes and any(row.played for row in table.rows)):
        return []
    order = deciding_order(job.event, job.settings.options, job.full_event)[0]
    by_points = table.method == "official" and order != STAGE
    categories = [category for category, _ in _categories(job)]
    return awards(table.rows, categories, job.settings.prize_sharing, by_points)


def public_awards(job: Job, table: Standings) -> list[Award]:
    """The awards, less those of a category that would reveal a private column of the entry list."""
    private = {
        name
        for name, conditions, _ in job.settings.prizes
        if any(condition.topic not in _PUBLIC_TOPICS for condition in conditions)
    }
    return [award for award in _prize_awards(job, table) if award.category not in private]


def _year(job: Job) -> int:
    return (job.event.origin.start_date or date.today()).year


def _categories(job: Job) -> Iterator[tuple[Category, list[int]]]:
    """Each category, and those of whom the entry list does not say if they are in it."""
    year = _year(job)
    for name, conditions, prizes in job.settings.prizes:
        met = {
            entrant.id: [_meets(entrant, condition, year) for condition in conditions]
            for entrant in job.event.entrants
        }
        unsure = [who for who, own in met.items() if None in own and False not in own]
        yield Category(name, prizes, {who for who in met if all(met[who])}), unsure


def prize_listing(job: Job, table: Standings) -> Listing:
    from pairwatch.core.standings.official import deciding_order

    event, settings, year = job.event, job.settings, _year(job)
    order = deciding_order(event, settings.options, job.full_event)[0]
    if not any(row.played for row in table.rows):
        note = "No game has been played yet, so nobody has a place or a prize."
        return Listing("Prizes", event.name, _COLUMNS, [], [note, *_unsure_notes(job)])
    notes = [f"{table.during or f'After round {table.after_round}'}. The order is by {order}."]
    notes += _unsure_notes(job)
    if categories := [category for category, _ in _categories(job)]:
        given = _prize_awards(job, table)
        notes += (_SHARING[settings.prize_sharing], *_left_over(categories, given))
        if any(condition.topic == "age" for _, own, _ in settings.prizes for condition in own):
            notes.append(f"Ages are as on 1 January {year}; a senior's is that reached in {year}.")
    else:
        top = (row for row in table.rows if row.rank <= _SHOWN_WITHOUT_PRIZES)
        given = [Award("places", row.rank, row, "", None) for row in top]
        notes.append('No prizes are set. Add a line such as "prizes: 100, 50" to pairwatch.yaml.')
    rated = performances(event)
    if rated and not all(entrant.rating for entrant in event.entrants):
        notes.append("Performance ratings leave out the games against unrated opponents.")
    rows = [
        {
            "category": award.category,
            "place": award.place,
            "name": award.row.name,
            "rank": award.row.rank,
            "points": award.row.points,
            "performance": rated.get(award.row.id),
            "prize": award.prize,
            "amount": award.amount,
        }
        for award in given
    ]
    return Listing("Prizes", event.name, _COLUMNS, rows, notes)


def _unsure_notes(job: Job) -> Iterator[str]:
    for category, unsure in _categories(job):
        if names := listed((job.event.by_id[who].name for who in unsure), 4):
            yield f'The entry list does not say if these count for "{category.name}": {names}.'


def _left_over(categories: list[Category], given: list[Award]) -> Iterator[str]:
    for category in categories:
        taken = sum(award.category == category.name for award in given)
        if not category.eligible:
            yield f'The entry list has nobody in "{category.name}", so its prizes are not given.'
        elif rest := category.prizes[taken:]:
            yield f'Nobody is left for these of "{category.name}": {listed(p.text for p in rest)}.'


def _meets(entrant: Entrant, condition: Condition, year: int) -> bool | None:
    """None where the entry list does not say."""
    topic, low, high, text = condition
    if topic == "unrated":
        return not entrant.rating
    if topic == "rating":
        return bool(entrant.rating and low <= entrant.rating < high + 1)
    if topic == "age":
        if born := birth_parts(entrant.birth)[0]:
            return low <= year - born - (high < float("inf")) <= high
        age = entrant.column("age")
        return low <= int(age) <= high if age.isdecimal() else None
    if topic == "sex":
        return sex == text if (sex := sex_of(entrant.sex)) else None
    own = {"club": entrant.club, "school": entrant.club, "federation": entrant.federation}
    return name_key(entrant.column(topic) or own.get(topic, "")) == name_key(text)
