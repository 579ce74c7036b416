"""Task lists in CSV: Todoist's export, and sheets that people keep themselves."""

import re
from collections.abc import Iterator

from yukkai_tray.errors import YukkaiError
from yukkai_tray.sources.dates import DateError
from yukkai_tray.sources.items import Problem, Reading
from yukkai_tray.sources.markdown import plain_text
from yukkai_tray.sources.records import Record
from yukkai_tray.sources.sheet_dates import Spelling, holds_date, in_zone, is_blank, is_date, with_time
from yukkai_tray.sources.sheet_table import Table, find_table, rows_of
from yukkai_tray.sources.sheet_words import CANCELLED, DONE, NO, STARTED, TICKS, TOP, YES, folded
from yukkai_tray.sources.task_line import MAX_TASK_LINE, Role, TaskLine

Row = dict[str, str]
"""Cells by what their column means."""

_DATES = ("due", "date", "scheduled")
_NOT_TASKS = ("section", "note", "meta")
_REPEATS = re.compile(
    r"(?:every|ev|after \d+|daily|weekly|monthly|yearly|jede[nrs]?|alle|chaque|tous les|toutes les|cada"
    r"|todos los|ogni|elke)\b",
    re.IGNORECASE,
)
_LABEL = re.compile(r"@[^\W\d]\S*")
_TIME_MARK = re.compile(r"\d[:.h]\d\d|\d ?[ap]\.?m|\d Uhr|^\d{4}$|^0,\d{3}", re.IGNORECASE)


def recognises(text: str, path: str) -> bool:
    """Under another suffix, only a header that is the first line and names a task and a date will do."""
    is_sheet = path.lower().endswith((".csv", ".tsv"))
    first = text[:1000].lstrip().partition("\n")[0]
    if not is_sheet and (path.lower().endswith((".md", ".markdown")) or first[:1] in "|#-*"):
        return False
    try:
        table = find_table(text if is_sheet else first)
    except YukkaiError:
        return False
    return is_sheet or not table.columns.keys().isdisjoint(_DATES)


def read_tasks(text: str, path: str) -> Reading:
    try:
        table = find_table(text)
        rows = rows_of(text, table)
    except YukkaiError as error:
        return Reading(problems=[Problem(path, str(error))])
    is_todoist = _is_todoist(table, rows)
    columns = _columns(table, rows, is_todoist)
    dated = [columns[meaning] for meaning in (*_DATES, "finished") if meaning in columns]
    spelling = Spelling.of(
        " ".join(table.names[index] for index in dated),
        {cell for index in dated for cell in _column(rows, index)},
    )
    reading, section = Reading(problems=list(_unread_dates(table, rows, path))), ""
    for line, cells in rows:
        row = {meaning: cells[index] if index < len(cells) else "" for meaning, index in columns.items()}
        if is_todoist:
            kind = folded(row["type"])
            section = row["title"] if kind == "section" else section
            if kind in _NOT_TASKS:
                continue
            row = _from_todoist(row, section)
        if record := _record(row, line, spelling):
            if any(cells[len(table.names) :]):
                fault = f"more cells than the header has; put quotes around text with “{table.separator}”"
                record.faults.append(fault)
            record.add_to(reading, path, *([_LABEL] if is_todoist else []))
    return reading


def _columns(table: Table, rows: list[tuple[int, list[str]]], is_todoist: bool) -> dict[str, int]:
    """The header's columns, put right by what their cells hold."""
    columns = dict(table.columns)
    # A column called Time may hold how long each task takes.
    if "time" in columns and not any(map(_TIME_MARK.search, _column(rows, columns["time"]))):
        del columns["time"]
    # In a sheet with a due column, a plain Date is mostly the day on which the row was added.
    if "due" in columns and not is_todoist:
        columns.pop("date", None)
    # A first column of tick boxes seldom has a heading.
    if not table.names[0] and all(_is_box(cell) for cell in _column(rows, 0)):
        columns.setdefault("done", 0)
    return columns


