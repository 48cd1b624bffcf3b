"""The prize list and the board standings of a job."""

from collections.abc import Iterator
from dataclasses import asdict, fields
from datetime import date

from pairwatch.adapters.common.dates import birth_parts
from pairwatch.adapters.listing import Listing
from pairwatch.core.errors import InputError
from pairwatch.core.model import Entrant, name_key
from pairwatch.core.results import Standings
from pairwatch.core.standings.performance import BoardRank, board_standings, performances
from pairwatch.core.standings.prizes import Award, Category, awards
from pairwatch.core.wording import listed
from pairwatch.job.prepare import Job
from pairwatch.job.settings.prizes import Condition

_COLUMNS = ("category", "place", "name", "rank", "points", "performance", "prize", "amount")
_FEMALE = {"f", "w", "g", "female", "woman", "girl", "weiblich"}
_SHARING = {
    "equal": "Those who are level share their prize money equally.",
    "hort": "Those who are level keep half of their place's money, and share the rest (Hort).",
    "none": "Tie-breaks decide the prizes.",
}
_SHOWN_WITHOUT_PRIZES = 10


def board_listing(job: Job) -> Listing:
    if not job.event.players:
        remedy = "Add results with round, home_team, away_team, board, white, black and result."
        raise InputError("Board standings need a team event with its players.", remedy)
    rows = [asdict(row) for row in board_standings(job.event)]
    return Listing("Boards", job.event.name, [item.name for item in fields(BoardRank)], rows)


def prize_listing(job: Job, table: Standings) -> Listing:
    from pairwatch.core.standings.official import STAGE
    from pairwatch.core.standings.table import deciding_order

    event, settings = job.event, job.settings
    year = (event.origin.start_date or date.today()).year
    order = deciding_order(event, settings.options, job.so_far)[0]
    notes = [f"{table.during or f'After round {table.after_round}'}. The order is by {order}."]
    categories = []
    for name, conditions, prizes in settings.prizes:
        met = {e.id: [_meets(e, one, year) for one in conditions] for e in event.entrants}
        categories.append(Category(name, prizes, {who for who in met if all(met[who])}))
        if unsure := [who for who, own in met.items() if None in own and False not in own]:
            names = listed((event.by_id[who].name for who in unsure), 4)
            notes.append(f'The entry list does not say if these count for "{name}": {names}.')
    if categories:
        by_points = table.method == "official" and order != STAGE
        scored = any(row.played for row in table.rows)
        given = awards(table.rows, categories, settings.prize_sharing, by_points) if scored else []
        notes += (_SHARING[settings.prize_sharing], *_left_over(categories, given))
        if any(one.topic == "age" for _, own, _ in settings.prizes for one in own):
            notes.append(f"Ages are as on 1 January {year}; a senior's is that reached in {year}.")
    else:
        top = (row for row in table.rows if row.rank <= _SHOWN_WITHOUT_PRIZES)
        given = [Award("places", row.rank, row, "", None) for row in top]
        notes.append('No prizes are set. Add a line such as "prizes: 100, 50" to pairwatch.yaml.')
    rated = performances(event)
    if rated and not all(entrant.rating for entrant in event.entrants):
        notes.append("Performance ratings leave out the games against unrated opponents.")
    cells = (
        (
            a.category,
            a.place,
            a.row.name,
            a.row.rank,
            a.row.points,
            rated.get(a.row.id),
            a.prize,
            a.amount,
        )
        for a in given
    )
    rows = [dict(zip(_COLUMNS, own, strict=True)) for own in cells]
    return Listing("Prizes", event.name, _COLUMNS, rows, notes)


def _left_over(categories: list[Category], given: list[Award]) -> Iterator[str]:
    for category in categories:
        taken = sum(award.category == category.name for award in given)
        if rest := category.prizes[taken:]:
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
        return (entrant.sex.casefold() in _FEMALE) == (text == "f") if entrant.sex else None
    own = {"club": entrant.club, "school": entrant.club, "federation": entrant.federation}
    return name_key(entrant.column(topic) or own.get(topic, "")) == name_key(text)
