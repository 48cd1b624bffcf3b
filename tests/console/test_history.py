"""Undoing each kind of step from the History page."""

from support.uploads import upload

PLAYERS = "name,rating\nAnn,2000\nBen,1900\nCy,1800\nDee,1700\nEve,1600\nFay,1500\n"
SWISS = {"players.csv": PLAYERS, "pairwatch.yaml": "system: swiss\nrounds: 3\nsport: chess\n"}
ROUND_1 = "round,white,black,result\n1,Ann,Dee,+/-\n1,Eve,Ben,0-1\n1,Cy,Fay,1-0\n"
EVENT = "events/club/"


def pairs(console):
    return [(b.home, b.away) for b in console.session.event("club").shown.pairing.boards]


def undo(client, number):
    form = client.get("history").soup.select_one(f'form[action$="/{number}/undo"]')
    return client.post(form["action"])


def test_a_repair_and_a_redo_are_undone(console, open_folder, client):
    open_folder(SWISS)
    published = pairs(console)
    client.press(client.get(EVENT), "Publish round 1")
    client.post(EVENT + "entrants/add/withdrawn", {"name": "Ann", "round": 1})
    client.press(client.get(), "Repair round 1")
    repaired = pairs(console)
    client.press(client.get(EVENT), "Pair again")
    assert pairs(console) != repaired
    assert "depends on this one: step 4" in undo(client, 3).words
    assert undo(client, 4).status == 200 and pairs(console) == repaired
    assert undo(client, 3).status == 200 and console.session.event("club").unplayable
    assert undo(client, 2).status == 200 and pairs(console) == published
    assert undo(client, 1).status == 200 and console.session.event("club").shown.stage == "draft"


def test_typed_results_are_undone(console, open_folder, client):
    root = open_folder(SWISS)
    drawn = pairs(console)
    client.type_results("club", "1-0")
    assert console.session.event("club").shown.pairing.round == 2
    while standing := console.session.store.standing():
        reply = undo(client, standing[-1].number)
        assert reply.status == 200, reply.words
    status = console.session.event("club")
    assert not status.problems and not status.alarms and not status.job.event.games
    assert (status.shown.stage, pairs(console)) == ("locked", drawn)
    assert not list(root.glob("console-results*"))


def test_a_dropped_file_is_undone(console, open_folder, client):
    root = open_folder(SWISS)
    head = '--cut\r\nContent-Disposition: form-data; name="files"; filename="results.csv"\r\n\r\n'
    kind = {"Content-Type": "multipart/form-data; boundary=cut"}
    client.press(client.get(EVENT), "Publish round 1")
    published = pairs(console)
    client.request("POST", "add/files", f"{head}{ROUND_1}\r\n--cut--\r\n", kind)
    assert console.session.event("club").shown.pairing.round == 2
    assert undo(client, 2).status == 200
    assert (root / "set aside.old/results.csv").read_text() == ROUND_1
    status = console.session.event("club")
    assert (status.alarms, status.problems, status.shown.pairing.round) == ([], [], 1)
    assert (status.shown.stage, pairs(console)) == ("locked", published)


def test_a_no_show_is_withdrawn_removed_and_withdrawn_again(console, open_folder, client):
    open_folder(SWISS | {"results.csv": ROUND_1})
    stale = client.post(EVENT + "withdraw", {"entrant": 3, "entrant_name": "Dee"})
    assert stale.status == 409 and not console.session.store.history()
    client.press(client.get(), "Withdraw Dee")
    listed = client.get(EVENT + "entrants")
    assert "Dee is withdrawn from round 2" in listed.words and len(pairs(console)) == 2
    assert client.press(listed, "Remove").status == 200 and len(pairs(console)) == 3
    assert client.press(listed, "Remove").status == 409
    assert undo(client, 2).status == 200 and len(pairs(console)) == 2


def latest(console):
    return console.session.store.history()[-1]


def test_a_whole_day_is_undone_and_done_again(console, open_folder, client):
    root = open_folder({"pairwatch.yaml": SWISS["pairwatch.yaml"]})

    def state():
        files = {path.name: path.read_bytes() for path in root.glob("*.*") if path.is_file()}
        events = (status for status in console.session.events if status.shown)
        return files, [(status.shown.stage, pairs(console)) for status in events]

    upload(client, {"players.csv": PLAYERS})
    client.press(client.get(EVENT), "Publish round 1")
    client.post(EVENT + "entrants/add/withdrawn", {"name": "Ann", "round": 1})
    client.press(client.get(), "Repair round 1")
    client.press(client.get(EVENT), "Pair again")
    client.type_results("club", "1-0")
    client.press(client.get(EVENT), "Publish round 2")
    before, steps = state(), console.session.store.standing()
    undos = []
    for step in reversed(steps):
        reply = undo(client, step.number)
        assert reply.status == 200, reply.words
        undos.append(latest(console).number)
    assert not console.session.store.standing() and not (root / "players.csv").exists()
    for early in (undos[0], undos[1]):
        assert "Undo that one first" in undo(client, early).words
    for number in reversed(undos):
        reply = undo(client, number)
        assert reply.status == 200, reply.words
    assert state() == before
    again = [step.sentence for step in console.session.store.standing()]
    assert again == [f"Did again: {step.sentence}" for step in steps]
    assert "Undid: Published round 2." in undo(client, latest(console).number).words


def test_a_draft_that_has_changed_is_not_published_again_unseen(console, open_folder, client):
    open_folder(SWISS)
    client.press(client.get(EVENT), "Publish round 1")
    client.press(client.get(EVENT), "Make it a draft again")
    client.post(EVENT + "entrants/add/withdrawn", {"name": "Ann", "round": 1})
    assert "has changed since" in undo(client, 2).words
    undo(client, 3)
    assert undo(client, 2).status == 200 and console.session.event("club").shown.stage == "locked"


def test_going_on_without_lost_results_is_undone(console, open_folder, client):
    root = open_folder(SWISS | {"results.csv": ROUND_1})
    client.press(client.get(EVENT), "Publish round 2")
    published, results = pairs(console), root / "results.csv"
    console.session.change(lambda: results.unlink() or [results])
    assert "Round 1 is paired, as a draft." in client.press(client.get(EVENT), "Pair again").words
    assert (reply := undo(client, 2)).status == 200, reply.words
    assert "results of round 1 were read before" in client.get(EVENT).words
    assert not list(root.glob("out/club/pairings-round-1*"))
    assert undo(client, 3).status == 200 and console.session.event("club").shown.stage == "draft"
    console.session.change(lambda: results.write_text(ROUND_1) and [results])
    assert undo(client, 4).status == 200
    assert (console.session.event("club").shown.stage, pairs(console)) == ("locked", published)
