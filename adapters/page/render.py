"""Put a page together: its parts, then the frame that holds the styles and the script."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from hashlib import sha256
from importlib.resources import files as files_of
from itertools import islice

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from pairwatch.adapters.common.printable import printable
from pairwatch.adapters.page.bracket import ROUGH_ODDS, Knockout, awaits_cut, percent, reached_name
from pairwatch.adapters.page.cards import card_data
from pairwatch.adapters.page.charts import charts
from pairwatch.adapters.page.contents import Contents
from pairwatch.adapters.page.crosstable import crosstable, round_results
from pairwatch.adapters.page.drawing import WIDTH
from pairwatch.adapters.page.extras import BRACKET, CROSSTABLE, GAMES, REASONS, Checkpoint, Extras
from pairwatch.adapters.page.league import groups, schedule
from pairwatch.adapters.page.pairings import COMPLETE, FINISHED, Round, current_round, round_of
from pairwatch.adapters.page.prizes import prizes
from pairwatch.adapters.page.rankings import Rankings
from pairwatch.adapters.page.standings import standings_table
from pairwatch.adapters.page.teams import line_ups, players_by_board
from pairwatch.adapters.page.views import View
from pairwatch.core.progress import is_finished, open_games
from pairwatch.core.ratings import rating_text
from pairwatch.core.standings.table import Ranker
from pairwatch.core.wording import counted, points_text, side_names

_PIECES_AT_ONCE = 5000
_STYLES = ("base", "tables", "bracket", "charts", "card", "projector", "print")
_SCRIPTS = (
    "state",
    "address",
    "views",
    "search",
    "sort",
    "card",
    "projector",
    "print",
    "refresh",
    "start",
)


def event_html(contents: Contents, checkpoint: Checkpoint) -> bytes:
    event, table, extras = contents.event, contents.standings, Extras(contents.event, checkpoint)
    rankings = Rankings(Ranker.of(event, contents.options), table, extras) if table else None
    knockout = _knockout(contents, extras)
    round_ = _round(contents, knockout)
    in_play = round_.number if round_ and not round_.complete else None
    views = _views(contents, round_, extras)
    ranked = rankings.ranker.event if rankings else event
    results = extras.attempt(GAMES, lambda: round_results(event, ranked.last_round))
    odds = extras.attempt_in_thread("the odds", knockout.odds) if knockout else None
    alive = knockout.alive if knockout else frozenset()
    all_play_on = contents.options.top_cut or not knockout
    crossed = rankings and event.games and all_play_on and extras.fits(CROSSTABLE)
    parts = {
        "round": round_,
        "reasons": round_ and any(board.reason for board in round_.tables) and extras.fits(REASONS),
        "standings": rankings and standings_table(rankings, in_play),
        "crosstable": crosstable(event, results) if crossed and results else None,
        "scores": ranked.scores,
        "bracket": knockout and extras.attempt(BRACKET, knockout.bracket),
        "odds": odds,
        "groups": rankings and extras.attempt("the groups", lambda: groups(rankings)),
        "views": views,
        "other_tabs": [(view.id, view.tab, view) for view in views],
        "rough": ROUGH_ODDS,
        "alive": alive,
        "chances": {r.id: r.reaches[-1] for r in odds.rows if r.id in alive} if odds else {},
        "charts": rankings and charts(rankings),
        "data": card_data(event, rankings, results),
    }
    body = _render(
        "event.html",
        checkpoint,
        page=contents,
        event=event,
        sides=side_names(event),
        rated=any(entrant.rating for entrant in event.entrants),
        rating_of=lambda entrant: rating_text(entrant.rating, event.priors.scale),
        missing=extras.missing,
        **parts,
    )
    return _whole_page(
        "PROVISIONAL · " * bool(round_ and round_.provisional) + contents.title, body
    )


def index_html(events: Sequence[Contents]) -> bytes:
    ordered = sorted(events, key=lambda contents: (contents.title.casefold(), contents.folder))
    rows = []
    for contents in ordered:
        knockout = _knockout(contents, Extras(contents.event, lambda: None))
        rows.append((contents, _round(contents, knockout), knockout and knockout.winner))
    urgent = [contents.title for contents in ordered if contents.needs_arbiter]
    return _whole_page("Events", _render("index.html", events=rows, urgent=urgent))


def _knockout(contents: Contents, extras: Extras) -> Knockout | None:
    if not contents.knockout or awaits_cut(contents):
        return None
    return extras.attempt(BRACKET, lambda: Knockout(contents))


def _round(contents: Contents, knockout: Knockout | None) -> Round | None:
    event = knockout.as_it_stands(contents.event) if knockout else contents.event
    if not (announced := contents.announced or current_round(event)):
        return None
    if knockout:
        round_ = round_of(event, announced, knockout.alive, knockout.undecided)
        over = knockout.winner is not None
    else:
        round_ = round_of(event, announced, event.by_id)
        over = round_.state == COMPLETE and is_finished(event) and not contents.options.top_cut
    finished = over and round_.complete and not open_games(event)
    return replace(round_, state=FINISHED) if finished else round_


def _views(contents: Contents, round_: Round | None, extras: Extras) -> list[View]:
    event, finished = contents.event, bool(round_ and round_.state == FINISHED)
    views = (
        extras.attempt("the line-ups", lambda: line_ups(event, round_.number if round_ else 0)),
        extras.attempt("the standings by board", lambda: players_by_board(event)),
        prizes(contents, finished),
        extras.attempt("the schedule", lambda: schedule(contents)),
    )
    return [view for view in views if view and view.tables]


def _whole_page(title: str, body: str) -> bytes:
    style, script = _joined(_STYLES, "css"), _joined(_SCRIPTS, "js")
    page = _render(
        "frame.html",
        title=title,
        body=Markup(body),
        style=Markup(style),
        script=Markup(script),
        script_digest=_digest(script),
        code=_digest(style + script)[:12],
        version=_digest(style + script + title + body)[:12],
    )
    return "\n".join(map(printable, page.split("\n"))).encode()


def _digest(text: str) -> str:
    return b64encode(sha256(text.encode(errors="replace")).digest()).decode()


@cache
def _joined(names: tuple[str, ...], suffix: str) -> str:
    files = files_of("pairwatch.adapters.page") / "data"
    return "".join((files / f"{name}.{suffix}").read_text("utf-8") for name in names)


def _render(template: str, checkpoint: Checkpoint = lambda: None, **values: object) -> str:
    pieces, text = _environment().get_template(template).generate(values), []
    while batch := list(islice(pieces, _PIECES_AT_ONCE)):
        checkpoint()
        text += batch
    return "".join(text)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("pairwatch.adapters.page", "data"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        counted=counted, points_text=points_text, percent=percent, reached_name=reached_name
    )
    environment.globals["chart_width"] = WIDTH
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return environment
