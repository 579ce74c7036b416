"""Markdown checklists, with the fields of Obsidian Tasks, Dataview, Reminder and Kanban."""

import re
from datetime import date
from pathlib import PurePath

from yukkai_tray.sources.dates import NEAR_MISS, TIME_OF_DAY, WHEN
from yukkai_tray.sources.items import Reading
from yukkai_tray.sources.markdown import CODE_SPAN, PLACEHOLDER, plain_text, split_front_matter, visible
from yukkai_tray.sources.task_line import MAX_TASK_LINE, Role, TaskLine, too_long

# A digit in the box is a citation: "- [1] Smith, 2019".
CHECKBOX = re.compile(r"[\s>]*+(?:(?:[-*+]|\d{1,9}[.)])\s*+)++\[(?P<status>[^\]\d]?)\](?:\s+|$|(?=\w))")
BLOCK_ID = re.compile(r"(?<!\S)\^[A-Za-z0-9-]+\s*$")

_ANY_BOX = re.compile(r"\[[^\]\n]?\]")
_TAG = re.compile(r"#(?!\d+$)[\w/-]+")
_GLOBAL_FILTER = re.compile(r"^\s*#(?:task|todo)\s", re.IGNORECASE)
_EMOJI = {
    **dict.fromkeys("📅📆🗓", "due"),
    **dict.fromkeys("⏳⌛", "scheduled"),
    "🛫": "start",
    "⏰": "reminder",
    "➕": "created",
    "✅": "completion",
    "❌": "cancelled",
}
_KEYS = "due|scheduled|start|reminder|created|completion|cancelled|repeat|priority|id|dependsOn|onCompletion"
_ROLES: dict[str, Role] = {"due": "due", "scheduled": "scheduled", "start": "start", "reminder": "reminder"}
_DATE = (
    rf"\[\[(?:{WHEN}|{NEAR_MISS})\]\](?: {TIME_OF_DAY})?|\*\*{WHEN}\*\*"
    rf"|{WHEN}|{PLACEHOLDER.pattern}|{TIME_OF_DAY}|{NEAR_MISS}"
)
_SPACE = r"\ufe0f?\s*+"
_RULE = r"every\b[a-z0-9, !]*"
_FIELD = re.compile(
    rf"(?P<code>{CODE_SPAN})"
    # An emoji with no date after it is decoration, and stays in the title.
    rf"|(?P<emoji>[{''.join(_EMOJI)}]){_SPACE}(?P<emoji_date>{_DATE})"
    # Without a space, only a known name makes a field: "(std::vector)" is not one.
    rf"|[\[(] *+(?P<key>{_KEYS}|\w[\w -]{{0,40}}(?=:: )) ?::"
    r"(?P<value>(?:\[\[[^\[\]]*\]\]|\([^()]*\)|[^\[\]()])*+)[\])],?"
    rf"|(?<!\S)(?P<bracket>\()?(?P<bare_key>due(?=:)|(?:{_KEYS})(?=::))::?\s*+"
    rf"(?P<bare_date>{_DATE})(?(bracket)\))"
    rf"|\(@\s*+(?P<at>{_DATE})\s*+(?P<at_rule>🔁[^()]*)?\)"
    rf"|(?<!\S)@(?:\{{(?P<card>[^{{}}]+)\}}|\[\[(?P<card_link>{WHEN})\]\])"
    r"(?:\s*+@@\{(?P<card_time>[^{}]+)\})?"
    rf"|(?P<rule>🔁){_SPACE}{_RULE}|🆔{_SPACE}(?P<id>[\w-]+)"
    rf"|⛔{_SPACE}(?=[a-z_-]*\d|\w{{6}}\b)[\w-]+(?: *, *[\w-]+)*+(?=\s*+(?:$|[^\w\s]))"
    rf"|🏁{_SPACE}(?:keep|delete)\b"
    r"|(?P<priority>[🔺⏫🔼🔽⏬])\ufe0f?",
    re.IGNORECASE,
)
_ONLY_TIME = re.compile(TIME_OF_DAY, re.IGNORECASE)
_DAY_BEFORE_TIME = re.compile(rf"[T ]{TIME_OF_DAY}.*", re.IGNORECASE)


def is_markdown(path: str) -> bool:
    return PurePath(path).suffix.lower() not in (".txt", ".text")


def recognises(text: str, path: str) -> bool:
    """Whether this is mainly a checklist. Headings, and details indented under an item, don't count."""
    if not _ANY_BOX.search(text):
        return False
    lines = visible(split_front_matter(text)[1], is_markdown(path)).split("\n")
    items = sum(bool(CHECKBOX.match(line)) for line in lines)
    others = sum(
        not (line[0] in "# \t" or CHECKBOX.match(line)) for line in lines if any(map(str.isalpha, line))
    )
    return items > others


