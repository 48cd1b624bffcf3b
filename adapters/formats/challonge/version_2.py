"""Turn a response of Challonge's API, version 2.1, into the fields of version 1."""

from pairwatch.adapters.common.brackets.records import Fields, Record
from pairwatch.adapters.source import Source

TOTAL = "total"  # of a list's items on all its pages, or 0 if the page does not say
_LISTS = {"participant": "participants", "match": "matches"}
_PREFIXES = {"swiss_options": "", "round_robin_options": "rr_"}
_THIRD_PLACE = "3P"


def as_version_1(source: Source, document: Fields) -> Record:
    """The tournament's record, or one of the kind "list" that holds a page of a list."""
    outer = Record(source, "response", document)
    data = document["data"]
    items = [Record.of(source, "record", item) for item in _as_list(data)]
    for item in items:
        if _kind(item) not in (*_LISTS, "tournament", "tournaments"):
            raise item.invalid("type", "tournament, participant or match")
    if not items or _kind(items[0]) in _LISTS:
        if not isinstance(data, list):
            message = f"The file has a single {_kind(items[0])}." if items else "It has no data."
            raise source.error(message, "Save the whole list.")
        lists = _lists(items) or {"matches": []}  # a tournament that has not started has none
        return Record(source, "list", {**lists, TOTAL: outer.part("meta").integer("count", 0)})
    if len(items) > 1:
        raise source.error("The file lists several tournaments.", "Save the response for one.")
    included = [Record.of(source, "record", item) for item in outer.items("included")]
    return Record(source, "tournament", _tournament(items[0]) | _lists(included))


def _as_list(data: object) -> list[object]:
    return data if isinstance(data, list) else [data] * (data is not None)


def _kind(item: Record) -> str:
    kind = item.text("type").lower()
    return next((singular for singular, plural in _LISTS.items() if kind == plural), kind)


def _lists(items: list[Record]) -> Fields:
    lists: dict[str, list[Fields]] = {}
    for item in items:
        if (kind := _kind(item)) in _LISTS:
            fields = _match(item) if kind == "match" else _flat(item)
            lists.setdefault(_LISTS[kind], []).append({kind: fields})
    return dict(lists)


def _flat(item: Record) -> Fields:
    attributes = item.part("attributes")
    if camel_case := {"tournamentType", "scoreInSets", "winners"} & attributes.fields.keys():
        message = f'The field "{min(camel_case)}" is of version 2.0, which pairwatch does not read.'
        raise item.source.error(message, "Ask for version 2.1: /v2.1/ in the address.")
    nested = ("states", "timestamps")
    fields = {name: value for name, value in attributes.fields.items() if name not in nested}
    for name in nested:
        fields |= attributes.part(name).fields
    return {**fields, "id": _id(item.key())}


def _id(key: str) -> int | str | None:
    return int(key) if key.isascii() and key.isdecimal() and len(key) < 19 else key or None


def _tournament(item: Record) -> Fields:
    attributes, fields = item.part("attributes"), _flat(item)
    for name, prefix in _PREFIXES.items():
        options = attributes.part(name).fields
        fields |= {prefix + key: value for key, value in options.items() if key.startswith("pts_")}
    return fields | {"swiss_rounds": attributes.part("swiss_options").integer("rounds", 0)}


def _match(item: Record) -> Fields:
    attributes, fields = item.part("attributes"), _flat(item)
    match = Record(item.source, "match", fields)
    sides = [Record.of(item.source, "side", side) for side in match.items("points_by_participant")]
    if len(sides) > 2:
        raise match.error("has more than two participants", "pairwatch reads matches of two.")
    links = Record(item.source, "match", item.part("relationships").fields.copy())
    links.fields.update(attributes.part("relationships").fields)
    players = [links.part(side).part("data").text("id") for side in ("player1", "player2")]
    scored = [side.text("participant_id") for side in sides]
    if sum(map(bool, scored)) > sum(map(bool, players)):
        players = [*scored, ""][:2]
    # Each side's own scores cannot be read the wrong way round, as a list of sets can.
    own = {side.text("participant_id"): side.items("scores") for side in sides}
    home, away = (own.get(player, []) for player in players)
    sets = [[*both] for both in zip(home, away, strict=False)] or match.items("score_in_sets")
    if not all(isinstance(score, list) and len(score) == 2 for score in sets):
        raise match.invalid("score_in_sets", "a list of scores such as [3, 1]")
    scores = ",".join("-".join(map(str, s)) for s in sets if isinstance(s, list) and any(s))
    if not sets and match.text("scores").replace(" ", "") != "0-0":
        scores = match.text("scores")
    fields.update(player1_id=_id(players[0]), player2_id=_id(players[1]), scores_csv=scores)
    fields.setdefault("group_id", _id(links.part("group").part("data").text("id")))
    if match.text("identifier") == _THIRD_PLACE:
        fields["round"] = 0
    if match.flag("tie"):
        fields["winner_id"] = "tie"
    replaced = ("points_by_participant", "score_in_sets", "scores", "relationships", "tie")
    return {name: value for name, value in fields.items() if name not in replaced}
