import os
import sqlite3
import stat
import subprocess
import sys
import time
import zipfile
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from yukkai_tray.base.errors import YukkaiError
from yukkai_tray.domain.items import Window
from yukkai_tray.sources import files, passes
from yukkai_tray.sources.kinds import guess_kind
from yukkai_tray.sources.reader import SourceReader

CASES = Path(__file__).parent / "cases"
MARCH = Window(date(2027, 3, 1), date(2027, 4, 1))
JUNE = Window(date(2027, 6, 1), date(2027, 7, 1))
posix = pytest.mark.skipif(os.name != "posix", reason="needs FIFOs, links or file modes")


def calendar(title, day="20270310"):
    event = f"BEGIN:VEVENT\nUID:{title}\nSUMMARY:{title}\nDTSTART:{day}T090000Z\nEND:VEVENT"
    return f"BEGIN:VCALENDAR\n{event}\nEND:VCALENDAR\n"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def settle():
    """A file saved an instant ago is never trusted to be unchanged."""
    time.sleep(0.05)


def titles(source, shelf=None, window=MARCH):
    return [event.title for event in (shelf or SourceReader()).read(str(source), "calendar", window).events]


def problems(source, kind="calendar"):
    return {
        Path(each.path).name: each.message for each in SourceReader().read(str(source), kind, MARCH).problems
    }


@pytest.fixture
def parsed(monkeypatch):
    """The names of the files that were really read."""
    names, real = [], passes.parse_file

    def spy(path, *rest, **options):
        names.append(Path(path).name)
        return real(path, *rest, **options)

    monkeypatch.setattr(passes, "parse_file", spy)
    return names


@pytest.fixture
def vdir(tmp_path):
    for title, day in (("a", "20270310"), ("b", "20270610"), ("c", "20190101")):
        write(tmp_path / "vdir" / f"{title}.ics", calendar(title, day))
    settle()
    return tmp_path / "vdir"


def test_a_folder_is_read_without_its_clutter(tmp_path):
    clutter = [".git/x.ics", ".trash/x.ics", ".#a.ics", "a.ics~", "a.ics.tmp", "~$a.ics", "displayname"]
    for name in ["a.ics", "work/B.ICS", "conflict talk.ics", *clutter]:
        write(tmp_path / name, calendar(name))
    shelf = SourceReader()
    assert titles(tmp_path, shelf) == ["a.ics", "conflict talk.ics", "work/B.ICS"]


def test_a_missing_file_is_a_problem(tmp_path):
    shelf, path = SourceReader(), str(tmp_path / "a.ics")
    assert shelf.read(path, "calendar", MARCH).problems == [(path, "no such file or folder", None)]


@posix
def test_fifos_loops_and_broken_links_cost_no_other_file(vdir):
    os.mkfifo(vdir / "pipe.ics")
    (vdir / "loop").symlink_to(vdir)
    (vdir / "self.ics").symlink_to(vdir / "self.ics")
    (vdir / "broken.ics").symlink_to(vdir / "gone")
    assert titles(vdir) == ["a"]
    assert set(problems(vdir)) == {"self.ics", "broken.ics"}
    assert problems(vdir / "pipe.ics") == {"pipe.ics": "not an ordinary file or folder"}
    with pytest.raises(YukkaiError, match="not an ordinary file"):
        guess_kind(vdir / "pipe.ics")


def test_what_is_past_a_limit_is_refused_and_the_rest_is_read(vdir):
    os.truncate(write(vdir / "huge.ics", calendar("huge")), files.MAX_CALENDAR_BYTES + 1)
    write(vdir.joinpath(*"d" * (files.MAX_DEPTH + 1), "deep.ics"), calendar("deep"))
    assert titles(vdir) == ["a"]
    found = problems(vdir)
    assert ("256 MB" in found["huge.ics"], "32 folders deep" in found["d"]) == (True, True)


def test_a_folder_with_too_many_files_is_refused(vdir, monkeypatch):
    monkeypatch.setattr(files, "MAX_ENTRIES", 2)
    assert "more than 2 files" in problems(vdir)["vdir"]


