"""Writing files in one step, for their owner's eyes only."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

DRAFTS = ".yukkai-*.tmp"
"""The names of unfinished files, which a kill can leave behind. Hidden, so that readers pass them by."""


@contextmanager
def replacing(path: Path, *, draft_in: Path | None = None) -> Iterator[Path]:
    """Yield an empty file of mode 0600, which takes the place of `path` unless the block raises.

    It lies beside `path`, or in the folder `draft_in`. A link at `path` is replaced, not followed.
    """
    import tempfile

    prefix, suffix = DRAFTS.split("*")
    descriptor, draft = tempfile.mkstemp(suffix, prefix, draft_in or path.parent)
    try:
        with open(descriptor, "wb"):
            yield Path(draft)
            os.fsync(descriptor)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)


def write_atomically(path: Path, content: bytes) -> None:
    """A reader sees the old content or the new, even after a crash. Missing folders are made."""
    make_private_folder(path.parent)
    with replacing(path) as draft:
        draft.write_bytes(content)


def make_private_folder(folder: Path) -> None:
    # With parents=True, mkdir would give the mode to the last folder alone.
    if not folder.parent.exists():
        make_private_folder(folder.parent)
    folder.mkdir(mode=0o700, exist_ok=True)
