"""Act on each kind, and Undo."""

from datetime import date

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QAbstractButton, QApplication, QPlainTextEdit

from tests.world import event
from yukkai_tray.domain.alerts import Finding
from yukkai_tray.domain.kinds import FollowUp, RemindIn, StartFocus, StillOpen
from yukkai_tray.domain.subjects import NoteSubject, Subject
from yukkai_tray.ui import answers
from yukkai_tray.ui.view import look

CALL = "https://meet.google.com/abc-defg-hij"
RENT = "Pay rent due:2027-03-09"


@pytest.mark.parametrize("can_open", [True, False])
def test_a_call_is_joined_and_stays_open_if_no_browser_takes_it(world, app, can_open):
    world.calendar(event("Call", "10 12:05", 30, f"LOCATION:{CALL}"))
    app.can_open = can_open
    app.answer("event_soon")
    assert (app.opened, world.only("event_soon").status) == (
        ([CALL], "acted") if can_open else ([], "pending")
    )
    assert (CALL in app.text()) != can_open


def test_a_meeting_with_no_call_opens_its_details(world, app):
    world.calendar(event("Boiler service", "10 12:20", 30, "LOCATION:12 Mill Lane"))
    note = world.write("notes/2027-03-08.md", "The boiler service should look at the leaking valve.\n")
    app.answer("event_soon")
    assert (app.titles(), world.only("event_soon").status) == (["Yukkai Today"], "acted")
    for words in ("12 Mill Lane", "leaking valve", "somewhere that you have to get to"):
        assert words in app.text()
    app.click("Open 2027-03-08.md, line 1")
    assert app.opened == [str(note)]


@pytest.mark.usefixtures("_team_lead")
def test_a_meeting_comes_with_what_it_asks_for_and_who_is_away(app):
    app.open("today")
    app.click("Interview")
    assert "The invitation asks\nPlease read the CV and take-home beforehand." in app.text()
    app.click("Next day", "Mei / Alex 1:1")
    assert "Mei Chen is away: “Mei OOO”" in app.text()


def test_a_task_is_ticked_with_one_key_and_unticked_after_a_preview(world, app):
    file = world.tasks(RENT)
    app.answer("overdue")
    app.keys("Esc")
    assert (file.read_text(), world.only("overdue").status, app.titles()) == (f"{RENT}\n", "pending", [])

    app.answer("overdue")
    assert [it.toPlainText() for it in app.visible(QPlainTextEdit)] == [RENT, f"x 2027-03-10 {RENT}"]
    app.keys("Return")
    assert (file.read_text(), world.pending()) == (f"x 2027-03-10 {RENT}\n", [])

    app.pick(app.menu, "Undo: Marked “Pay rent” done")
    assert file.read_text().startswith("x ")
    app.keys("Return")
    assert (file.read_text(), world.only("overdue").status) == (f"{RENT}\n", "pending")


def test_a_file_that_cannot_be_ticked_opens_and_its_line_is_named(world, app):
    file = world.write("tasks.csv", "Task,Due\nLater,2027-06-01\nPay rent,2027-03-09\n")
    app.answer("overdue")
    assert (app.opened, world.only("overdue").status) == ([str(file)], "acted")
    assert "tasks.csv, line 3" in app.text()


def test_a_tick_that_is_refused_says_why_and_offers_the_file(world, app):
    (file := world.tasks(RENT)).chmod(0o444)
    app.answer("overdue")
    assert "read-only" in app.text()
    app.click("Open the file")
    assert (app.opened, world.only("overdue").status) == ([str(file)], "pending")
    assert "todo.txt, line 1" in app.text()


def test_a_maybe_is_answered_in_today_or_in_the_inbox_and_undone(model_file, world, app, monkeypatch):
    monkeypatch.setattr("yukkai_tray.base.paths.models", lambda: model_file.parent)
    world.write("notes/2027-03-05.md", "find a plumber")
    app.open("today")
    for answer, left in (("Yes", ["Follow-ups", "find a plumber"]), ("No", [])):
        app.click_line("find a plumber", answer)
        assert app.lines() == left
        app.click("Undo")
        assert (app.lines(), world.pending()) == (["Maybe", "find a plumber"], [])
    app.open("inbox")
    app.click("Yes", "Not a follow-up")
    assert (world.pending(), world.actions.maybes()) == ([], [])
    app.click("Undo")
    assert [it.kind for it in world.pending()] == ["follow_up"]


def test_a_task_that_is_only_read_opens_its_details_which_say_where_to_tick_it(world, app, thunderbird):
    due = {"todo_due": int(world.at("09 12:00").timestamp()) * 10**6, "todo_due_tz": "Europe/Berlin"}
    thunderbird.add("cal_todos", id="tax", title="Tax", flags=0, **due)
    world.actions.add_synced("Work <b>")
    app.answer("overdue")
    assert (app.titles(), app.opened) == (["Yukkai Today"], [])
    assert "This task is in “Work <b>” in Thunderbird, which Yukkai only reads." in app.text()


