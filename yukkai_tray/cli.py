"""The `yukkai` command: its grammar. `api` does the work and `printing` shows the result."""

import argparse
import json
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from yukkai_tray import api, printing
from yukkai_tray.errors import YukkaiError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    arguments = vars(_parser(words).parse_args(words))
    action, as_json = arguments.pop("action"), arguments.pop("json", False)
    if action == "model_download":
        arguments["progress"] = printing.ProgressLine()
    if action in printing.PREVIEWS and sys.stdin.isatty() and not as_json:
        arguments.setdefault("confirm", lambda preview: printing.ask(action, preview))
    try:
        result = api.call(action, arguments)
        print(json.dumps(result) if as_json else printing.text_of(action, result), flush=True)
    except YukkaiError as error:
        print(f"yukkai: {printing.plain(str(error))}", file=sys.stderr)
        return 1
    except (KeyboardInterrupt, EOFError):
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain once more on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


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
    add = command("source add", "start reading a file or folder")
    add.add_argument("path")
    add.add_argument("--kind", choices=["calendar", "tasks", "notes"], help="default: by what it holds")
    command("source list", "each source and its state")
    command("source remove", "stop reading one").add_argument("path")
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