def test_a_zipped_export_is_read_within_the_size_limit(tmp_path, monkeypatch):
    path = tmp_path / "me.ical.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("bad.ics", "x" * 10_000)
        archive.writestr("Takeout/work.ics", calendar("a"))
        archive.writestr("__MACOSX/._work.ics", "x")
    assert (guess_kind(path), titles(path)) == ("calendar", ["a"])
    assert problems(path)[path.name].startswith("bad.ics: not a calendar")
    monkeypatch.setattr("yukkai_tray.sources.ics.archive.MAX_CALENDAR_BYTES", 5000)
    assert "larger than" in problems(path)[path.name]
    path.write_bytes(path.read_bytes()[:80])
    assert "damaged zip" in problems(path)[path.name]


def test_text_that_is_not_utf8_names_the_line_and_the_fix(tmp_path):
    (tmp_path / "todo.txt").write_bytes("Tea\nКофе\n".encode("cp1251"))
    assert problems(tmp_path, "tasks") == {"todo.txt": "line 2 is not UTF-8 text: save the file as UTF-8"}


def test_a_calendar_added_as_tasks_gives_only_tasks():
    reading = SourceReader().read(str(CASES), "tasks", MARCH)
    assert reading.events == []
    assert {"Return the ladder", "Send meter reading"} <= {task.title for task in reading.tasks}


def test_only_changed_files_are_read_again(vdir, parsed):
    shelf = SourceReader()
    titles(vdir, shelf)
    parsed.clear()
    assert (titles(vdir, shelf), parsed) == (["a"], [])
    write(vdir / "c.ics", calendar("c"))
    (vdir / "a.ics").unlink()
    assert (titles(vdir, shelf), parsed) == (["c"], ["c.ics"])


def test_a_change_that_keeps_size_and_time_is_seen(vdir):
    shelf, before = SourceReader(), (vdir / "a.ics").stat()
    titles(vdir, shelf)
    for title in "xyz":
        os.utime(write(vdir / "a.ics", calendar(title)), ns=(before.st_atime_ns, before.st_mtime_ns))
        assert titles(vdir, shelf) == [title]


def test_a_new_window_reads_a_file_again_only_for_its_past(vdir, parsed, tmp_path):
    titles(vdir, SourceReader(tmp_path / "cache"))
    parsed.clear()
    assert titles(vdir, SourceReader(tmp_path / "cache"), JUNE) == ["b"]
    assert titles(vdir, SourceReader(tmp_path / "cache")) == ["a"]
    assert parsed == []
    past = Window(date(2019, 1, 1), date(2019, 1, 2))
    assert (titles(vdir, SourceReader(tmp_path / "cache"), past), parsed) == (["c"], ["c.ics"])


@pytest.mark.parametrize("kind", ["calendar", "tasks", "notes"])
def test_the_disk_cache_gives_the_same_reading_without_parsing(kind, tmp_path, parsed):
    fresh = SourceReader(tmp_path).read(str(CASES), kind, MARCH)
    parsed.clear()
    assert (SourceReader(tmp_path).read(str(CASES), kind, MARCH), parsed) == (fresh, [])
    assert fresh.tasks


def test_a_cached_read_does_not_import_icalendar(vdir, tmp_path):
    titles(vdir, SourceReader(tmp_path / "cache"))
    script = (
        "import datetime, pathlib, sys; from yukkai_tray.sources.reader import SourceReader, Window;"
        f"reading = SourceReader(pathlib.Path(sys.argv[1])).read(sys.argv[2], 'calendar', {MARCH!r});"
        "print(len(reading.events), 'icalendar' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", script, tmp_path / "cache", vdir], text=True)
    assert output.split() == ["1", "False"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"[1]\n",
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b'"a"', b'"a '),
    ],
)
def test_a_damaged_cache_only_costs_time(damage, vdir, tmp_path):
    titles(vdir, SourceReader(tmp_path / "cache"))
    (file,) = (tmp_path / "cache").iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert titles(vdir, SourceReader(tmp_path / "cache")) == ["a"]


def test_an_unwritable_cache_only_costs_time(vdir, tmp_path):
    shelf = SourceReader(write(tmp_path / "file", "") / "cache")
    assert titles(vdir, shelf) == ["a"]
    shelf.keep_only([], set())


