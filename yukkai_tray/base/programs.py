"""The commands with which Yukkai starts itself, whether Python runs it or it is a frozen build."""

import sys
from pathlib import Path
from typing import Literal

CHILD_FLAG = "--model-child"
INDEX_FLAG = "--index-child"

_MODULES = {"yukkai": "yukkai_tray.cli", "yukkai-tray": "yukkai_tray.ui.main"}
# The package's folder goes last on the path, for a parent that found it without installing it.
_START_CHILD = (
    "import sys; sys.path.append(sys.argv[1]); "
    "from yukkai_tray.analysis.model.entry import run_child; run_child(sys.argv[2:])"
)


def is_frozen() -> bool:
    return hasattr(sys, "frozen")


def command_of(program: Literal["yukkai", "yukkai-tray"]) -> list[str]:
    """The words that start a program of this installation. Its arguments go after them."""
    if is_frozen():
        return [str(Path(sys.executable).with_stem(program))]
    # -P keeps the current folder, which may be anyone's, off the path.
    return [sys.executable, "-P", "-m", _MODULES[program]]


def model_child_command() -> list[str]:
    """The words that start the model's process. Its job goes after them."""
    if is_frozen():
        return [sys.executable, CHILD_FLAG]
    return [sys.executable, "-P", "-c", _START_CHILD, str(Path(__file__).absolute().parents[2])]
