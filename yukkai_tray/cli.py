"""The `yukkai` command: its grammar. `api` does the work and `printing` shows the result."""

import argparse
import json
import os
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from yukkai_tray import api, printing
from yukkai_tray.errors import YukkaiError
from yukkai_tray.wording.conventions import use_the_user_s_locale

_WATCH_OPTIONS = {
    "--select": "CSS",
    "--json-path": "PATH",
    "--contains": "TEXT",
    "--above": "N",
    "--below": "N",
    "--percent": "N",
    "--weather": "rain|frost|heat",
    "--place": "PLACE",
    "--stock": "SYMBOL",
    "--name": "NAME",
    "--priority": "low|medium|high|critical",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    use_the_user_s_locale()
    words = list(sys.argv[1:] if argv is None else argv)
    arguments = vars(_parser(words).parse_args(words))
    action, as_json = arguments.pop("action"), arguments.pop("json", False)
    if action in {"model_download", "model_use"}:
        arguments["progress"] = printing.ProgressLine()
    if action in printing.PREVIEWS and sys.stdin.isatty() and not as_json:
        arguments.setdefault("confirm", lambda preview: printing.ask(action, preview))
    try:
        _ask_for_secrets(action, arguments)
        result = api.call(action, arguments)
        print(json.dumps(result) if as_json else printing.text_of(action, result), flush=True)
        return int(action == "doctor" and not result["ok"])
    except YukkaiError as error:
        print(f"yukkai: {printing.plain(str(error))}", file=sys.stderr)
        return 1
    except (KeyboardInterrupt, EOFError):
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain once more on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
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


def _parser(words: Sequence[str]) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="yukkai", description="Yukkai Tray from the command line. `yukkai-tray` starts the app."
    )
    groups = {"": parser.add_subparsers(required=True, metavar="COMMAND")}

    def command(name: str, about: str, *, group: bool = False) -> argparse.ArgumentParser:
        parent, _, last = name.rpartition(" ")
        sub = groups[parent].add_parser(
            last, help=about, description=about, argument_default=argparse.SUPPRESS
        )
        sub.add_argument("--json", action="store_true", help="print JSON")
        sub.set_defaults(action=name.replace("-", "_").replace(" ", "_"))
        if group:
            groups[name] = sub.add_subparsers(required=True, metavar="COMMAND")
        return sub

    command("status", "how things stand")
    command("pending", "the pending alerts, by priority")
    command("history", "past and pending alerts, newest first").add_argument(
        "--limit", type=int, help="default 20"
    )
    command("act", "record that you did something").add_argument("alert_id", metavar="ID")
    dismiss = command("dismiss", "record that you saw it")
    dismiss.add_argument("alert_id", metavar="ID")
    dismiss.add_argument(
        "--not-a-follow-up", action="store_true", help="and teach the model that it was wrong"
    )
    snooze = command("snooze", "have an alert come back later")
    snooze.add_argument("alert_id", metavar="ID")
    snooze.add_argument("--minutes", type=int)
    snooze.add_argument("--until", metavar="TIME")
    done = command("done", "mark an alert's task done in its file, after a preview")
    done.add_argument("alert_id", metavar="ID")
    done.add_argument("--yes", dest="confirm", action="store_true", help="write without asking")
    command("run-cycle", "read the sources now, and list the new alerts")
    command("briefing", "today at a glance")
    focus = command("focus", "hold alerts back for a while")
    focus.add_argument("mode", nargs="?", default="peek", choices=["peek", "start", "stop"])
    focus.add_argument("--minutes", type=int)
    focus.add_argument("--until-next-event", action="store_true")
    command("tell", "change the style, or save a memory").add_argument("text")
    learning = command("learning", "what was learned from your answers")
    learning.add_argument("--reset", action="store_true")
    learning.add_argument("--kind", help="reset only this kind")

    agenda = command("agenda", "events and open tasks, from these paths or else from your sources")
    agenda.add_argument("paths", nargs="*", metavar="PATH")
    agenda.add_argument("--from", dest="start", metavar="DATE", help="default today")
    agenda.add_argument("--to", dest="end", metavar="DATE", help="exclusive; default a week later")
    follow_ups = command("follow-ups", "the sentences that the model takes for open follow-ups")
    follow_ups.add_argument("paths", nargs="+", metavar="PATH")
    preview = command("preview", "the notifications that you would get")
    preview.add_argument("--from", dest="start", metavar="TIME", required=True)
    preview.add_argument("--to", dest="end", metavar="TIME", required=True)

    configure = command("configure", "show or change the settings")
    if "configure" in words:
        _add_settings(configure)
    command("source", "what Yukkai reads", group=True)
    add = command("source add", "start reading a file, a folder or a calendar's address")
    add.add_argument("path", metavar="PATH_OR_URL", help="- asks for a secret address")
    add.add_argument("--user", help="for an address; the password is asked for")
    add.add_argument("--kind", choices=["calendar", "tasks", "notes"], help="default: by what it holds")
    command("source list", "each source and its state")
    command("source remove", "stop reading one").add_argument("path")
    command("watch", "things outside that Yukkai keeps an eye on", group=True)
    watch = command("watch add", "watch a page, a number, the weather or a stock price")
    watch.add_argument("url", nargs="?", default=None, metavar="URL", help="- asks for a secret address")
    for option, value in _WATCH_OPTIONS.items():
        watch.add_argument(option, metavar=value)
    watch.add_argument("--every", type=int, metavar="MINUTES", help="default 60")
    command("watch list", "each watch and its last value")
    command("watch check", "ask them all now")
    command("watch remove", "stop watching").add_argument("watch_id", type=int, metavar="ID")
    push = command("watch push", "raise an alert from a script")
    push.add_argument("text")
    push.add_argument("--priority", metavar=_WATCH_OPTIONS["--priority"])
    command("doctor", "check the tray, notifications, keyring, model and sources")
    command("goals", "each goal's progress")
    command("memory", "what Yukkai remembers", group=True)
    search = command("memory search", "the newest memories that hold these words")
    search.add_argument("words", nargs="?", default="")
    search.add_argument("--limit", type=int, help="default 20")
    forget = command("memory forget", "forget one for good, after a preview")
    forget.add_argument("memory_id", type=int, metavar="ID")
    forget.add_argument("--yes", dest="confirm", action="store_true", help="forget without asking")
    command("model", "the local model", group=True)
    command("model download", "download and build the default model")
    command("model use", "switch to another model, or to `default`").add_argument(
        "model", metavar="FILE_OR_HUB_ID"
    )
    command("model status", "whether the model is ready")
    return parser


def _add_settings(parser: argparse.ArgumentParser) -> None:
    from dataclasses import fields

    from yukkai_tray.settings import PRESETS, Settings

    parser.add_argument("--preset", choices=list(PRESETS))
    for setting in fields(Settings):
        option, about = "--" + setting.name.replace("_", "-"), setting.metadata["about"]
        if setting.type is bool:
            parser.add_argument(option, action=argparse.BooleanOptionalAction, help=about)
        elif setting.type is int:
            parser.add_argument(option, type=int, metavar="N", help=about)
        else:
            parser.add_argument(option, metavar="VALUE", help=about)
