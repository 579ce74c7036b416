"""Parsing files in a short-lived process, so that the app keeps neither the parsers nor their peak memory."""

import pickle
import subprocess
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from yukkai_tray.base.programs import INDEX_FLAG, command_of
from yukkai_tray.domain.items import Window
from yukkai_tray.sources.index import Index
from yukkai_tray.sources.passes import Pass


def refresh(cache: Path, passes: Sequence[Pass], window: Window) -> bool:
    """Returns whether it worked. If not, the caller meets the cause by doing the same work itself."""
    # The listings go along, since the caller tells by its own which files have vanished.
    job = cache, window, [(each.scope, each.listing) for each in passes]
    try:
        doubts = subprocess.run(
            [*command_of("yukkai"), INDEX_FLAG],
            input=pickle.dumps(job),
            capture_output=True,
            check=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ).stdout
        for each, doubt in zip(passes, doubts, strict=True):
            each.in_doubt = bool(doubt)
    except (OSError, ValueError, subprocess.CalledProcessError):
        return False
    return True


def serve() -> int:
    """The child's side. It answers with a byte for each source."""
    cache, window, listed = pickle.load(sys.stdin.buffer)
    with closing(Index(cache)) as index:
        for scope, listing in listed:
            each = Pass(index, scope, window, True, listing)
            each.refresh()
            sys.stdout.buffer.write(bytes([each.in_doubt]))
    return 0
