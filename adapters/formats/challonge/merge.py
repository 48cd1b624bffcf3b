"""Join Challonge's separate lists of participants and of matches, which share only its ids."""

from collections.abc import Sequence

from pairwatch.adapters.contract import Combine, Merged, Reading
from pairwatch.adapters.source import Source

FORMATS = ("challonge-xml", "challonge-json")


def merge(readings: Sequence[Reading], combine: Combine) -> Merged:
    return combine(joined(readings))


def joined(readings: Sequence[Reading]) -> list[Reading]:
    """Put one reading of the whole tournament in place of the lists, given oldest first."""
    lists = [reading for reading in readings if reading.format in FORMATS and not reading.whole]
    participants = [reading for reading in lists if reading.lists_entrants]
    matches = [reading for reading in lists if not reading.lists_entrants]
    if not (participants and matches):
        return list(readings)
    from pairwatch.adapters.common.brackets.records import dump_json
    from pairwatch.adapters.formats.challonge.reader import load, read_response

    newest = matches[-1]
    tournament = {**load(participants[-1].source).fields, **load(newest.source).fields}
    source = Source(newest.source.name, dump_json({"tournament": tournament}))
    whole = read_response(source, newest.format)
    replaced = set(map(id, lists))
    kept = (reading for reading in readings if reading is newest or id(reading) not in replaced)
    return [whole if reading is newest else reading for reading in kept]
