"""Aligned text as a format."""

from pairwatch.adapters.common.text import write_text

write = write_text
