"""FIDE's Tournament Report File: TRF06, TRF16, the engines' extensions and TRF26."""

from pairwatch.adapters.trf.reader import read, recognises

__all__ = ["read", "recognises"]
