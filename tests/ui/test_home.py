"""Today, the inbox and the other tabs."""

from datetime import UTC, datetime, timedelta
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QTextLayout
from PySide6.QtWidgets import QApplication

from tests.ui.offscreen import name_of
from tests.world import event
from yukkai_tray.analysis.day import Slot
from yukkai_tray.domain.subjects import EventSubject
from yukkai_tray.ui import parts
from yukkai_tray.ui.home import HomeWindow
from yukkai_tray.ui.today.arranging import overlap, side_by_side
from yukkai_tray.ui.today.card import Card


def drawn(app):
    return [card.subject.title for card in app.visible(Card)]


def test_buttons_keys_and_the_date_picker_lead_to_any_day_and_today_follows_midnight(world, app):
    world.calendar(*(event(f"On the {day}th", f"{day:02} 15:00") for day in (9, 10, 11, 25)))
    world.tasks("Renew the passport due:2027-03-25")
    app.open("today")
    assert drawn(app) == ["On the 10th"]
    app.click("Next day")
    assert drawn(app) == ["On the 11th"]
    app.keys("Alt+Left", "Alt+Left")
    assert drawn(app) == ["On the 9th"]
    app.keys("Ctrl+G", "Down", "Down", "Right", "Right", "Return")
    assert (drawn(app), app.lines()) == (["On the 25th"], ["On this day", "Renew the passport"])
    app.click("Go to today")
    world.sleep_until("11 00:01")
    app.settle()
    assert drawn(app) == ["On the 11th"]


def test_rows_are_answered_where_they_stand(world, app):
    file = world.tasks("Pay rent due:2027-03-09", "Ring the bank due:2027-03-10 16:00")
    app.open("today")
    assert app.lines() == ["Today", "Ring the bank", "Overdue", "Pay rent"]
    app.click_line("Pay rent", "Dismiss")
    assert app.lines()[2:] == ["Still open", "Pay rent"]
    app.click("Undo")
    assert app.lines()[2:] == ["Overdue", "Pay rent"]
    app.click_line("Ring the bank", "Done…")
    app.click("Mark done")
    assert "x 2027-03-10 Ring the bank" in file.read_text()
    assert app.lines() == ["Overdue", "Pay rent"]


def test_a_row_opens_its_details_and_keys_answer_it(world, app):
    world.tasks("Pay rent due:2027-03-09")
    app.open("today")
    app.keys("Return")
    assert "todo.txt, line 1" in app.text()
    app.keys("Esc", "Del")
    assert world.only("overdue").status == "dismissed"


def test_the_tab_key_goes_round_in_reading_order(world, app):
    world.calendar(event("Review", "10 15:00"))
    app.open("today")
    names = []
    for _ in range(9):
        app.keys("Tab")
        names.append(name_of(QApplication.focusWidget()))
    assert names == [
        *("Tell Yukkai", "Today", "Menu", "Previous day", "Go to today", "Next day", "Pick a date"),
        *("Review, 15:00–16:00", "What needs you"),
    ]


def test_an_event_is_corrected_from_the_timeline(world, app):
    world.calendar(event("Lunch", "10 13:00", 60, "RRULE:FREQ=DAILY"))
    app.open("today")
    app.click("Lunch")
    assert "Its title names a block" in app.text()
    app.click("This is an appointment")
    assert "You said that this is an appointment" in app.text()
    app.pick(app.find("Lead time for this series").menu(), "30 min")
    assert world.log("11 13:00") == ["10 12:30 event_soon", "11 12:30 event_soon"]


def test_every_title_has_room_and_no_event_covers_another(world, app):
    long = "SUMMARY:Company all-hands on the reorganisation of Donaudampfschifffahrtsgesellschaft "
    world.calendar(
        *(event(f"e{n}", f"10 14:{n}0", 5 * n, f"{long}{n}") for n in range(6)),
        event("Night shift", "09 22:00", 600),
        event("Conference", "09 09:00", 4000),
    )
    app.open("today")
    for width in (980, 640):
        app.shown()[0].resize(width, 500)
        app.settle()
        cards = app.visible(Card)
        assert len(cards) == 8
        assert all(card.fit(card.width()) <= card.height() for card in cards)
        assert not any(one.geometry().intersects(other.geometry()) for one, other in combinations(cards, 2))


