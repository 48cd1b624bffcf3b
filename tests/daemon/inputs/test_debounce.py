import time

import pytest

from pairwatch.daemon.inputs.debounce import Debouncer


@pytest.mark.parametrize(
    ("trusts_dates", "ages", "settled"),
    [(True, (600, 600), True), (True, (600, 0), False), (False, (600, 600), False)],
    ids=["old", "copied with its date", "daemon"],
)
def test_only_a_command_takes_an_old_file_without_waiting(trusts_dates, ages, settled):
    debouncer = Debouncer(quiet=60)
    debouncer.trusts_dates = trusts_dates
    modified, changed = (time.time_ns() - age * 10**9 for age in ages)
    assert debouncer.has_settled("open.trf", (100, modified, changed)) is settled
