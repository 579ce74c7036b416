"""The `yukkai` command. `parser` reads its words, and `api` does the work."""

import gc
import io
import json
import os
import sys
from collections.abc import Sequence
from typing import Any

from yukkai_tray import api
from yukkai_tray.api.declaration import COMMANDS
from yukkai_tray.base.errors import YukkaiError
from yukkai_tray.base.programs import INDEX_FLAG
from yukkai_tray.cli import parser
from yukkai_tray.cli.terminal import ProgressLine, ask, plain
from yukkai_tray.wording.conventions import use_the_user_s_locale


def main() -> int:
    # A command is short-lived. Looking for garbage, at its end too, would add a tenth to its time.
    gc.set_threshold(100_000)
    try:
        if sys.argv[1:] == [INDEX_FLAG]:
            from yukkai_tray.sources.child import serve

            return serve()
        return execute(sys.argv[1:])
    finally:
        gc.freeze()


def execute(words: Sequence[str]) -> int:
    use_the_user_s_locale()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe's encoding may lack letters that titles have.
        sys.stdout.reconfigure(errors="replace")
    arguments = parser.parse(words)
    action, as_json = arguments.pop("action"), arguments.pop("json", False)
    if action == "mcp":
        return _serve_agents()
    run, show, preview = COMMANDS[action]
    if "progress" in run.__annotations__:
        arguments["progress"] = ProgressLine()
    if preview and sys.stdin.isatty() and not as_json:
        arguments.setdefault("confirm", lambda shown: ask(preview(shown)))
    try:
        _ask_for_secrets(action, arguments)
        result = api.call(action, arguments)
        print("\n".join(map(plain, show(result))) if show and not as_json else json.dumps(result), flush=True)
        return int(action == "doctor" and not result["ok"])
    except YukkaiError as error:
        print(f"yukkai: {plain(str(error))}", file=sys.stderr)
        return 1
    except (KeyboardInterrupt, EOFError):
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain once more on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _serve_agents() -> int:
    from importlib.util import find_spec

    if not find_spec("mcp"):
        advice = "Install Yukkai as 'yukkai-tray[mcp]', or start it once with ./run."
        print(f"yukkai: The server for agents needs the extra `mcp`. {advice}", file=sys.stderr)
        return 1
    from yukkai_tray.mcp.server import serve

    try:
        serve()
    except KeyboardInterrupt:
        return 130
    return 0


def _ask_for_secrets(action: str, arguments: dict[str, Any]) -> None:
    """They are never arguments, which other users can see and the shell remembers."""
    address = {"source_add": "path", "watch_add": "url"}.get(action)
    if address and arguments.get(address) == "-":
        arguments[address] = _unseen("Address: ")
        if action == "source_add" and "user" not in arguments and sys.stdin.isatty():
            arguments["user"] = input("User name, if it needs one: ")
    if arguments.get("user"):
        arguments["password"] = _unseen("Password: ")
    if "stock" in arguments:
        arguments["api_key"] = _unseen("API key: ")


def _unseen(prompt: str) -> str:
    from getpass import getpass

    return getpass(prompt) if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
