"""Logseq's dated tasks: a bullet with a keyword, and Org's DEADLINE or SCHEDULED on the lines below."""

import re

from yukkai_tray.sources.org_stamps import split_stamp

_BOXES = {
    **dict.fromkeys(("TODO", "LATER", "WAITING", "WAIT"), " "),
    **dict.fromkeys(("DOING", "NOW", "IN-PROGRESS"), "/"),
    **dict.fromkeys(("CANCELED", "CANCELLED"), "-"),
    "DONE": "x",
}
KEYWORD = re.compile(rf"(?P<bullet>[ \t]*+[-*+] ++)(?P<keyword>{'|'.join(_BOXES)}) ")
_BLOCK = re.compile(rf"^{KEYWORD.pattern}(?P<words>.*)(?P<below>(?:\n[ \t]++(?![-*+] )\S.*)+)", re.MULTILINE)
_PLAN = re.compile(r"\b(DEADLINE|SCHEDULED): *+<([^<>\n]{1,80})>")
_RECORD = re.compile(r"^[ \t]++(?::LOGBOOK:|:END:|CLOCK:|[\w-]++:: ).*", re.MULTILINE)
_PRIORITY = re.compile(r"\[#([ABC])\]")


def as_checklist(body: str) -> str:
    """With each such task as a checklist item with Dataview's fields. Lines keep their numbers."""
    return _BLOCK.sub(_item, body)


def completed(line: str) -> str:
    return KEYWORD.sub(r"\g<bullet>DONE ", line, count=1)


def _item(block: re.Match[str]) -> str:
    fields = []
    for key, inside in _PLAN.findall(block["below"]):
        stamp = split_stamp(inside)
        fields.append(f"[{'due' if key == 'DEADLINE' else 'scheduled'}:: {stamp.start}]")
        if stamp.repeat:
            fields.append("[repeat:: ]")
    if not fields:
        return block[0]
    words = _PRIORITY.sub(lambda found: "[priority:: highest]" if found[1] == "A" else "", block["words"])
    below = _RECORD.sub("", _PLAN.sub("", block["below"]))
    return f"{block['bullet']}[{_BOXES[block['keyword']]}] {words} {' '.join(fields)}{below}"
