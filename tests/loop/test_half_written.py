from datetime import timedelta

import pytest

from tests.world import calendar_of, event
from yukkai_tray.sources import child, half_written

TASKS = "Pay rent due:2027-03-08\nWater the plants due:2027-03-19\nFix the gate due:2027-03-09\n"


@pytest.fixture
def watching(world, monkeypatch):
    # Files are parsed here, since a process for each of a thousand cuts would take minutes.
    monkeypatch.setattr(child, "refresh", lambda *_: False)
    world.loop = world.scheduler.loop = world.actions.loop(grace=timedelta(seconds=10))
    return world


def statuses(world):
    return [(alert.id, alert.status) for alert in world.actions.history(100)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("todo.txt", TASKS),
        (
            "tasks.md",
            "".join(f"- [ ] {line}" for line in TASKS.replace("due:", "📅 ").splitlines(keepends=True)),
        ),
        ("a.ics", calendar_of(event("a", "12 14:00"), event("b", "12 14:30"))),
    ],
)
def test_a_file_cut_at_any_point_resolves_nothing_and_invents_nothing(watching, name, text):
    file, whole = watching.write(name, text), text.encode()
    watching.run()
    before = statuses(watching)
    assert before
    for length in range(len(whole)):
        file.write_bytes(whole[:length])
        watching.loop.cycle()
        assert statuses(watching) == before, whole[:length]
        file.write_bytes(whole)
        watching.loop.cycle()
    assert watching.run() == []


def test_a_file_that_briefly_leaves_its_folder_resolves_nothing(watching):
    file = watching.write("vault/tasks.md", "- [ ] Pay rent 📅 2027-03-09\n")
    watching.run()
    file.unlink()
    watching.loop.cycle()
    assert watching.only("overdue").status == "pending"


def test_the_doubt_passes_and_the_loop_looks_again_by_itself(watching, monkeypatch):
    file = watching.write("todo.txt", TASKS)
    watching.run()
    file.write_text(TASKS[:5])
    watching.loop.cycle()
    assert watching.loop.next_cycle() - watching.clock.now() < timedelta(seconds=1)
    monkeypatch.setattr(half_written, "LONG_SECONDS", 0)
    watching.loop.cycle()
    assert watching.pending() == []


def test_a_single_cycle_doubts_a_broken_off_line_and_believes_a_deleted_one(world):
    file = world.write("todo.txt", TASKS)
    world.run()
    file.write_text(TASKS[:30])
    world.loop.cycle()
    assert len(world.pending()) == 2
    file.write_text(TASKS.splitlines()[0])
    world.loop.cycle()
    assert len(world.pending()) == 1
