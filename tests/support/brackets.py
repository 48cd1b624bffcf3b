"""Bracket files, and stand-ins for the programs that play them.

The stand-ins work on the files alone and share no code with the adapters.
"""

import json
from pathlib import Path

from lxml import etree

from pairwatch.adapters import registry
from pairwatch.adapters.contract import Report
from pairwatch.adapters.source import Source
from support.shared import ROOT

HOSTS = ("challonge-xml", "challonge-json", "brackets-manager")
FORMATS = ("bracket-xml", *HOSTS)
EXAMPLES = ROOT / "examples"
SCHEMA = ROOT / "adapters" / "formats" / "bracket_xml" / "data" / "bracket-2.xsd"
SIDES = ("opponent1", "opponent2")


def read(content):
    if isinstance(content, Path):
        content = content.read_bytes()
    if isinstance(content, dict | list):
        content = json.dumps(content)
    return registry.read(Source("file", content.encode() if isinstance(content, str) else content))


def written(event, name, *readings, **parts):
    return registry.write(Report(event, readings, **parts), name)


def named_games(event):
    return sorted(
        (
            g.round,
            event.by_id[g.home].name,
            event.by_id[g.away].name,
            g.home_points,
            g.away_points,
            g.status,
        )
        for g in event.games
    )


def play(data, name, home_wins):
    """Enter a result for each match of the earliest open round. Return the file and its pairs."""
    player = {"bracket-xml": _play_own, "brackets-manager": _play_manager}.get(
        name, _play_challonge
    )
    return player(data, home_wins)


def _play_own(data, home_wins):
    root = etree.fromstring(data)
    etree.XMLSchema(file=str(SCHEMA)).assertValid(root)
    games = root.findall("round/game[@result='']")
    for game in games:
        game.set("result", "1-0" if home_wins() else "0-1")
    return etree.tostring(root), [(game.get("home"), game.get("away")) for game in games]


def _play_challonge(data, home_wins):
    is_xml = data.startswith(b"<")
    if is_xml:
        root = etree.fromstring(data)
        nodes = root.findall("matches/match")
        matches = [{each.tag.replace("-", "_"): each.text for each in node} for node in nodes]
        names = {p.findtext("id"): p.findtext("name") for p in root.iter("participant")}
    else:
        document = json.loads(data)
        matches = [row["match"] for row in document["tournament"]["matches"]]
        rows = (row["participant"] for row in document["tournament"]["participants"])
        names = {row["id"]: row["name"] for row in rows}
    check_challonge(matches)
    first = min(int(match["round"]) for match in matches if match["state"] == "open")
    pairs = []
    for match in [m for m in matches if m["state"] == "open" and int(m["round"]) == first]:
        players = [match["player1_id"], match["player2_id"]]
        pairs.append(tuple(names[player] for player in players))
        match["winner_id"], match["loser_id"] = players if (won := home_wins()) else players[::-1]
        match.update(state="complete", scores_csv="1-0" if won else "0-1")
    for match, side, occupant in list(_fed_seats(matches)):
        match[f"{side}_id"] = occupant
        if match["state"] == "pending" and match["player1_id"] and match["player2_id"]:
            match["state"] = "open"
    if not is_xml:
        return json.dumps(document).encode(), pairs
    for node, match in zip(nodes, matches, strict=True):
        for field in node:
            field.text = match[field.tag.replace("-", "_")]
    return etree.tostring(root), pairs


def _fed_seats(matches):
    by_id = {match["id"]: match for match in matches}
    for match in matches:
        for side in ("player1", "player2"):
            if feeder := match[f"{side}_prereq_match_id"]:
                loser = match[f"{side}_is_prereq_match_loser"] in (True, "true")
                yield match, side, by_id[feeder]["loser_id" if loser else "winner_id"]


def check_challonge(matches):
    """Each seat holds whom its feeder sends, and nobody enters the tree twice."""
    assert all(match[f"{side}_id"] == sent for match, side, sent in _fed_seats(matches))
    entries = [
        match[f"{side}_id"]
        for match in matches
        for side in ("player1", "player2")
        if not match[f"{side}_prereq_match_id"]
    ]
    assert None not in entries
    assert len(set(entries)) == len(entries)


def _manager_places(document):
    groups = {group["id"]: group["number"] for group in document["group"]}
    rounds = {each["id"]: each["number"] for each in document["round"]}
    return {
        (groups[match["group_id"]], rounds[match["round_id"]], match["number"]): match
        for match in document["match"]
    }


def _sent(match, loser):
    """The opponent record that a match sends on: null for a bye, a null id while undecided."""
    sides = [match[side] for side in SIDES]
    if None in sides:
        alone = None if loser else sides[0] or sides[1]
        return None if not alone or alone.get("forfeit") else {"id": alone["id"]}
    if all(side.get("forfeit") for side in sides):
        return None
    results = [side.get("result") == "win" for side in sides]
    return {"id": sides[results.index(not loser)]["id"] if any(results) else None}


def _manager_seats(document):
    places = _manager_places(document)
    depth = max(number for group, number, _ in places if group == 1)
    for (group, number, order), match in sorted(places.items()):
        before = depth - 1 if group == 2 else number - 1
        for step, side in enumerate(SIDES if before else ()):
            yield match, side, _sent(places[1, before, 2 * order - 1 + step], loser=group == 2)


def check_manager(document):
    for match, side, sent in _manager_seats(document):
        assert (match[side] and {"id": match[side]["id"]}) == sent
    for table, rows in document.items():
        assert [row["id"] for row in rows] == list(range(len(rows))), table


def _play_manager(data, home_wins):
    document = json.loads(data)
    check_manager(document)
    names = {each["id"]: each["name"] for each in document["participant"]}
    places = _manager_places(document)
    ready = [(at[1] if at[0] == 1 else None, m) for at, m in places.items() if m["status"] == 2]
    first = min(number for number, _ in ready if number)
    pairs = []
    for match in [match for number, match in ready if number in (first, None)]:
        pairs.append(tuple(names[match[side]["id"]] for side in SIDES))
        for side, word in zip(
            SIDES, ("win", "loss") if home_wins() else ("loss", "win"), strict=True
        ):
            match[side]["result"] = word
        match["status"] = 4
    for match, side, sent in _manager_seats(document):
        match[side] = sent and match[side] | sent
        if match["status"] < 2 and all(match[s] and match[s]["id"] is not None for s in SIDES):
            match["status"] = 2
    return json.dumps(document).encode(), pairs
