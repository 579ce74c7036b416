import logging
import resource
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from copy import copy
from pathlib import Path

import pytest

from tests.world import World, event
from yukkai_tray import YukkaiError, proactive
from yukkai_tray.analysis import deadlines, detectors
from yukkai_tray.base import logs
from yukkai_tray.domain.kinds import Overdue
from yukkai_tray.feeds.watches import Spec
from yukkai_tray.store import migrations
from yukkai_tray.store.database import Store
from yukkai_tray.store.failures import RestoredError, UnwritableError
from yukkai_tray.wording.facts import facts_of

LATE = ["First due:2027-03-09", "Second due:2027-03-09"]
DAMAGE = {
    "header": lambda data: b"nonsense" * 16 + data[128:],
    "pages": lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    "cut short": lambda data: data[: len(data) // 3],
    "emptied": lambda data: b"",
}


@contextmanager
def full_disk():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_on_a_full_disk_a_reminder_comes_once_and_is_recorded_later(world):
    world.calendar(event("Dentist", "10 13:00"))
    world.run()
    store = world.actions.store
    with full_disk():
        for minute in ("50", "51", "52"):
            world.sleep_until(f"10 12:{minute}")
            world.delivery.deliver()
        with pytest.raises(UnwritableError, match="disk full"), store.guarded():
            world.loop.cycle()
    assert len(world.screen.showings) == 1
    assert world.run() == []
    assert world.only("event_soon").notified_at == world.at("10 12:50")


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_database_is_set_aside_and_restored_with_every_answer(world, monkeypatch, damage):
    world.configure(morning_hour=9)
    world.tasks(*LATE)
    first, second = world.run()
    world.actions.answer(first.alert.id, "acted")
    store = world.actions.store
    store.close()
    damaged = damage(store.file.read_bytes())
    store.file.write_bytes(damaged)

    monkeypatch.setenv("YUKKAI_HOME", str(store.home))
    statuses = {alert["id"]: alert["status"] for alert in proactive("history")["alerts"]}
    assert statuses == {first.alert.id: "acted", second.alert.id: "pending"}
    (kept,) = store.home.glob("damaged-*/yukkai.db")
    assert kept.read_bytes() == damaged
    world.restart()
    assert world.log("10 14:00") == []
    assert world.actions.settings().morning_hour == 9
    assert "was restored from its backup" in world.troubles()[0]


def test_a_process_that_is_running_follows_a_restore_by_another(world):
    world.tasks(*LATE)
    first, _ = world.run()
    store = world.actions.store
    store.flush()
    store.file.write_bytes(DAMAGE["header"](store.file.read_bytes()))
    with closing(Store(store.home)) as other:
        with store.guarded():
            world.actions.answer(first.alert.id, "dismissed")
        assert other.alerts.get(first.alert.id).status == "dismissed"


def test_a_damaged_database_never_replaces_the_backup(world):
    world.tasks(*LATE)
    world.run()
    store = world.actions.store
    store.close()
    store.file.write_bytes(DAMAGE["pages"](store.file.read_bytes()))
    with pytest.raises(RestoredError), store.guarded():
        store.backup.make()
    assert len(world.pending()) == 2


def test_a_database_from_a_newer_version_is_refused_untouched(tmp_path):
    Store(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / "yukkai.db")) as database:
        database.execute("PRAGMA user_version = 999")
    before = (tmp_path / "yukkai.db").read_bytes()
    with pytest.raises(YukkaiError, match="newer Yukkai"):
        Store(tmp_path)
    assert (tmp_path / "yukkai.db").read_bytes() == before


