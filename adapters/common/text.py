"""Lines of plain text, laid out in columns."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from pairwatch.adapters.common.printable import printable


def text_file(lines: Iterable[str]) -> bytes:
    return "".join(f"{printable(line)}\n" for line in lines).encode()


def aligned(rows: Iterable[Sequence[str]], sides: str) -> list[str]:
    """Lay rows out in columns. `sides` has "<" or ">" for each column."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def padded(cell: str, width: int, side: str) -> str:
        gap = " " * (width - cell_len(cell))
        return cell + gap if side == "<" else gap + cell

    return ["  ".join(map(padded, row, widths, sides)).rstrip() for row in cells]
