import pytest

from support.running import eventually

PLAYERS = "name,rating\nAnn,2000\nBen,1900\nCy,1800\nDee,1700\nEve,1600\nFay,1500\n"
SWISS = {"players.csv": PLAYERS, "pairwatch.yaml": "system: swiss\nrounds: 3\n"}
EVENT = "events/club/"


def pairs(console, name="club"):
    status = console.session.event(name)
    return [(board.home, board.away) for board in status.shown.pairing.boards]


def save(console, name, text):
    path = console.session.root / name
    console.session.change(lambda: path.write_text(text) and [path])


def test_a_stale_page_publishes_nothing(console, open_folder, client):
    open_folder(SWISS)
    stale = client.get(EVENT)
    save(console, "players.csv", PLAYERS + "Gus,1400\nHal,1300\n")
    assert client.press(stale, "Publish round 1").status == 409
    fresh = client.get(EVENT)
    assert "draft 2" in fresh.words and len(fresh.soup.select("tr.warning")) == 4
    seen = pairs(console)
    assert "Published round 1." in client.press(fresh, "Publish round 1").words
    assert console.session.event("club").shown.stage == "locked" and pairs(console) == seen
    assert client.press(fresh, "Publish round 1").status == 409
    assert "as a draft" in client.press(client.get(EVENT), "Make it a draft again").words
    assert not console.session.store.standing()


def test_all_sections_are_published_or_none(console, open_folder, client):
    others = "name,rating\nGus,1400\nHal,1300\nIda,1200\nJo,1100\n"
    settings = SWISS["pairwatch.yaml"]
    open_folder({"A/players.csv": PLAYERS, "B/players.csv": others, "pairwatch.yaml": settings})
    stale = client.get()
    save(console, "B/players.csv", others + "Kim,1000\n")
    assert client.press(stale, "Publish both drafts").status == 409
    assert [status.shown.stage for status in console.session.events] == ["draft"] * 2
    assert "Published A; B." in client.press(client.get(), "Publish both drafts").words
    assert [status.shown.stage for status in console.session.events] == ["locked"] * 2


def test_repair_redo_and_undo(console, open_folder, client):
    open_folder(SWISS)
    client.press(client.get(EVENT), "Publish round 1")
    save(console, "pairwatch.yaml", SWISS["pairwatch.yaml"] + "withdrawn:\n  - Ann\n")
    broken = client.get(EVENT)
    assert "cannot be played" in broken.words and "pairwatch pair" not in broken.words
    repaired = client.press(client.get(), "Repair round 1")
    kept = pairs(console)
    assert len(kept) == 2 and "Round 1 is published." in repaired.words
    again = client.press(repaired, "Pair again")
    assert pairs(console) != kept
    client.press(again, "Bring back the earlier pairing")
    assert pairs(console) == kept
    assert [step.command for step in console.session.store.standing()] == ["publish", "repair"]


def test_a_question_and_the_fide_switch_are_buttons(console, open_folder, client):
    open_folder({"players.csv": PLAYERS, "pairwatch.yaml": "rounds: 3\n"})
    asked = client.get()
    assert "yaml" not in asked.words and "--system" not in asked.words
    client.press(asked, "Swiss:Bayesian Swiss, not for FIDE-rated events")
    assert "not FIDE's system" in client.get().words
    client.press(client.get(), "Use FIDE's system")
    assert console.session.event("club").shown.pairing.system == "dutch"
    assert "FIDE's Dutch system" in client.get(EVENT).words


def test_a_no_show_is_offered_for_withdrawal(console, open_folder, client):
    results = "round,white,black,result\n1,Ann,Dee,+/-\n1,Eve,Ben,0-1\n1,Cy,Fay,1-0\n"
    open_folder(SWISS | {"results.csv": results})
    client.press(client.get(), "Withdraw Dee")
    assert 4 not in {side for pair in pairs(console) for side in pair}
    assert "Publish round 2" in client.get().words


def test_lost_rounds_offer_to_pair_again(console, open_folder, client):
    results = "round,white,black,result\n1,Ann,Dee,1-0\n1,Eve,Ben,0-1\n1,Cy,Fay,1-0\n"
    root = open_folder(SWISS | {"results.csv": results})
    (root / "results.csv").unlink()
    eventually(lambda: console.session.event("club").exit_code)
    stopped = client.get(EVENT)
    assert "--redo" not in stopped.words
    assert "Round 1 is paired, as a draft." in client.press(stopped, "Pair again").words


def test_standings_account_wall_and_files(open_folder, client):
    results = "round,white,black,result\n1,Ann,Dee,1-0\n1,Eve,Ben,½-½\n1,Cy,Fay,½-½\n"
    settings = SWISS["pairwatch.yaml"] + "prizes: 100\n"
    root = open_folder(SWISS | {"results.csv": results, "pairwatch.yaml": settings})
    assert "1 Ann 100 100.00" in client.get(EVENT + "standings").words
    assert "Columns used" in client.get(EVENT + "account").words
    client.press(client.get(EVENT), "Publish round 2")
    assert "Provisional, draft" not in client.get(EVENT + "wall").words
    written = (root / "out/club/standings.csv").read_bytes()
    assert client.get(EVENT + "files/standings.csv").data == written
    assert client.get(EVENT + "files/.checkpoint").status == 409


@pytest.mark.parametrize(
    ("settings", "advice", "in_the_file"),
    [
        ("system: swiss\nrounds: 9\n", "5 rounds or fewer under Settings", '"rounds: 5" or fewer'),
        ("system: dutch\nacceleration: baku\n", "number of rounds under Settings", '"rounds:" in'),
    ],
)
def test_advice_names_a_form_where_the_file_names_a_setting(
    open_folder, client, settings, advice, in_the_file
):
    root = open_folder(SWISS | {"pairwatch.yaml": settings})
    page = client.get(EVENT).words
    assert advice in page and "Open Settings" in page and "yaml" not in page
    assert advice in client.get().words
    assert in_the_file in (root / "out/club/status.txt").read_text("utf-8")


def test_a_new_swiss_is_asked_for_its_rounds_and_sport(console, open_folder, client):
    open_folder({"players.csv": PLAYERS, "pairwatch.yaml": "system: swiss\n"})
    form = client.get().soup.select_one("form[action$=settings]")
    assert [part["name"] for part in form.select("[name]")] == [
        "stay",
        "rounds",
        "sport",
        "scoring",
    ]
    after = client.post(form["action"], {"stay": "", "rounds": "4", "sport": "chess"})
    assert "Publish round 1" in after.words and not after.soup.select("form[action$=settings]")
    event = console.session.event("club").job.event
    assert (event.planned_rounds, event.chess) == (4, True)
