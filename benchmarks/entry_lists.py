"""Time the first round from entry lists with seeds, other rating scales, bans and Baku."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from clock import PAIRWATCH, header, row, run, seconds, shown

from pairwatch.job.load import job_from

SIZES = (64, 640)
KNOCKOUT, SWISS = "system: knockout", "system: swiss\nrounds: 7"
# Each list's second heading, its cell from a place in the field and the field's size, and settings.
LISTS = {
    "knockout, Elo": ("rating", lambda at, size: 2400 - 1200 * at // size, KNOCKOUT),
    "knockout, UTR": ("utr", lambda at, size: round(14 - 6 * at / size, 2), KNOCKOUT),
    "knockout, ranks": ("rank", lambda at, size: 3 * at, KNOCKOUT),
    "knockout, a quarter seeded": ("seed", lambda at, size: at * (4 * at <= size), KNOCKOUT),
    "Swiss": ("class", lambda at, size: at % 8, SWISS),
    "Swiss, classes apart": ("class", lambda at, size: at % 8, f"{SWISS}\nbans: [same: class]"),
    "Swiss, Baku": ("class", lambda at, size: at % 8, f"{SWISS}\nacceleration: baku"),
}


def pair(path):
    return job_from([path]).pair()


def main() -> None:
    header("First round", "Entrants", "Library", "Command", "`watch --once`")
    for name, (heading, cell, settings) in LISTS.items():
        for size in SIZES:
            places = Random(size).sample(range(1, size + 1), size)
            with TemporaryDirectory() as folder:
                path = Path(folder, "entries.csv")
                rows = (f"Entrant {at},{cell(at, size)}\n" for at in places)
                path.write_text(f"name,{heading}\n{''.join(rows)}")
                path.with_name("pairwatch.yaml").write_text(settings)
                command = seconds(run, [*PAIRWATCH, "pair", folder], most=3)
                daemon = seconds(run, [*PAIRWATCH, "watch", "--once", folder], most=1)
                row(name, size, *map(shown, (seconds(pair, path, most=3), command, daemon)))


if __name__ == "__main__":
    main()
