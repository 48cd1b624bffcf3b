"""Fill the templates."""

from collections.abc import Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from pairwatch.adapters.page.contents import Contents
from pairwatch.adapters.page.pairings import own_round, round_of


def event_html(contents: Contents) -> bytes:
    event = contents.event
    announced = contents.announced or own_round(event)
    round_ = announced and round_of(event, announced, event.by_id)
    return _filled("event.html", page=contents, round=round_)


def index_html(events: Sequence[Contents]) -> bytes:
    return _filled("index.html", events=events)


def _filled(template: str, **values: object) -> bytes:
    return _environment().get_template(template).render(values).encode(errors="replace")


@cache
def _environment() -> Environment:
    loader = PackageLoader("pairwatch.adapters.page", "data")
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
