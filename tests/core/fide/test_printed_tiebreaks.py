"""Our tie-breaks against the columns that Swiss-Manager printed."""

import pytest

from pairwatch.adapters import registry
from pairwatch.core.fide.tiebreaks import tiebreak_values
from support.chess_results import printed_tiebreaks, sample
from support.shared import needs_shared

pytestmark = needs_shared

MONTHLY = "DE", "BH/C1/V2022", "BH/V2022"
COLUMNS = {
    "mjl_frome2026_open_crosstable": ("MPTS", "DE", "PS"),
    "mjl_ussa2026_roundrobin_crosstable": ("DE", "WIN", "SB/S/V2023", "KS"),
    # These pages hide the cut or name no column, so the codes are the ones that fit.
    "mjl_jeddah2026_crosstable": ("DE", "BH/V2022", "BH/C2/V2022"),
    "keshmat26_winterClassicalA": ("DE", "WON", "SB/S"),
    "keshmat26_winterClassicalB": ("DE", "WON", "SB/S"),
    "keshmat26_winterClassicalC": ("DE", "BH/C1/V2022", "BH/C2/V2022"),
    **{f"keshmat_{month}": MONTHLY for month in ("january", "february", "march", "april", "may")},
}


@pytest.mark.parametrize("stem", COLUMNS)
def test_every_printed_value(stem):
    ours = tiebreak_values(registry.read(sample(stem)).event, COLUMNS[stem])
    for entrant, printed in printed_tiebreaks(sample(stem)).values.items():
        # Two who drew their direct encounter show ½ each there, and 0 here: neither parts them.
        expected = [
            0 if (code, value) == ("DE", 0.5) else value
            for code, value in zip(COLUMNS[stem], printed, strict=True)
        ]
        assert [column[entrant] for column in ours.values()] == expected
