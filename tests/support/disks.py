"""A disk on which writes really fail."""

import errno
import shutil
import signal
import subprocess
from contextlib import contextmanager


class SmallDisk:
    """A tmpfs where one may be mounted. Elsewhere a limit on file sizes stands in for it."""

    def __init__(self, path):
        self.path = path

    def __enter__(self):
        self.path.mkdir()
        command = ["mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", self.path]
        self.mounted = shutil.which("mount") and not _run(command).returncode
        return self

    def __exit__(self, *_):
        if self.mounted:
            _run(["umount", self.path]).check_returncode()

    def full(self):
        return self._filled() if self.mounted else size_limit()

    @contextmanager
    def _filled(self):
        filler = self.path / "filler"
        try:
            filler.write_bytes(bytes(4 << 20))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
        yield
        filler.unlink()


def _run(command):
    return subprocess.run(command, capture_output=True, check=False)


@contextmanager
def size_limit():
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (200, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
        signal.signal(signal.SIGXFSZ, handler)
