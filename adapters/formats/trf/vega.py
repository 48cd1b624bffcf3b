"""A TRF for Vega, which counts columns in UTF-8 bytes and hangs on any other accented name."""

from pairwatch.adapters.contract import Report, Written
from pairwatch.adapters.formats import trf

_STYLE = trf.Style(byte_columns=True)


def write(report: Report) -> Written:
    return trf.write_anew(report, _STYLE)
