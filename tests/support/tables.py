"""Tables typed as text, for the tests of readers and of `combine`."""

from pairwatch.adapters.formats import table as tables
from pairwatch.adapters.source import Source

RESULTS = "round,white,black,result\n"
MATCHES = "round,home,away,home_points,away_points\n"


def table(text, name="table.csv", encoding="utf-8"):
    return tables.read(Source(name, text.encode(encoding)))


def games_by_name(event):
    name = {entrant.id: entrant.name for entrant in event.entrants}
    return [
        (game.round, name[game.home], name[game.away], game.home_points, game.away_points)
        for game in event.games
    ]


def points_by_name(event):
    return {entrant.name: event.points[entrant.id] for entrant in event.entrants}
