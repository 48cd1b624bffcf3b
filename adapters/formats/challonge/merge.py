"""Join Challonge's separate lists of participants and of matches, which share only its ids."""

from collections.abc import Sequence

from pairwatch.adapters.contract import Reading
from pairwatch.adapters.source import Source

FORMATS = ("challonge-xml", "challonge-json")


def joined(readings: Sequence[Reading]) -> list[Reading]:
    """Put one reading of the whole tournament in place of the lists, given oldest first."""
    lists = [each for each in readings if each.format in FORMATS and not each.whole]
    participants = [each for each in lists if each.lists_entrants]
    matches = [each for each in lists if not each.lists_entrants]
    if not (participants and matches):
        return list(readings)
    from pairwatch.adapters.common.brackets.records import dump_json
    from pairwatch.adapters.formats.challonge.reader import load, read_response

    newest = matches[-1]
    tournament = {**load(participants[-1].source).fields, **load(newest.source).fields}
    source = Source(newest.source.name, dump_json({"tournament": tournament}))
    whole = read_response(source, newest.format)
    replaced = set(map(id, lists))
    return [
        whole if each is newest else each
        for each in readings
        if each is newest or id(each) not in replaced
    ]