@posix
def test_the_cache_is_private(vdir, tmp_path):
    cache = tmp_path / "home" / "cache"
    titles(vdir, SourceReader(cache))
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (cache.parent, cache, *cache.iterdir())]
    assert modes == [0o700, 0o700, 0o600]


def test_a_removed_source_leaves_nothing_behind(vdir, tmp_path):
    shelf, kept = SourceReader(tmp_path / "cache"), write(tmp_path / "kept.ics", calendar("kept"))
    titles(vdir, shelf)
    titles(kept, shelf)
    shelf.keep_only([str(kept)], set())
    (file,) = (tmp_path / "cache").iterdir()
    assert (b"kept.ics" in file.read_bytes(), b"b.ics" in file.read_bytes()) == (True, False)


@pytest.mark.parametrize(
    ("contents", "source", "kind"),
    [
        ({"a.ICS": calendar("a")}, "a.ICS", "calendar"),
        ({"basic": calendar("a")}, "basic", "calendar"),
        ({"todo.txt": "(A) Call due:2027-03-10"}, "todo.txt", "tasks"),
        ({"v/work/a.ics": "", "v/work/b.ics": "", "v/README.md": ""}, "v", "calendar"),
        ({"v/a.md": "", "v/b.txt": "", "v/invite.ics": ""}, "v", "notes"),
    ],
)
def test_the_kind_is_guessed(contents, source, kind, tmp_path):
    for name, text in contents.items():
        write(tmp_path / name, text)
    assert guess_kind(tmp_path / source) == kind


@pytest.mark.parametrize(
    ("name", "cause"), [("gone.ics", "no such file"), ("pics/a.png", "not a kind"), ("pics", "no calendars")]
)
def test_a_guess_that_fails_names_the_path_and_the_cause(name, cause, tmp_path):
    write(tmp_path / "pics" / "a.png", "x")
    with pytest.raises(YukkaiError, match=cause) as raised:
        guess_kind(tmp_path / name)
    assert str(raised.value).startswith(str(tmp_path / name))


def test_nothing_in_a_folder_of_mixed_files_is_left_out(tmp_path):
    write(tmp_path / "work.ics", calendar("Kiln"))
    write(tmp_path / "todo.txt", "Mow")
    write(tmp_path / "bills.csv", "Task,Due\nRent,2027-03-10")
    write(tmp_path / "day.md", "It rained.")
    reading = SourceReader().read(str(tmp_path), guess_kind(tmp_path), MARCH)
    assert [each.title for each in reading.events + reading.tasks] == ["Kiln", "Rent", "Mow"]
    assert ([note.text for note in reading.notes], reading.problems) == (["It rained."], [])


def test_a_watching_reader_parses_in_another_process_or_else_itself(tmp_path, parsed, monkeypatch):
    file, shelf = tmp_path / "a.ics", SourceReader(tmp_path / "cache", watching=True)
    write(file, calendar("First"))
    assert (titles(file, shelf), parsed) == (["First"], [])
    monkeypatch.setattr(sys, "executable", str(tmp_path / "gone"))
    write(file, calendar("Second"))
    assert (titles(file, shelf), parsed) == (["Second"], ["a.ics"])


def test_a_file_that_the_other_process_finds_half_written_is_in_doubt(tmp_path):
    file, shelf = tmp_path / "todo.txt", SourceReader(tmp_path / "cache", watching=True)
    for text in ("Pay rent due:2027-03-10\nMow\nSweep\n", "Pay re"):
        write(file, text)
        assert len(shelf.read(str(file), "tasks", MARCH).tasks) == 3
    assert shelf.in_doubt == {str(file)}


def test_an_index_of_another_layout_is_made_anew(tmp_path, parsed):
    file = write(tmp_path / "a.ics", calendar("First"))
    with closing(sqlite3.connect(tmp_path / "index.db")) as old:
        old.executescript("CREATE TABLE source (id); PRAGMA user_version = 1")
    settle()
    assert [titles(file, SourceReader(tmp_path)) for _ in range(2)] == [["First"]] * 2
    assert parsed == ["a.ics"]
