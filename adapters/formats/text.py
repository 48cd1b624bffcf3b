"""Aligned text as a format."""

from pairwatch.adapters.common.printout import write_text

write = write_text