def _is_box(cell: str) -> bool:
    return cell.startswith((*TICKS, "☐")) or any(word.fullmatch(folded(cell)) for word in (YES, NO))


def _is_todoist(table: Table, rows: list[tuple[int, list[str]]]) -> bool:
    if "type" not in table.columns or folded(table.names[table.columns["title"]]) != "content":
        return False
    return any(folded(kind) in ("task", *_NOT_TASKS) for kind in _column(rows, table.columns["type"]))


def _column(rows: list[tuple[int, list[str]]], index: int) -> Iterator[str]:
    return (cells[index] for _, cells in rows if index < len(cells) and cells[index])


def _unread_dates(table: Table, rows: list[tuple[int, list[str]]], path: str) -> Iterator[Problem]:
    """A sheet whose due column has an unknown name must not pass for one without deadlines."""
    if not table.columns.keys().isdisjoint(_DATES):
        return
    for index in table.unknown:
        if any(map(holds_date, _column(rows[:50], index))):
            name = table.names[index][:40]
            message = f"line {table.line}: no due column; if “{name}” holds the due dates, name it “Due”"
            yield Problem(path, message, name)
            return


def _from_todoist(row: Row, section: str) -> Row:
    """Todoist's titles are Markdown with labels among the words. Beside a deadline, its date is a plan."""
    title = row["title"] if len(row["title"]) > MAX_TASK_LINE else plain_text(row["title"])
    row = {**row, "title": title, "group": section, "tags": " ".join(_LABEL.findall(title))}
    if row.get("due"):
        row["scheduled"] = row.pop("date", "")
    return row


def _record(row: Row, line: int, spelling: Spelling) -> Record | None:
    states = [_state(row.get(meaning, "")) for meaning in ("done", "status", "progress")]
    is_total = row["title"].lower().rstrip(":") in ("total", "totals")
    if is_total or YES.fullmatch(folded(row.get("archived", ""))) or any(map(CANCELLED.fullmatch, states)):
        return None
    finished = spelling.plain(row.get("finished") or row.get("done", ""))
    fields = TaskLine(
        done=any(map(DONE.fullmatch, states)) or _is_finished(row, finished),
        recurring=folded(row.get("repeat", "")) not in ("", "no", "none", "never", "false", "0"),
        top_priority=bool(TOP.fullmatch(folded(row.get("priority", "").strip("()")))),
        started=any(map(STARTED.fullmatch, states)),
        done_on=finished,
    )
    tags = set(re.findall(r"\w+", row.get("tags", "").lower()))
    record = Record(row["title"], line, fields, row.get("group", ""), tags=tags)
    _add_dates(record, "due", row.get("due") or row.get("date", ""), row, spelling)
    _add_dates(record, "scheduled", row.get("scheduled", ""), row, spelling)
    return record


def _state(cell: str) -> str:
    """The word for a task's state, without a remark after it: "Done - sent by post"."""
    return "done" if cell.startswith(TICKS) else folded(cell.partition(" - ")[0])


def _is_finished(row: Row, finished: str) -> bool:
    # Outlook writes 100% as 1.000.
    if row.get("done") == "1" or re.fullmatch(r"1[.,]000", row.get("progress", "")):
        return True
    # A status that says otherwise outranks a completion date, which may be one that is hoped for.
    return is_blank(row.get("status") or row.get("progress", "")) and holds_date(finished)


def _add_dates(record: Record, role: Role, cell: str, row: Row, spelling: Spelling) -> None:
    # The file doesn't say which occurrence is next, and today's date must not decide it.
    if _REPEATS.match(cell):
        record.fields.recurring = True
    elif value := spelling.plain(cell):
        try:
            if not record.fields.dates:
                value = with_time(value, row.get("time", ""))
            value = in_zone(value, row.get("zone", ""))
        except DateError as error:
            record.faults.append(str(error))
        if role == "scheduled" and record.fields.dates and ":" in value and is_date(value):
            record.fields.dates.append(("reminder", value))
        record.fields.dates.append((role, value))
