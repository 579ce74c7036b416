"""Where a child process starts."""

from collections.abc import Sequence
from pathlib import Path

from yukkai_tray.analysis.model.child import ModelError, Parent


def run_child(arguments: Sequence[str]) -> None:
    """Does the job that `arguments` name, and ends the process.

    A frozen program calls this with what follows `--model-child` on its command line, before anything else.
    """
    # The jobs are imported in here so that they load at low priority, and the parent hears why if they can't.
    with Parent() as parent:
        match arguments:
            case ["judge", file, head, idle_seconds]:
                from yukkai_tray.analysis.model.worker import serve

                serve(parent, Path(file), Path(head), float(idle_seconds))
            case ["build", weights, target, blocks]:
                from yukkai_tray.analysis.model.build import build

                build(Path(weights), Path(target), int(blocks), parent.reply)
            case _:
                raise ModelError(f"The model's process has no such job: {' '.join(arguments)}.")
