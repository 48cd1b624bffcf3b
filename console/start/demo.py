"""A folder to try the console on: a Swiss and a knockout, each before its first round."""

from pathlib import Path

from pairwatch.job.files import write_atomically

_CHAMPIONS = (
    "Steinitz Lasker Capablanca Alekhine Euwe Botvinnik Smyslov Tal Petrosian Spassky Fischer "
    "Menchik Rudenko"
)
_TEAMS = "Rooks Knights Bishops Queens Pawns Kings"
_EVENTS = {
    "Champions Open": ("system: swiss\nrounds: 5\n", _CHAMPIONS),
    "Club Cup": ("system: knockout\n", _TEAMS),
}


def write_demo(root: Path) -> None:
    for title, (settings, names) in _EVENTS.items():
        rows = (f"{name},{2000 - 35 * place}\n" for place, name in enumerate(sorted(names.split())))
        entries = "Chess (the ratings are made up)\nname,rating\n" + "".join(rows)
        write_atomically(root / title / "entries.csv", entries.encode(), root)
        write_atomically(root / title / "pairwatch.yaml", settings.encode(), root)
