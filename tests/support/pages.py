"""Events as pages, and ways to read them."""

import json
from dataclasses import replace
from random import Random

from lxml import html

from pairwatch.adapters.page.contents import Announcement, Contents
from pairwatch.adapters.page.render import event_html
from pairwatch.core.model import Entrant, Game, Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.next_round import pair
from pairwatch.core.results import Board, Pairing
from pairwatch.core.standings.table import standings
from support.events import field, paired, played, with_results

SWISS, KNOCKOUT = Options(system="swiss"), Options(system="knockout")
HOSTILE = (
    "</script><script>window.hurt=1</script>",
    '<img src="x.png" onerror="window.hurt=1">',
    "</text></svg><svg onload=window.hurt=1>",
    "\"'><!-- {{ 7*7 }} ${1} &amp; \\",
    "__proto__",
    "]]></style></title>",
)


def renamed(event, names):
    entrants = (replace(one, name=name) for one, name in zip(event.entrants, names, strict=False))
    return replace(event, entrants=(*entrants, *event.entrants[len(names) :]))


def swiss(size=12, rounds=4, names=()):
    return played(renamed(field(size), names), rounds)


def knockout(size, rounds, names=()):
    event = renamed(field(size, rounds=None), names)
    for _ in range(rounds):
        event = with_results(paired(event, "knockout"), results=(1.0, 0.0))
    return event


def large(size, rounds):
    """A field paired by lot, and its next round with a reason of the usual length per board."""
    dice, ids = Random(0), list(range(1, size + 1))
    names = (
        Entrant(at, f"Surname-{at:05}, Firstname", 2400 - at // 9, club="A Club") for at in ids
    )
    games = []
    for number in range(1, rounds + 2):
        dice.shuffle(ids)
        for home, away in zip(ids[::2], ids[1::2], strict=True):
            games.append(Game(number, home, away, won := dice.choice([0, 0.5, 1]), 1 - won))
    event = Tournament("Large", tuple(names), tuple(games), chess=True)
    boards = (Board(game.home, game.away, "A reason. " * 30) for game in games[-size // 2 :])
    return event.after_round(rounds), Announcement(Pairing(rounds + 1, "swiss", tuple(boards)))


def contents(event, options=SWISS, draft=True, **more):
    """With `draft`, the next round is on offer."""
    return Contents(
        **{
            "title": event.name,
            "event": event,
            "options": options,
            "announced": Announcement(pair(event, options), True, 1) if draft else None,
            "standings": standings(event, options),
            "knockout": "knockout" if options.system == "knockout" else None,
            **more,
        }
    )


def page_of(event, options=SWISS, draft=True, **more):
    return event_html(contents(event, options, draft, **more), lambda: None)


class Read:
    """A page as a reader without JavaScript has it."""

    def __init__(self, data):
        self.tree = html.fromstring(data.decode())

    def texts(self, path):
        return [" ".join(one.text_content().split()) for one in self.tree.xpath(path)]

    def rows(self, view):
        rows = self.tree.xpath(f"//section[@id='{view}']//tbody/tr[not(@class='reason')]")
        return [[cell.text_content().strip() for cell in row] for row in rows]

    def column(self, label, view="standings"):
        labels = self.tree.xpath(f"//section[@id='{view}']//th/@data-label")
        return [row[labels.index(label)] for row in self.rows(view)]

    @property
    def views(self):
        return self.tree.xpath("//section/@id")

    @property
    def state(self):
        return self.texts("//span[contains(@class, 'state')]")[0]

    @property
    def footer(self):
        return self.texts("//footer")[0]

    @property
    def people(self):
        return json.loads(self.tree.get_element_by_id("data").text)["people"]
