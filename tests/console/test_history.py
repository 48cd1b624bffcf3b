"""Undoing each kind of step from the History page."""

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
