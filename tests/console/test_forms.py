import json
import subprocess
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from pairwatch.core.identity import Directory
from pairwatch.core.model import Entrant, Tournament
from pairwatch.job.controls.references import reference, referred_to
from support.console import Client
from support.running import COMMAND, pairwatch

PLAYERS = (
    "name,rating,club\nAnn,2000,Rooks\nBen,1900,Pawns\nCy,1800,Kings\nDee,1700,Rooks\n"
    "Eve,1600,Pawns\nFay,1500,Kings\n"
)
FILES = {"players.csv": PLAYERS, "pairwatch.yaml": "system: swiss\nrounds: 3\nsport: chess\n"}
OWN = "pairwatch-console.yaml"


def boards(console):
    status = console.session.event("club")
    name = {entrant.id: entrant.name for entrant in status.job.event.entrants}
    return [(name[board.home], name[board.away]) for board in status.shown.pairing.boards]


def playing(console):
    return {name for board in boards(console) for name in board}


def add(client, control, **fields):
    return client.post(f"events/club/entrants/add/{control}", fields)


def play(console, root):
    """Save the shown round's results, with wins for White."""
    status, path = console.session.event("club"), root / "results.csv"
    number, event = status.shown.pairing.round, status.job.event
    rows = [f"{number},{white},{black},1-0\n" for white, black in boards(console)]
    rows += [f"{number},{event.by_id[id_].name},bye,\n" for id_ in status.shown.pairing.byes]
    before = path.read_text() if path.exists() else "round,white,black,result\n"
    console.session.change(lambda: path.write_text(before + "".join(rows)) and [path])


def settings_form(client, **changes):
    form = client.get("events/club/settings").soup.select_one("main form")
    seen = {field["name"]: field["value"] for field in form("input", type="hidden")}
    return seen | {key.removeprefix("seen_"): text for key, text in seen.items()} | changes


def test_commands_and_replay_see_what_was_entered(console, open_folder, client):
    root = open_folder(FILES)
    assert "Ann is withdrawn from round 1." in add(client, "withdrawn", name="ann", round=1).words
    add(client, "late_entries", name="null: #1 'x'", rating=1550, round=1)
    add(client, "pinned", white="Fay", black="Ben", round=1)
    assert "Cy and Dee do not meet" in add(client, "bans", first="Cy", second="Dee").words
    client.post("events/club/settings", settings_form(client, system="dutch"))
    assert ("Fay", "Ben") in boards(console)
    assert playing(console) == {"Ben", "Cy", "Dee", "Eve", "Fay", "null: #1 'x'"}
    assert {name: (root / name).read_text() for name in FILES} == FILES
    assert "[set in the console]" in (root / "out/club/status.txt").read_text()
    drawn = json.loads((root / "out/club/pairings.json").read_text())
    console.session.close()
    for path in (root, root / "players.csv"):
        paired = pairwatch("pair", path, "--to", "json").json
        assert (paired["system"], paired["boards"]) == ("dutch", drawn["boards"])
    (root / OWN).unlink()
    for entry in (2, 4):
        assert pairwatch("replay", root, "--entry", entry).code == 0


@pytest.mark.parametrize(
    ("control", "fields", "said"),
    [
        ("withdrawn", {"name": "Zed", "round": 1}, 'No entrant is called "Zed"'),
        ("withdrawn", {"name": "Ann", "round": 9}, "There is no round 9"),
        ("returned", {"name": "Ann", "round": 2}, "Ann is not withdrawn"),
        ("late_entries", {"name": "Ann", "round": 1}, "Ann is already entered"),
        ("late_entries", {"name": "Gus", "round": 1, "rating": "x"}, "not a value for rating"),
        ("byes", {"name": "Ann", "rounds": "soon"}, "not a value for the rounds"),
        ("pinned", {"white": "Ann", "black": "Ann", "round": 1}, "named twice"),
        ("pinned", {"white": "Ann", "black": "Dee", "round": 1}, "Ann"),
        ("bans", {"same": "height"}, 'No entrant has a "height"'),
    ],
)
def test_a_refused_entry_is_shown_at_its_form_and_not_saved(
    open_folder, client, control, fields, said
):
    ban = "bans:\n  - same: club\n"
    root = open_folder(FILES | {"pairwatch.yaml": FILES["pairwatch.yaml"] + ban})
    reply = add(client, control, **fields)
    assert reply.status == 422
    assert said in reply.soup.select_one(f"#{control} [role=alert]").get_text()
    assert OWN not in reply.words
    assert not (root / OWN).exists()


