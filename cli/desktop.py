"""`pairwatch.exe`: the `pairwatch` command, which also takes a double click or a dropped folder."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pairwatch.cli import main as command
from pairwatch.cli.terminal import say
from pairwatch.job.watched_folder import watched_root


def main() -> None:
    sys.argv[1:] = arguments = command_line(sys.argv[1:])
    try:
        command.main()
    except SystemExit as stop:
        if stop.code and arguments[0] == "console" and _window_closes_on_exit():
            say("Press Enter to close this window.")
            with suppress(EOFError, KeyboardInterrupt):
                input()
        raise


def command_line(arguments: Sequence[str]) -> list[str]:
    """Explorer passes nothing for a double click, and the full path of each thing dropped."""
    paths = [Path(argument) for argument in arguments]
    if not all(path.is_absolute() for path in paths):
        return list(arguments)
    return ["console", *dict.fromkeys(str(_folder_of(path)) for path in paths)]


def _folder_of(path: Path) -> Path:
    return watched_root(path) or (path.parent if path.is_file() else path)


def _window_closes_on_exit() -> bool:
    """Say whether messages go to a window that no shell or other program shares with us."""
    if sys.platform == "win32":
        import ctypes

        sharing = ctypes.windll.kernel32.GetConsoleProcessList((ctypes.c_ulong * 2)(), 2)
        return sharing == 1 and sys.stderr.isatty()
    return False