def test_a_conflict_shows_both_and_free_times_to_copy(world, app):
    world.calendar(event("Review", "12 14:00"), event("Dentist", "12 14:30", 60, "LOCATION:12 Mill Lane"))
    app.answer("conflict")
    for words in ("Friday, 12 March", "Friday, 14:00–15:00", "Friday, 14:30–15:30", "“Review” looks easier"):
        assert words in app.text()
    app.click("Copy as a message")
    assert "Friday, 12 March, 13:00–14:00" in QApplication.clipboard().text()


@pytest.mark.parametrize("link", ["https://example.org/a", "http://example.org/a", "file:///etc/passwd", ""])
def test_a_watch_opens_its_page_only_over_https(world, app, link):
    world.actions.push("Tickets", "medium")
    app.settle()
    alert = world.only("watch")
    answers.act(app.session, replace(alert, about=replace(alert.about, link=link)))
    app.settle()
    assert (app.opened, world.only("watch").status) == ([link] * link.startswith("https"), "acted")


def raised(world, about):
    now, alerts = world.clock.now(), world.actions.store.alerts
    finding = Finding(cause="a", item="a", about=about, priority="medium", ready_at=now)
    alerts.change(ids := alerts.add([finding], now), status="pending")
    return world.actions.alert(*ids)


def test_a_follow_up_s_note_opens_from_the_window_and_act_closes_it(world, app):
    note = world.folder / "note.md"
    note.write_text("Still owe Deniz an answer.\n")
    raised(
        world,
        FollowUp(NoteSubject("a", "Still owe Deniz an answer.", str(note), 1, written=date(2027, 3, 5))),
    )
    app.session.show(look(world.actions))
    app.windows.inbox()
    for name in ("Open the file", "Act: Done"):
        app.find(name, QAbstractButton).click()
    app.settle()
    assert (app.opened, world.only("follow_up").status) == ([str(note)], "acted")


@pytest.mark.parametrize("offer", [StartFocus(25), RemindIn("Report", 25)])
def test_a_check_in_s_offer_is_taken_up(world, app, offer):
    answers.act(app.session, raised(world, StillOpen(offer, Subject("a", "Report"), world.at("10 07:00"))))
    app.settle()
    focuses = isinstance(offer, StartFocus)
    assert world.actions.focus_until() == (world.at("10 12:25") if focuses else None)
    assert world.log("10 13:00") == ["10 12:25 alarm"] * (not focuses)


def test_an_early_start_gets_its_reminder_through_quiet_hours(world, app):
    world.calendar(event("Flight", "11 06:30", 60, "LOCATION:Airport"))
    world.run("10 21:30")
    app.answer("overnight")
    assert world.log("11 06:30") == ["11 06:00 alarm"]


def test_a_source_s_problem_opens_its_remedy(world, app):
    world.write("broken.ics", "<html>")
    app.answer("source_problem")
    assert app.find("Remove").window().windowTitle() == "Yukkai Settings"


def test_the_briefing_opens_today_which_is_nothing_to_undo(world, app):
    world.tasks(RENT)
    world.run("11 08:01")
    app.answer("briefing", "clicked")
    assert (app.titles(), app.session.view.last_action) == (["Yukkai Today"], None)


def test_a_click_opens_the_alert_with_its_buttons_even_far_down_a_folded_group(world, app):
    world.tasks(*(f"Task {number} due:2027-03-0{number}" for number in range(1, 10)))
    app.settle()
    last = world.pending()[-1]
    answers.from_notification(app.session, last.id, "clicked")
    app.settle()
    assert "Overdue: Task 1" in app.text()
    app.pick(app.find("Snooze").menu(), "3 hours")
    assert world.actions.alert(last.id).snoozed_until == world.at("10 15:00")
    app.keys("Ctrl+Z")
    assert world.actions.alert(last.id).snoozed_until is None
    assert "Undone: Snoozed “Task 1”" in app.text()


def test_stop_these_mutes_the_series_until_it_is_undone(world, app):
    world.calendar(event("Stand-up", "10 12:05", 15, "RRULE:FREQ=DAILY"))
    app.answer("event_soon", "mute")
    assert "event_soon" not in world.kinds("11 13:00")
    world.actions.undo(world.actions.last_action())
    assert "event_soon" in world.kinds("12 13:00")


def test_an_action_of_days_ago_is_undone_only_from_the_history(world, app):
    world.tasks(RENT)
    app.answer("overdue", "dismiss")
    world.sleep_until("12 07:00")
    app.open("today")
    app.keys("Ctrl+Z")
    assert world.only("overdue").status == "dismissed"
    app.find("Tell Yukkai").window().tabs.turn_to("History")
    app.settle()
    app.click("Undo my answer")
    assert world.only("overdue").status == "pending"