@given(st.lists(st.tuples(st.integers(0, 40), st.integers(0, 12), st.sampled_from(["appointment", "block"]))))
def test_overlapping_events_stand_side_by_side(entries):
    def slot(quarter, length, nature):
        start = datetime(2027, 3, 10, tzinfo=UTC) + timedelta(minutes=15 * quarter)
        end = start + timedelta(minutes=15 * length)
        return Slot(start, end, EventSubject("", "", start=start, end=end, nature=nature))

    placed = side_by_side([slot(*it) for it in sorted(entries)])
    assert len(placed) == len(entries)
    assert all(0 <= it.left < it.right <= 1 for it in placed)
    for one, other in combinations(placed, 2):
        assert not overlap(one.slot, other.slot) or one.right <= other.left or other.right <= one.left


def test_the_inbox_groups_folds_and_searches(world, app):
    world.calendar(event("Review", "11 10:00"), event("Dentist", "11 10:30"))
    late = (f"Chore {number} due:2027-03-09" for number in range(50))
    world.tasks(*late, "Seeds due:2027-03-12", "Ancient chore due:2026-01-01")
    app.open("inbox")
    headings = [it for it in app.lines() if not it.startswith("Chore")]
    assert headings == [
        *("Urgent: conflicts", "Review and Dentist", "Overdue tasks", "Show 40 more of 46"),
        *("Can wait: tasks due soon", "Seeds", "Already old when added"),
    ]
    app.click_line("Show 40 more of 46")
    assert "Show 6 more" in app.lines()
    app.click_line("Overdue tasks")
    assert len(app.lines()) == 6
    app.fill("Search the inbox", "CHORE anc")
    assert app.lines() == ["Already old when added", "Ancient chore"]
    app.fill("Search the inbox", "chore 49")
    assert app.lines() == ["Overdue tasks", "Chore 49"]
    app.fill("Search the inbox", "seeds")
    assert "Low priority, so it waits" in app.text()


def test_a_whole_group_is_dismissed_and_comes_back_with_one_undo(world, app):
    world.tasks(*(f"Chore {number} due:2027-03-09" for number in range(9)), "Seeds due:2027-03-12")
    app.open("inbox")
    app.click_line("Overdue tasks", "Dismiss all")
    app.click("Dismiss all")
    assert [it.kind for it in world.pending()] == ["due_soon"]
    app.click("Undo")
    assert len(world.pending()) == 10


def test_a_window_that_is_closed_while_it_reads_is_freed_and_opens_again(world, app):
    world.calendar(event("Review", "10 15:00"))
    app.settle()
    app.windows.today()
    app.shown()[0].close()
    app.settle()
    assert not [it for it in QApplication.allWidgets() if isinstance(it, HomeWindow)]
    app.open("today")
    assert drawn(app) == ["Review"]


def test_every_page_opens_without_a_fault(world, app):
    world.calendar(event("a", "10 15:00"), event("b <b>&", "10 15:30"))
    odd_titles = f"- [ ] {'Long ' * 99} 📅 2027-03-10\n- [ ] قبل نهاية الأسبوع 📅 2026-12-01\n"
    world.write("tasks.md", f"# Shed #goal\n- [x] Wood\n{odd_titles}")
    world.actions.tell("every Friday at 4: <b>invoices")
    app.answer("conflict", "dismiss")
    for name in ("today", "settings"):
        app.open(name)
        (window,) = app.shown()
        for index in range(window.tabs.count()):
            window.tabs.setCurrentIndex(index)
            app.settle()
            window.grab()
        window.close()
    assert app.refusals == []


def test_a_time_in_a_narrow_block_breaks_only_at_its_dash(world, app):
    world.calendar(*(event(f"e{n}", f"10 14:{n}0", 90) for n in range(6)))
    app.open("today")
    app.shown()[0].resize(640, 500)
    app.settle()
    # The narrowest card, less its padding.
    width, font = min(card.width() for card in app.visible(Card)) - 16, parts.font(0.9)
    note = parts.wrapped("14:00–15:30", font, width)
    layout, lines = QTextLayout(note.text(), font), []
    layout.setTextOption(note.textOption())
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        lines.append(note.text()[line.textStart() :][: line.textLength()].replace("\u200b", ""))
    assert lines in (["14:00–", "15:30"], ["14:00–15:30"])
