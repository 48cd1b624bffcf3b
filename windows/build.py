"""Build dist/pairwatch-VERSION-windows.zip, in a Windows Python that has pairwatch[windows]."""

import json
import os
import shutil
import sys
import zipfile
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
PYTHON = Path(sys.base_prefix)
# Not PyInstaller's `_internal`: the engine takes this folder into hosts that have one of those.
LIBRARIES = "pairwatch-libraries"
# Each program's script. `simulate` starts its workers by running the program again.
PROGRAMS = {
    "pairwatch": (
        "import sys\n"
        "if '--multiprocessing-fork' in sys.argv:\n"
        "    from multiprocessing import freeze_support\n"
        "    freeze_support()\n"
        "from pairwatch.cli.desktop import main\n"
        "main()\n"
    ),
    "pairwatch-engine": "from pairwatch.cli.engine.main import main\nmain()\n",
}
COLLECTED_WHOLE = ("pairwatch", "gacrux", "py4swiss")  # these import modules by name
UNUSED = ["tkinter", "setuptools", "pkg_resources", "pip", "PyInstaller", "lxml.isoschematron"]
WINE_STAND_IN = "bcryptprimitives.dll"
NEED_NO_LICENCE = ("pairwatch-", "libsqlite-")  # our own code, and the public domain
LICENCE_NAMES = ("licen", "copying", "notice", "authors")
# A wheel's licence may not cover all that was compiled into it. These wheels were checked, and
# windows/notices has what they leave out.
CHECKED_WHEELS = (
    "cffi", "clingo", "lxml", "markupsafe", "numpy", "psutil", "py4swiss", "pydantic_core",
    "python_calamine", "pyyaml", "scipy",
)  # fmt: skip


def main() -> None:
    if sys.platform != "win32":
        sys.exit("This needs a Windows Python. On Linux, run: make windows")
    import PyInstaller.__main__

    # conda keeps the libraries of Python's own modules here.
    os.environ["PATH"] += f"{os.pathsep}{PYTHON / 'Library' / 'bin'}"
    with TemporaryDirectory() as scratch:
        # PyInstaller makes two programs that share their libraries only from a spec file.
        spec = Path(scratch, "programs.spec")
        spec.write_text("from build import freeze\nfreeze(SPECPATH)\n")
        options = ["--log-level=WARN", f"--distpath={scratch}", f"--workpath={scratch}/work"]
        PyInstaller.__main__.run([*options, str(spec)])
        archive = ROOT / "dist" / f"pairwatch-{metadata.version('pairwatch')}-windows.zip"
        write_zip(Path(scratch, "pairwatch"), archive)
    print(f"Wrote dist/{archive.name}, {archive.stat().st_size / 1e6:.0f} MB.")


def freeze(scratch: str) -> None:
    """Make the folder `pairwatch` in `scratch`, with the programs, licences and manual."""
    from PyInstaller.building.api import COLLECT, EXE, PYZ
    from PyInstaller.building.build_main import Analysis
    from PyInstaller.utils.hooks import collect_data_files

    scripts = {name: Path(scratch, f"run-{name}.py") for name in PROGRAMS}
    for name, script in scripts.items():
        script.write_text(PROGRAMS[name])
    modules, data = _modules_and_data(COLLECTED_WHOLE)
    # Without this table SciPy raises nothing, and its Sobol points are wrong.
    (sobol,) = collect_data_files("scipy", includes=["stats/_sobol_direction_numbers.npz"])
    found = Analysis(
        list(scripts.values()),
        hiddenimports=modules,
        datas=[*data, sobol],
        excludes=UNUSED,
    )
    binaries = [entry for entry in found.binaries if Path(entry[0]).name.lower() != WINE_STAND_IN]
    code = PYZ(found.pure)
    programs = []
    for name, script in scripts.items():
        others = set(scripts.values()) - {script}
        own = [entry for entry in found.scripts if Path(entry[1]) not in others]
        programs.append(
            EXE(code, own, name=name, exclude_binaries=True, contents_directory=LIBRARIES)
        )
    folder = Path(COLLECT(*programs, binaries, found.datas, name="pairwatch").name)
    sources = {Path(entry[1]) for entry in (*found.pure, *binaries, *found.datas) if entry[1]}
    taken = {path for path in sources if path.is_file() and not path.is_relative_to(scratch)}
    _require_checked(taken)
    _copy_licences(taken, folder / "licences")
    shutil.copytree(ROOT / "windows" / "notices", folder / "licences" / "built-in")
    shutil.copy(ROOT / "docs" / "windows.md", folder / "README.txt")
    for name in "docs", "examples":
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("out", ".*"))


