"""The console's answer about a name that may be a heading."""

import pytest

from pairwatch import api

TEAMS = "Team,Rating\nAu,1500\nBerg,1400\nJuniors,\nCamp,1300\nDorf,1200\n"


@pytest.mark.parametrize(
    ("answer", "sizes"), [("entrants", {"club": 5}), ("headings", {"Main": 2, "Juniors": 2})]
)
def test_either_answer_lets_the_round_be_paired(console, open_folder, client, answer, sizes):
    root = open_folder({"teams.csv": TEAMS, "pairwatch.yaml": "system: swiss\n"})
    assert 'Is "Juniors" an entrant or a heading?' in client.get().words
    client.post("events/club/answer", {"key": "lone_names", "value": answer})
    for name, size in sizes.items():
        status = console.session.event(name.casefold())
        assert (len(status.job.event.entrants), bool(status.shown)) == (size, True)
        assert api.load(root / "teams.csv", event=name).pair().boards
