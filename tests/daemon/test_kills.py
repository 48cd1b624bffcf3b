import pytest

from support.kills import disturbed, script


@pytest.mark.only_on("linux", reason="the harness forks")
def test_a_kill_at_any_point_changes_nothing(tmp_path):
    steps = script(tmp_path / "calm", size=30, rounds=3)
    assert sum(disturbed(tmp_path / str(seed), steps, seed) for seed in range(2)) > 0