def test_a_migration_applies_whole_or_not_at_all(world, monkeypatch):
    store, good = world.actions.store, "ALTER TABLE value ADD COLUMN note TEXT"
    steps = migrations.STEPS
    monkeypatch.setattr(migrations, "STEPS", (*steps, (good, "nonsense")))
    with pytest.raises(YukkaiError):
        Store(store.home)
    monkeypatch.setattr(migrations, "STEPS", (*steps, (good,)))
    Store(store.home).close()
    with closing(sqlite3.connect(store.file)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (len(steps) + 1,)


def test_the_database_of_format_1_opens_whole(tmp_path):
    """Every later version must pass this. Never make the file again: add one for the next format."""
    (tmp_path / "home").mkdir()
    shutil.copy(Path(__file__).with_name("format-1.db"), tmp_path / "home" / "yukkai.db")
    with World(tmp_path, "31 22:00") as world:
        actions, store = world.actions, world.actions.store
        alerts = actions.history(1000)
        assert len(alerts) == 81
        assert {alert.status for alert in alerts} == {"pending", "acted", "dismissed", "resolved", "expired"}
        assert all(
            "can't be shown" not in facts_of(it, actions.settings(), actions.present()).core for it in alerts
        )
        assert (actions.settings().morning_hour, actions.settings().goals) == (7, ("Other",))
        assert [source.kind for source in store.sources.all()] == ["calendar", "tasks", "notes"]
        assert [memory.text for memory in store.memories.search("spare key", 5)] == [
            "The spare key is with Jo"
        ]
        assert actions.lessons()["goal_based"].acted == 2
        assert [(goal.name, goal.done) for goal in actions.goals().goals] == [("Kitchen", 2)]
        assert max(track.postponed for track in store.tracks.all().values()) == 3
        assert [Spec.load(feed.spec).condition for feed in store.feeds.feeds()] == ["below 100"]
    with closing(sqlite3.connect(store.file)) as database:
        assert database.execute("SELECT count(*) FROM verdict").fetchone() == (15,)


def test_the_database_of_format_2_opens_whole(tmp_path):
    """Every later version must pass this too."""
    (tmp_path / "home").mkdir()
    shutil.copy(Path(__file__).with_name("format-2.db"), tmp_path / "home" / "yukkai.db")
    with World(tmp_path, "12 10:05") as world:
        actions, store = world.actions, world.actions.store
        alerts = actions.history(1000)
        assert len(alerts) == 23
        assert all(
            "can't be shown" not in facts_of(it, actions.settings(), actions.present()).core for it in alerts
        )
        assert [(it.effect, it.minutes) for it in store.rules.all()] == [("mute", 0), ("lead", 30)]
        assert store.sources.all()[-1].exclude == ("old/*",)
        assert list(store.sentences.answers().values()) == [False]
        assert len(store.sentences.asked()) == 3
        assert actions.tell("undo").text.endswith("“Renew the passport”.")
        assert [(it.title, it.next_at, it.schedule.repeats) for it in actions.reminders()] == [
            ("Water the ferns", world.at("12 16:00"), "FREQ=WEEKLY;BYDAY=FR"),
            ("Audit", world.at("25 09:00"), ""),
        ]


def test_the_tray_and_the_command_line_write_at_once(world, monkeypatch):
    world.tasks(*(f"Task {number} due:2027-03-09" for number in range(40)))
    world.run()
    ids = [alert.id for alert in world.pending()]
    script = "import sys, yukkai_tray\nfor each in sys.argv[1:]: yukkai_tray.proactive('act', alert_id=each)"
    monkeypatch.setenv("YUKKAI_HOME", str(world.actions.store.home))
    with subprocess.Popen([sys.executable, "-c", script, *ids[:20]]) as other:
        for each in ids[20:]:
            world.actions.answer(each, "dismissed")
            world.run()
        while other.poll() is None:
            world.run()
    assert other.returncode == 0
    assert [world.actions.alert(each).status for each in ids] == ["acted"] * 20 + ["dismissed"] * 20


def test_a_failing_detector_is_contained_shown_and_logged_without_the_user_s_text(world, monkeypatch):
    def broken(context):
        raise ValueError(context.tasks[0].task.title)

    world.tasks(*LATE)
    world.run()
    working = {it: kinds for it, kinds in detectors.DETECTORS.items() if it is not deadlines.deadlines}
    monkeypatch.setattr(detectors, "DETECTORS", {broken: (Overdue,), **working})
    for owner, name in (
        (logging.root, "handlers"),
        (sys, "excepthook"),
        (threading, "excepthook"),
        (logging, "raiseExceptions"),
    ):
        monkeypatch.setattr(owner, name, copy(getattr(owner, name)))
    logs.start(world.folder)
    world.calendar(event("Dentist", "10 12:05"))
    assert world.kinds() == ["event_soon"]
    logging.root.handlers[-1].close()
    assert len(world.pending("overdue")) == 2
    assert "Looking for overdue tasks failed" in world.troubles()[0]
    log = (world.folder / logs.FILE_NAME).read_text()
    assert "ValueError" in log
    assert "First" not in log
