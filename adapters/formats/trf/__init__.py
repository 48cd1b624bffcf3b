"""FIDE's Tournament Report File: TRF06, TRF16, the engines' extensions and TRF26."""

from pairwatch.adapters.formats.trf.reader import read, recognises
from pairwatch.adapters.formats.trf.style import Style
from pairwatch.adapters.formats.trf.writer import write, write_anew

__all__ = ["Style", "read", "recognises", "write", "write_anew"]
