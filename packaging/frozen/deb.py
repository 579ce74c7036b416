"""A Debian package around the frozen folder."""

import gzip
import hashlib
import shutil
import subprocess
import tempfile
from email.utils import formatdate
from pathlib import Path

_FILES = Path(__file__).resolve().parent / "linux"
_NAME = "yukkai-tray"
# The format demands an address. The project has none, and .invalid can be nobody's.
_MAINTAINER = "Yukkai Tray <nobody@yukkai.invalid>"


def make(frozen: Path, icons: Path, version: str) -> Path:
    with tempfile.TemporaryDirectory() as scratch:
        # dpkg-shlibdeps expects the layout of a source package.
        work = Path(scratch)
        root = work / "debian" / _NAME
        _lay_out(root / "usr", frozen, icons, version)
        files = sorted(file for file in root.rglob("*") if file.is_file() and not file.is_symlink())
        (root / "DEBIAN").mkdir()
        (work / "debian/control").write_text(f"Source: {_NAME}\n\nPackage: {_NAME}\nArchitecture: any\n")
        architecture = _output("dpkg", "--print-architecture")
        control = (
            (_FILES / "control")
            .read_text()
            .format(
                version=version,
                architecture=architecture,
                maintainer=_MAINTAINER,
                size=sum(file.stat().st_size // 1024 + 1 for file in files),
                libraries=_libraries(work, root, files),
            )
        )
        (root / "DEBIAN/control").write_text(control)
        sums = (f"{hashlib.md5(file.read_bytes()).hexdigest()}  {file.relative_to(root)}\n" for file in files)
        (root / "DEBIAN/md5sums").write_text("".join(sums))
        for path in (root, *root.rglob("*")):
            if not path.is_symlink():
                path.chmod(0o755 if path.is_dir() or path.parent == root / "usr/lib" / _NAME else 0o644)
        package = frozen.with_name(f"{_NAME}_{version}_{architecture}.deb")
        _output("dpkg-deb", "--root-owner-group", "-Zxz", "-z3", "--build", root, package)
    return package


def _lay_out(usr: Path, frozen: Path, icons: Path, version: str) -> None:
    shutil.copytree(frozen, usr / "lib" / _NAME, symlinks=True)
    (usr / "bin").mkdir()
    for program in ("yukkai", _NAME):
        (usr / "bin" / program).symlink_to(f"../lib/{_NAME}/{program}")
    for source, place in {
        _FILES / f"{_NAME}.desktop": f"applications/{_NAME}.desktop",
        _FILES / "metainfo.xml": "metainfo/invalid.yukkai.tray.metainfo.xml",
        _FILES / "copyright": f"doc/{_NAME}/copyright",
        icons / "idle.svg": f"icons/hicolor/scalable/apps/{_NAME}.svg",
        icons / "yukkai.png": f"icons/hicolor/128x128/apps/{_NAME}.png",
    }.items():
        (usr / "share" / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, usr / "share" / place)
    changes = f"{_NAME} ({version}) unstable; urgency=medium\n\n  * Version {version}.\n\n"
    changes += f" -- {_MAINTAINER}  {formatdate(localtime=True)}\n"
    (usr / "share/doc" / _NAME / "changelog.gz").write_bytes(gzip.compress(changes.encode(), mtime=0))


def _libraries(work: Path, root: Path, files: list[Path]) -> str:
    """The packages of the system libraries that the bundle links to, with the least versions that will do."""
    binaries = [file for file in files if _is_elf(file)]
    own = sorted({f"-l{file.parent}" for file in binaries})
    found = _output("dpkg-shlibdeps", "-O", "--warnings=0", *own, *binaries, cwd=work)
    return found.removeprefix("shlibs:Depends=")


def _is_elf(file: Path) -> bool:
    with file.open("rb") as content:
        return content.read(4) == b"\x7fELF"


def _output(*command: str | Path, cwd: Path | None = None) -> str:
    return subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()
