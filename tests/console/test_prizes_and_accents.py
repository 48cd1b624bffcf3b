"""The prize list and a file's encoding are set without a settings file."""

from dataclasses import replace

import pytest

from support.events import field, trf
from support.running import pairwatch

PLAYERS = "name,rating,sex\nAnn,2000,f\nBen,1900,m\nCy,1500,m\nDee,1400,f\n"
RESULTS = "round,white,black,result\n1,Ann,Cy,1-0\n1,Dee,Ben,0-1\n"
SWISS = "system: swiss\nrounds: 3\nsport: chess\n"
EVENT = "events/club/"
CZECH = ["Dvořák", "Černý", "Růžička", "Němec", "Lee", "Žák"]
RUSSIAN = ["Иванов", "Петрова", "Смирнов", "Ким", "Lee", "Попов"]


def rows(client):
    inputs = client.get(EVENT + "settings").soup.select(".prize-rows input")
    return [field["value"] for field in inputs if field["value"]]


def send(client, *prizes, page=None, **others):
    form = (page or client.get(EVENT + "settings")).soup
    categories, amounts = zip(*prizes, ("", ""), strict=True)
    seen = form.find("input", {"name": "seen_prizes"})["value"].replace("\n", "\r\n")
    fields = {"seen_prizes": seen, "category": categories, "amounts": amounts}
    return client.post(EVENT + "settings", fields | others)


def test_prizes_are_typed_in_rows(console, open_folder, client):
    root = open_folder({"players.csv": PLAYERS, "results.csv": RESULTS, "pairwatch.yaml": SWISS})
    stale = client.get(EVENT + "settings")
    assert "Nothing had to be changed" in send(client, ("places", "")).words
    typed = [("", "100, 60"), ("women", "Trophy"), ("rating under 1600", "€20")]
    assert send(client, *typed[::2], prize_sharing="hort").status == 200
    given = {
        row["name"]: row["amount"]
        for row in pairwatch("prizes", root, "--to", "json").json["prizes"]
    }
    assert given == {"Ann": 80, "Ben": 80, "Cy": 10, "Dee": 10}
    assert console.session.event("club").job.settings.prize_sharing == "hort"
    assert rows(client) == ["places", "100, 60", "rating under 1600", "€20"]
    asked = send(client, typed[1], page=stale)
    assert asked.status == 409 and "women: Trophy" in asked.words
    client.post(
        EVENT + "settings", {f["name"]: f["value"] for f in asked.soup.select("main input")}
    )
    assert "Ann Trophy" in client.get(EVENT + "standings").words
    assert (
        "cleared" in send(client).words
        and "Set the prizes" in client.get(EVENT + "standings").words
    )


@pytest.mark.parametrize(
    ("row", "said"),
    [
        (("juniors", "10"), "is no category"),
        (("women", ""), "has no prizes"),
        (("places", "1,000"), "space after each comma"),
    ],
)
def test_a_wrong_row_is_refused_and_stays_in_the_form(console, open_folder, client, row, said):
    open_folder({"players.csv": PLAYERS, "pairwatch.yaml": SWISS})
    reply = send(client, row)
    assert reply.status == 422 and said in reply.words and not console.session.store.history()
    assert [field["value"] for field in reply.soup.select(".prize-rows input")[:2]] == list(row)


def test_the_prizes_of_the_settings_file_are_shown_and_can_be_changed(open_folder, client):
    settings = SWISS + "prizes:\n  places: [100, 50]\n  women: 30\n"
    open_folder({"players.csv": PLAYERS, "pairwatch.yaml": settings})
    assert rows(client) == ["places", "100, 50", "women", "30"]
    send(client, ("places", "100, 50"), ("women", "40"))
    assert rows(client)[-1] == "40"


@pytest.mark.parametrize("begun", [False, True])
@pytest.mark.parametrize(("names", "encoding"), [(CZECH, "cp1250"), (RUSSIAN, "cp1251")])
def test_the_right_spelling_is_pressed(console, open_folder, client, names, encoding, begun):
    listed = "name,rating\n" + "".join(f"{name},{2000 - at}\n" for at, name in enumerate(names))
    open_folder({"players.csv": listed.encode(encoding), "pairwatch.yaml": SWISS})

    def state():
        status = console.session.event("club")
        assert not (status.problems or status.alarms)
        boards = [(board.home, board.away) for board in status.shown.pairing.boards]
        return status.job.event.points, boards, status.shown.stage

    if begun:
        client.type_results("club", "1-0")
        first = console.session.event("club").job.event.entrants[0].name
        client.post(EVENT + "entrants/add/withdrawn", {"name": first, "round": 2})
        client.press(client.get(EVENT), "Publish round 2")
    before = state()
    assert "Check the accents" in client.get().words
    page = client.get(EVENT + "account")
    right = next(
        b for b in page.soup.select("#accents button") if {*b.b.text.split(" · ")} < {*names}
    )
    reply = client.press(page, right.get_text(strip=True))
    assert reply.status == 200 and "Check the accents" not in reply.words, reply.words
    assert state() == before
    assert [one.name for one in console.session.event("club").job.event.entrants] == names


def test_a_letter_that_the_code_page_lacks_keeps_a_trf_in_its_columns(console, open_folder):
    event, names = field(6, rounds=3), ["Šťastný, Luděk", *CZECH[:5]]
    entrants = (replace(one, name=name) for one, name in zip(event.entrants, names, strict=True))
    text = trf(replace(event, entrants=tuple(entrants))).decode("utf-8-sig")
    open_folder({"open.trf": text.encode("cp1250")})
    (status,) = console.session.events
    assert [one.name for one in status.job.event.entrants] == names