def _modules_and_data(names: Iterable[str]) -> tuple[list[str], list[tuple[str, str]]]:
    """Every module and data file that these distributions installed in their packages."""
    modules, data = [], []
    for name in names:
        for file in metadata.files(name) or ():
            wanted = file.parts[0] == name or file.name == "METADATA"  # which holds the version
            if not wanted or file.suffix in (".pyc", ".pyd") or file.stem == "__main__":
                continue
            if file.suffix == ".py":
                modules.append(".".join(file.with_suffix("").parts).removesuffix(".__init__"))
            else:
                data.append((str(file.locate()), str(file.parent)))
    return modules, data


def _require_checked(taken: set[Path]) -> None:
    for package in metadata.distributions():
        files = taken.intersection(Path(str(file.locate())) for file in package.files or ())
        compiled = any(file.suffix in (".pyd", ".dll") for file in files)
        if compiled and package.name.lower().replace("-", "_") not in CHECKED_WHEELS:
            sys.exit(f"Check the licences of what is compiled into {package.name}, then list it.")


def _copy_licences(taken: set[Path], target: Path) -> None:
    """Copy the licences of each package that a file was taken from. A missing one is an error."""
    unowned = set(taken)
    for name, files, licences in _packages():
        # PyInstaller's own loader is inside each program.
        if not (files & unowned or name.lower().startswith("pyinstaller")):
            continue
        unowned -= files
        if not licences and not name.startswith(NEED_NO_LICENCE):
            sys.exit(f"{name} would be shipped without a licence.")
        for label, licence in licences.items():
            (target / name / label).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(licence, target / name / label)
    if unowned:
        sys.exit(f"No licence is known for: {', '.join(sorted(map(str, unowned)))}")


def _packages() -> Iterator[tuple[str, set[Path], dict[str, Path]]]:
    """Each installed package's name, its files, and its licence files by a relative name."""
    for package in metadata.distributions():
        files = {str(file): Path(str(file.locate())) for file in package.files or ()}
        licences = {
            name.split("/", 1)[-1].removeprefix("licenses/"): path
            for name, path in files.items()
            if ".dist-info/licenses/" in name
            or ".dist-info/sboms/" in name
            or (path.name.lower().startswith(LICENCE_NAMES) and path.suffix not in (".py", ".pyc"))
        }
        yield f"{package.name}-{package.version}", set(files.values()), licences
    # conda has a package for each of Python's libraries. python.org has one file for them all.
    for path in PYTHON.glob("conda-meta/*.json"):
        record: dict[str, Any] = json.loads(path.read_bytes())
        folder = Path(record["extracted_package_dir"], "info", "licenses")
        yield (
            f"{record['name']}-{record['version']}",
            {PYTHON / name for name in record["files"]},
            {str(file.relative_to(folder)): file for file in folder.rglob("*") if file.is_file()},
        )
    if (PYTHON / "LICENSE.txt").is_file():
        own = {path for path in PYTHON.rglob("*") if "site-packages" not in path.parts}
        yield f"python-{sys.version.split()[0]}", own, {"LICENSE.txt": PYTHON / "LICENSE.txt"}


def write_zip(folder: Path, archive: Path) -> None:
    archive.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as stream:
        for path in sorted(folder.rglob("*")):
            stream.write(path, path.relative_to(folder.parent))


if __name__ == "__main__":
    main()