def read_tasks(text: str, path: str) -> Reading:
    if not _ANY_BOX.search(text):
        return Reading()
    return read_checklist(visible(split_front_matter(text)[1], is_markdown(path)), path)


def read_checklist(body: str, path: str) -> Reading:
    """The tasks in text that has been through `visible`."""
    reading = Reading()
    for number, line in enumerate(body.split("\n"), 1):
        read_checklist_line(reading, line, path, number)
    return reading


def read_checklist_line(reading: Reading, line: str, path: str, number: int) -> None:
    """Add the task on this line, if there is one."""
    box = CHECKBOX.match(line)
    if not box or box["status"] == "-":
        return
    if len(line) > MAX_TASK_LINE:
        reading.problems.append(too_long(line, path, number))
        return
    fields: list[tuple[str, str]] = []
    words = _FIELD.sub(lambda found: _take(found, fields), BLOCK_ID.sub("", line[box.end() :]))
    values = dict(fields)
    task = TaskLine(
        done=box["status"] in ("x", "X", "✓", "✔"),
        own_id=values.get("id", ""),
        recurring="repeat" in values,
        top_priority=values.get("priority", "").lower() in ("🔺", "highest"),
        dates=_dates(fields),
    )
    is_template = any(PLACEHOLDER.search(value) for _, value in task.dates)
    if not is_template and not PLACEHOLDER.fullmatch(words.strip()):
        task.add_to(reading, plain_text(_GLOBAL_FILTER.sub("", words)), _TAG, path, number)


def completed(line: str, day: date) -> str:
    """A checklist line, ticked. It gets a done date only in the notation that it already uses."""
    box = CHECKBOX.match(line)
    assert box, "only a checklist line can be ticked"
    head, words = f"{line[: box.start('status')]}x", line[box.end("status") :]
    stamp, place = "", 0
    for found in _FIELD.finditer(words):
        key = (found["key"] or found["bare_key"] or "").strip().lower()
        if found["emoji"] == "✅" or key == "completion":
            # Left from an earlier time that it was ticked.
            group = next(name for name in ("emoji_date", "bare_date", "value") if found[name] is not None)
            gap = " " if group == "value" else ""
            return f"{head}{words[: found.start(group)]}{gap}{day}{words[found.end(group) :]}"
        if found["emoji"] not in (None, "⏰") or found["id"] or found["priority"]:
            stamp, place = f" ✅ {day}", found.end()
        elif key in _KEYS.lower().split("|") and "::" in found[0]:
            # Two spaces, or Markdown takes two bracketed fields for a link.
            stamp, place = f"  [completion:: {day}]", found.end()
    # The end of the line may be inside a comment.
    if "%%" not in words and "<!--" not in words:
        place = len(BLOCK_ID.sub("", words).removesuffix("\\").rstrip())
    return f"{head}{words[:place]}{stamp}{words[place:]}"


def _take(found: re.Match[str], fields: list[tuple[str, str]]) -> str:
    """Note a field under its Dataview name, and give what stays of it in the title."""
    if found["code"]:
        return found[0]
    if found["emoji"]:
        fields.append((_EMOJI[found["emoji"]], found["emoji_date"]))
    elif key := found["key"] or found["bare_key"]:
        fields.append((key.strip().lower(), (found["bare_date"] or found["value"]).strip()))
    elif day := found["at"] or found["card"] or found["card_link"]:
        fields.append(("at", f"{day} {found['card_time'] or ''}".strip()))
    fields += [(name, found[name]) for name in ("id", "priority") if found[name]]
    if found["rule"] or found["at_rule"]:
        fields.append(("repeat", ""))
    return " "


def _dates(fields: list[tuple[str, str]]) -> list[tuple[Role, str]]:
    fields = [(key, re.sub(r"[\[\]*]", "", value)) for key, value in fields if value]
    values = dict(fields)
    dates: list[tuple[Role, str]] = []
    for key, value in fields:
        if key == "at" and "due" not in values:
            # Reminder's own field is both the deadline and the time to remind.
            dates += [("due", value), ("reminder", value)]
        elif role := _ROLES.get("reminder" if key == "at" else key):
            day = values.get("due") or values.get("scheduled")
            if role == "reminder" and day and _ONLY_TIME.fullmatch(value):
                value = f"{_DAY_BEFORE_TIME.sub('', day)} {value}"
            dates.append((role, value))
    return dates
