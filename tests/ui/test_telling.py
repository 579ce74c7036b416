"""Tell Yukkai, and the user's own reminders."""

from PySide6.QtCore import QDate, QTime
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.world import event

DENTIST = "remind me to call the dentist today at 3"


def titles(world):
    return [it.title for it in world.actions.reminders()]


def test_the_reading_shows_while_typing_and_the_reply_has_its_undo(world, app):
    app.open("tell")
    QTest.keyClicks(box := app.find("Tell Yukkai"), DENTIST)
    app.settle()
    assert "“Call the dentist”: today, Wednesday, 10 March at 15:00" in app.text()
    assert titles(world) == []
    app.keys("Return")
    assert (titles(world), box.text()) == (["Call the dentist"], "")
    assert "Reminder set" in app.text()
    app.click("Undo")
    assert (titles(world), "Reminder set" in app.text()) == ([], False)


def test_it_asks_for_what_is_missing_and_takes_the_next_line(world, app):
    app.open("tell")
    app.tell("remind me to water the plants")
    assert "When shall I remind you" in app.text()
    app.tell("at 4")
    assert world.log("10 17:00") == ["10 16:00 alarm"]


def test_what_it_cannot_do_or_is_too_long_stays_in_the_box_and_changes_nothing(world, app):
    app.open("tell")
    app.tell("book me a flight")
    assert ((box := app.find("Tell Yukkai")).text(), "I can't" in app.text()) == ("book me a flight", True)
    QApplication.clipboard().setText(long := f"{DENTIST} {'x' * 2000}")
    app.keys("Ctrl+V", "Return")
    assert (box.text(), "the limit is 2,000" in app.text()) == (long, True)
    assert app.session.view.last_action is None


def test_a_reply_s_rows_lead_to_what_they_name(world, app):
    world.calendar(event("Boiler service", "11 10:00", 30, "LOCATION:12 Mill Lane"))
    file = world.tasks("Pay rent due:2027-03-11")
    app.open("tell")
    app.tell("what's on tomorrow?")
    app.click("Boiler service. ")
    assert "Tomorrow, 10:00–10:30" in app.text()
    app.click("Pay rent. ", "Done…", "Mark done")
    assert file.read_text().startswith("x ")
    app.tell("help")
    app.click("keep it short")
    app.keys("Return")
    assert world.actions.store.values.chosen.get() == {"verbosity": "brief"}


def test_a_reminder_shows_in_today_and_is_edited_and_removed_there(world, app):
    app.open("tell")
    app.tell(DENTIST)
    assert app.lines() == ["Reminders", "Call the dentist"]
    app.click("Call the dentist, 15:00")
    app.find("Time").setTime(QTime(16, 30))
    app.fill("Title", "Call the vet")
    app.click_line("Call the vet", "Remove")
    assert app.lines() == []
    app.click("Undo")
    assert [(it.at, it.notice.title) for it in world.run("10 17:00")] == [
        (world.at("10 16:30"), "Call the vet")
    ]


def test_a_new_title_leaves_a_reminder_with_its_event(world, app):
    world.calendar(event("Board meeting", "10 15:00"))
    app.open("tell")
    app.tell("remind me an hour before the board meeting")
    app.click("Edit…")
    app.fill("Title", "Print the slides")
    world.calendar(event("Board meeting", "10 17:00"))
    assert (titles(world), world.log("10 16:30")) == (["Print the slides"], ["10 16:00 alarm"])


def test_the_form_refuses_the_past_and_sets_a_repeat(world, app):
    app.open("reminders")
    app.click("New reminder…")
    app.find("Day").setDate(QDate(2027, 3, 1))
    app.fill("Title", "Rent")
    assert (titles(world), "Not saved" in app.text()) == ([], True)
    app.find("Day").setDate(QDate(2027, 3, 31))
    app.choose("Repeat", "Every month")
    app.click("Save")
    assert app.lines() == ["Repeating", "Rent"]
    world.sleep_until("2027-04-29 12:00")
    world.run()
    assert world.log("2027-05-01 14:00") == ["30 13:00 alarm"]