def test_a_refused_setting_is_not_saved(open_folder, client):
    root = open_folder(FILES)
    for change in ({"tiebreaks": "XYZ"}, {"scoring": "3"}, {"rounds": ""}):
        assert client.post("events/club/settings", settings_form(client, **change)).status == 422
    assert not (root / OWN).exists()


def test_a_namesake_is_found_after_a_renumbering():
    old = Tournament(entrants=(Entrant(1, "Ann", club="Rooks"), Entrant(2, "Ann", club="Pawns")))
    new = Tournament(entrants=(Entrant(1, "Ann", club="Pawns"), Entrant(2, "Ann", club="Rooks")))
    written = reference(Directory(old), old.by_id[2])
    assert (written, referred_to(Directory(new), written).id) == ("Ann [club Pawns]", 1)


def test_a_publish_is_undone(console, open_folder, client):
    open_folder(FILES)
    form = client.get("events/club/").soup.select_one("form[action$=publish]")
    client.post(form["action"], {"seen": form.select_one("[name=seen]")["value"]})
    assert console.session.event("club").shown.stage == "locked"
    client.post("history/1/undo")
    assert console.session.event("club").shown.stage == "draft"


def test_a_confirmed_step_outlasts_a_kill(console, open_folder, client, tmp_path):
    root = open_folder(FILES)
    console.session.close()
    command = [*COMMAND, "console", str(root), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = urlsplit(process.stdout.readline().split()[-1])
            other = Client(SimpleNamespace(port=address.port, key=address.path.strip("/")))
            assert add(other, "withdrawn", name="Ann", round=1).status == 200
        finally:
            process.kill()
    console.session.open(root)
    assert "Ann" not in playing(console)
    client.post("history/1/undo")
    assert "Ann" in playing(console)


def test_an_entrant_leaves_returns_and_leaves_again(console, open_folder, client):
    root = open_folder(FILES)
    add(client, "withdrawn", name="Ann", round=1)
    play(console, root)
    assert "would leave a gap" in client.post("history/1/undo").words
    add(client, "returned", name="Ann", round=2)
    assert "Ann" in playing(console)
    play(console, root)
    add(client, "withdrawn", name="Ann", round=3)
    assert "Ann" not in playing(console)
    assert console.session.event("club").shown.pairing.round == 3


def test_two_tabs_do_not_overwrite_each_other(console, open_folder, client):
    open_folder(FILES)
    first, second = settings_form(client, rounds="4"), settings_form(client, rounds="5")
    third = settings_form(client, scoring="3-1-0")
    client.post("events/club/settings", first)
    asked = client.post("events/club/settings", second)
    assert (asked.status, [cell.text for cell in asked.soup.select("td strong")]) == (
        409,
        ["4", "5"],
    )
    client.post("events/club/settings", third)
    event = console.session.event("club").job.event
    assert (event.planned_rounds, event.scoring.win) == (4, 3)
    client.press(asked, "Use what I entered")
    assert console.session.event("club").job.event.planned_rounds == 5

    add(client, "byes", name="Ann", rounds="1", kind="half")
    asked = add(client, "byes", name="Ann", rounds="1-2", kind="zero")
    assert asked.status == 409
    assert "half-point bye in round 1" in asked.words
    after = client.press(asked, "Use what I entered").soup.select_one("#in-force").text
    assert "zero-point bye in rounds 1 and 2" in after
    assert "half-point" not in after


def test_a_later_hand_edit_wins_and_is_told(console, open_folder, client):
    root = open_folder(FILES)
    client.post("events/club/settings", settings_form(client, rounds="4"))
    assert '"rounds: 3" is not used' in (root / "out/club/status.txt").read_text()
    path = root / "pairwatch.yaml"
    console.session.change(lambda: path.write_text("system: swiss\nrounds: 5\n") and [path])
    assert console.session.event("club").job.event.planned_rounds == 5
    assert '"rounds: 5" is used' in (root / "out/club/status.txt").read_text()


def test_an_answer_from_a_stale_tab_asks(console, open_folder, client):
    open_folder({"players.csv": PLAYERS})
    client.post("events/club/answer", {"key": "system", "value": "swiss"})
    assert client.post("events/club/answer", {"key": "system", "value": "knockout"}).status == 409
    assert console.session.event("club").shown.pairing.system == "swiss"
    client.post("history/1/undo")
    assert console.session.event("club").shown is None


def test_any_step_is_undone_unless_a_later_one_needs_it(console, open_folder, client):
    root = open_folder(FILES)
    original = boards(console)
    add(client, "withdrawn", name="Ann", round=1)
    add(client, "late_entries", name="Gus", round=1)
    add(client, "pinned", white="Gus", black="Ben", round=1)
    client.post("events/club/settings", settings_form(client, rounds="4"))
    client.post("events/club/settings", settings_form(client, rounds="5"))
    assert "depends on this one: step 5" in client.post("history/4/undo").words
    assert client.post("history/2/undo").status == 409
    for number in (1, 3, 5, 2, 4):
        assert client.post(f"history/{number}/undo").status == 200
    assert "already undone" in client.post("history/4/undo").words
    assert boards(console) == original
    assert not (root / OWN).exists()


def test_a_postponed_game_lets_the_next_round_be_paired(console, open_folder, client):
    results = "round,white,black,result\n1,Ann,Dee,1-0\n1,Eve,Ben,\n1,Cy,Fay,0-1\n"
    open_folder(FILES | {"results.csv": results})
    assert console.session.event("club").shown.pairing.round == 1
    assert client.get("events/club/entrants").soup.find("form", id="postponed")
    assert "no game that waits" in add(client, "postponed", name="Ann").words
    assert "Eve against Ben is postponed." in add(client, "postponed", name="Ben").words
    assert console.session.event("club").shown.pairing.round == 2


def test_everybody_is_listed_with_any_withdrawal(open_folder, client):
    open_folder(FILES)
    page = add(client, "withdrawn", name="Ben", round=2).soup
    rows = [" ".join(row.text.split()) for row in page.select("tbody tr")]
    assert rows[:2] == ["Ann Rooks 2000", "Ben Out from round 2 Pawns 1900"] and len(rows) == 6


@pytest.mark.parametrize("system", ["swiss", "dutch"])
@pytest.mark.parametrize(("listed", "late"), [("Gus,1400,\n", ["Ida"]), ("", ["Ida", "Jon"])])
def test_latecomers_join_a_published_round(console, open_folder, client, system, listed, late):
    open_folder({"players.csv": PLAYERS + listed, "pairwatch.yaml": f"system: {system}\nrounds: 3"})
    client.press(client.get(), "Publish round 1")
    before = boards(console)
    assert "published without" not in add(client, "late_entries", name="Kim", round=2).words
    for name in late:
        page = add(client, "late_entries", name=name, round=1)
    assert f"published without {'; '.join(late)} ." in page.words
    assert "published without" not in client.press(page, "Add them to round 1").words
    *kept, new = boards(console)
    assert (kept, set(new)) == (before, {"Ida", "Gus" if listed else "Jon"})
    client.type_results("club", "1-0")
    assert console.session.event("club").shown.pairing.round == 2
    assert "Enter Lou from round 2." in add(client, "late_entries", name="Lou", round=1).words
