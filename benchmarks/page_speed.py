"""The wall page's size and CPU time, and the longest step in which it cannot give way.

python benchmarks/page_speed.py
"""

from itertools import pairwise
from time import process_time

import harness  # noqa: F401
from clock import header, row, shown

from pairwatch.adapters.page.render import event_html
from support.pages import KNOCKOUT, contents, knockout, large, page_of, swiss


def measure(label, made):
    stamps = [process_time()]
    page = event_html(made, lambda: stamps.append(process_time()))
    stamps.append(process_time())
    longest = max(after - before for before, after in pairwise(stamps))
    row(label, f"{len(page) / 1e6:.2f} MB", shown(stamps[-1] - stamps[0]), shown(longest))


if __name__ == "__main__":
    page_of(swiss())  # loads the libraries and compiles the templates
    header("Event", "Size", "CPU time", "Longest step")
    for size in (200, 1000, 9998):
        event, announced = large(size, 9)
        made = contents(event, draft=False, announced=announced)
        measure(f"Swiss of {size:,}, after 9 rounds", made)
    for size in (23, 128):
        measure(f"Knockout of {size}, after 1 round", contents(knockout(size, 1), KNOCKOUT))
