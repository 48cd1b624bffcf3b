"""What was entered in the console follows an event that is renamed."""

import shutil

import pytest

from pairwatch.core.errors import InputError
from pairwatch.core.model import Entrant, Tournament
from pairwatch.daemon.state.journal import journals
from pairwatch.daemon.state.replay import Computed, computed_pairings
from pairwatch.job.load import job_from
from support.events import trf
from support.running import pairwatch

NAMES = ["Ann", "Ben", "Cy", "Dee", "Eve", "Fay", "Gus"]
PLAYERS = "name,rating\n" + "".join(f"{n},{2000 - 50 * at}\n" for at, n in enumerate(NAMES))
SWISS = {"pairwatch.yaml": "system: swiss\nsport: chess\n"}


def export(title, names=NAMES):
    entrants = tuple(Entrant(at, n, rating=2050 - 50 * at) for at, n in enumerate(names, 1))
    return trf(Tournament(name=title, entrants=entrants))


def paired(job, pairing):
    return {job.event.by_id[id_].name for b in pairing.boards for id_ in (b.home, b.away)}


def rename_folder(root):
    return root.rename(root.with_name("Autumn")) / "players.csv"


def rename_subfolder(root):
    return (root / "A").rename(root / "Autumn") / "players.csv"


def export_again(root):
    (root / "open.trf").write_bytes(export("Autumn"))
    return root / "open.trf"


def replace_list(root):
    (root / "players.csv").unlink()
    return export_again(root)


def reopen(console, path):
    console.session.open(path.parent if (path.parent / "out").exists() else path.parent.parent)
    (status,) = console.session.events
    assert (status.title, status.problems) == ("Autumn", [])
    return status


@pytest.mark.parametrize(
    ("first", "rename"),
    [
        ("players.csv", rename_folder),
        ("A/players.csv", rename_subfolder),
        ("open.trf", export_again),
        ("players.csv", replace_list),
    ],
)
def test_entries_follow_the_event(console, open_folder, client, first, rename):
    root = open_folder(SWISS | {first: export("Autum") if "trf" in first else PLAYERS})
    event = f"events/{console.session.events[0].folder}/"
    client.post(event + "entrants/add/withdrawn", {"name": "Ann", "round": 1})
    client.post(event + "answer", {"key": "rounds", "value": "4"})
    console.session.close()
    path = rename(root)
    with pytest.raises(InputError, match="renamed"):
        job_from([path]).pair()

    status, job = reopen(console, path), job_from([path])
    for one, pairing in ((status.job, status.shown.pairing), (job, job.pair())):
        assert (paired(one, pairing), one.event.planned_rounds) == (set(NAMES[1:]), 4)

    client.post(event + "answer", {"key": "rounds", "value": "5", "seen": "4"})
    client.post(event + "entrants/add/withdrawn", {"name": "Ben", "round": 1})
    (journal,) = journals(console.session.root)
    job, again, issued = Computed(journal, computed_pairings(journal)[-1]).replay()
    assert again.boards == issued.boards and not paired(job, again) & {"Ann", "Ben"}
    client.post("history/4/undo")
    assert "Removed: Ann" in client.press(client.get(event + "entrants"), "Remove").words
    job = console.session.events[0].job
    assert (job.settings.controls, job.event.planned_rounds) == ((), 5)


def test_an_undo_is_still_checked_after_a_rename(console, open_folder, client):
    root = open_folder(SWISS | {"players.csv": PLAYERS + "Hal,1600\n"})
    client.post("events/club/entrants/add/withdrawn", {"name": "Ann", "round": 1})
    console.session.close()
    rows = "1,Ben,Eve,1-0\n1,Fay,Cy,1-0\n1,Dee,Gus,1-0\n1,Hal,bye,\n"
    (root / "results.csv").write_text("round,white,black,result\n" + rows)
    reopen(console, rename_folder(root))
    assert "would leave a gap" in client.post("history/1/undo").words


def test_another_event_does_not_inherit_them(console, open_folder, client):
    root = open_folder(SWISS | {"open.trf": export("Spring")})
    client.post("events/spring/entrants/add/withdrawn", {"name": "Ann", "round": 1})
    console.session.close()
    (root / "blitz.trf").write_bytes(export("Blitz", ["Ann", "Hal", "Ida", "Jo", "Kim", "Lou"]))
    console.session.open(root)
    status, job = console.session.event("blitz"), job_from([root / "blitz.trf"])
    assert "Ann" in paired(status.job, status.shown.pairing) & paired(job, job.pair())


@pytest.mark.parametrize(
    ("first", "rename"),
    [
        ("players.csv", rename_folder),
        ("A/players.csv", rename_subfolder),
        ("players.csv", replace_list),
    ],
)
def test_typed_results_follow_the_event(console, open_folder, client, first, rename):
    root = open_folder(SWISS | {first: PLAYERS})
    client.type_results(console.session.events[0].folder, "1-0")
    before = console.session.events[0].job.event.games
    console.session.close()
    status = reopen(console, rename(root))
    assert len(before) == 3 and status.job.event.games == before
    assert status.shown.pairing.round == 2


@pytest.mark.parametrize("deleted", [[".pairwatch"], [".pairwatch", "out"]])
@pytest.mark.parametrize(
    ("first", "rename"), [("players.csv", rename_folder), ("open.trf", export_again)]
)
def test_entries_of_unknown_origin_stop_the_event_and_ask(
    console, open_folder, client, first, rename, deleted
):
    root = open_folder(SWISS | {first: export("Autum") if "trf" in first else PLAYERS})
    event = f"events/{console.session.events[0].folder}/"
    client.post(event + "entrants/add/withdrawn", {"name": "Ann", "round": 1})
    client.post(event + "answer", {"key": "rounds", "value": "4"})
    console.session.close()
    for name in deleted:
        shutil.rmtree(root / name)
    path = rename(root)
    for command in (["watch", path.parent, "--once"], ["pair", path.parent], ["pair", path]):
        ran = pairwatch(*command)
        assert ran.code == 3 and "renamed" in ran.messages, command

    def outcome():
        (status,) = console.session.events
        assert not status.problems
        return "Ann" in paired(status.job, status.shown.pairing), status.job.event.planned_rounds

    console.session.open(path.parent)
    asked = client.get()
    assert "Ann is withdrawn from round 1" in asked.words and "Publish" not in asked.words
    client.press(asked, "No, remove them")
    assert outcome()[1] is None
    assert client.press(asked, "Yes, use these entries").status == 409
    client.post("history/1/undo")
    client.press(client.get(), "Yes, use these entries")
    assert outcome() == (False, 4)


def test_the_entries_of_an_event_that_has_left_do_not_stop_the_next(console, open_folder, client):
    root = open_folder(SWISS | {"open.trf": export("Spring")})
    client.post("events/spring/entrants/add/withdrawn", {"name": "Ann", "round": 1})
    console.session.close()
    (root / "open.trf").unlink()
    (root / "blitz.trf").write_bytes(export("Blitz", ["Ann", "Hal", "Ida", "Jo", "Kim", "Lou"]))
    console.session.open(root)
    status = console.session.event("blitz")
    assert not status.problems and "Ann" in paired(status.job, status.shown.pairing)
