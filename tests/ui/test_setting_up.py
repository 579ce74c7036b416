"""The first page and the settings."""

import subprocess
from functools import partial

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QListWidget, QProgressBar

from tests.feeds.remote.servers import Site
from tests.world import calendar_of, event
from yukkai_tray.analysis.model import engine
from yukkai_tray.desktop import autostart
from yukkai_tray.domain.ports import Signals
from yukkai_tray.ui import building
from yukkai_tray.ui.driver import with_own_windows


def test_the_first_page_holds_everything_until_it_is_left_alone(world, app):
    def shown_after(minutes):
        app.session.first_page_touched -= 60 * minutes
        world.signals = with_own_windows(Signals(), app.session)
        return world.kinds()

    app.open("welcome")
    world.calendar(event("Call", "10 12:08"))
    world.tasks("Pay rent due:2027-03-09")
    assert shown_after(2) == []
    QTest.keyClick(app.shown()[0].windowHandle(), Qt.Key.Key_Shift)
    assert shown_after(2) == []
    assert shown_after(2) == ["event_soon"]
    assert shown_after(30) == ["overdue"]


def test_the_first_page_warns_of_a_download_and_offers_to_start_at_login(world, app):
    (world.folder / "Downloads").mkdir()
    (world.folder / "Downloads/export.ics").write_text(calendar_of(event("Call", "11 12:00")))
    app.open("welcome")
    assert "never updates" not in app.text()
    app.click("Add ~/Downloads/export.ics", "Start Yukkai when I log in")
    assert "never updates. If export.ics is one" in app.text()
    assert autostart.enabled()
    app.click("Outlook")
    assert not {"caldav", "keyring"} & {*app.text().lower().split()}
    app.click("Cancel", "Done")
    assert (app.titles(), app.session.first_page_touched) == (["Yukkai Today"], None)


@pytest.mark.usefixtures("_team_lead")
def test_the_guesses_are_shown_confirmed_and_corrected(world, app):
    app.open("welcome")
    assert "lists absences" in app.text()
    app.click("That's me")
    settings = world.actions.settings()
    assert (settings.own_name, settings.own_addresses) == ("Alex Berg", ("alex@example.com",))
    app.choose("Whose is Platform team OOO", "Mine")
    assert {it.role for it in app.session.view.calendars} == {"mine"}
    assert "You said so" in app.text()

    app.keys("Esc")
    app.open("settings", "Rules")
    assert "“Platform team OOO” is mine" in app.find("Rules", QListWidget).item(0).text()
    app.click("Remove")
    assert world.actions.store.rules.all() == []


@pytest.mark.usefixtures("_team_lead")
def test_the_working_day_is_set_and_scrolling_past_a_control_changes_nothing(world, app):
    app.open("settings", "You")
    app.fill("lead minutes", "25")
    app.fill("Your name", "Alexandra Berg")
    app.click("Fri")
    app.find("Start of working hours").stepDown()
    for name in ("lead minutes", "Whose is Calendar", "End of working hours"):
        keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
        QApplication.sendEvent(
            app.find(name), QWheelEvent(QPointF(), QPointF(), QPoint(), QPoint(0, -120), *keys)
        )
    app.settle()
    assert world.actions.store.values.chosen.get() == {
        "lead_minutes": 25,
        "own_name": "Alexandra Berg",
        "working_days": ["monday", "tuesday", "wednesday", "thursday"],
        "working_hours": "08:00-18:00",
    }
    assert world.actions.store.rules.all() == []


def test_a_calendar_gets_its_own_lead_time(world, app):
    world.calendar(event("Call", "10 14:00"))
    app.open("settings", "Sources")
    app.choose("Lead time", "45 min before")
    assert world.log("10 14:00") == ["10 13:15 event_soon"]


def test_a_folder_is_left_out(world, app):
    world.write("vault/Now.md", "- [ ] Current 📅 2027-03-09\n")
    world.write("vault/Old shop/List.md", "- [ ] Stale 📅 2027-03-09\n")
    app.open("settings", "Sources")
    assert len(world.pending()) == 2
    app.fill("Folders to leave out", "Archive; Old shop")
    assert [it.subjects[0].title for it in world.pending()] == ["Current"]


def test_the_tab_key_goes_from_the_tabs_into_their_page(world, app):
    app.open("settings", "Style")
    app.shown()[0].tabs.tabBar().setFocus()
    app.keys("Tab", "Up")
    assert world.actions.store.values.chosen.get() == {"verbosity": "brief"}


@pytest.mark.parametrize("given", ["a reminder", "a watch"])
def test_the_first_page_is_only_for_someone_who_has_given_yukkai_nothing(world, app, given):
    app.open("welcome_or", app.windows.today)
    assert app.titles() == ["Welcome to Yukkai"]
    app.click("Later")
    if given == "a reminder":
        world.actions.tell("remind me to call Sam tomorrow at 3")
    else:
        with Site() as site:
            world.actions.save_watch({"url": site.set("/page", "<p>Soon</p>")})
    app.open("welcome_or", app.windows.today)
    assert app.titles() == ["Yukkai Today"]


def test_synced_calendars_are_offered_by_name_and_added_with_one_click(world, app, thunderbird):
    thunderbird.event("Review", "10 14:00", "10 15:00")
    app.open("welcome")
    app.until(lambda: "Work <b>" in app.text())
    assert "Tick Offline Support" in app.text()
    app.click("Add Work <b>")
    app.until(lambda: "✓ Added" in app.text())
    assert [it.subject.title for it in world.actions.day(world.at("10 12:00").date()).slots] == ["Review"]
    app.click("Done")
    app.open("settings", "Sources")
    app.until(lambda: "✓ Added" in app.text())
    app.click("Remove", "Remove")
    app.until(lambda: "✓ Added" not in app.text())


def test_the_first_page_follows_the_engine_s_build_and_the_app_wakes_when_it_ends(world, app, monkeypatch):
    monkeypatch.setattr(engine, "missing", partial(engine.missing, world.folder))
    for name in ("_BUILDING_MS", "_FAILED_MS"):
        monkeypatch.setattr(building, name, 1)
    (log := world.folder / "llama.log").write_text("[50/200] Building\n")
    woken = []
    app.session.check_wanted.connect(lambda: woken.append(app.session.engine))
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as build:
        (world.folder / "llama.pid").write_text(str(build.pid))
        building.follow_the_build(app.session)
        app.open("welcome")
        assert [bar.value() for bar in app.visible(QProgressBar)] == [25]
        log.write_text("[100/200] Building\n")
        app.until(lambda: "50%" in app.text())
    app.until(lambda: f"did not compile. {log} says why" in app.text())
    assert (app.visible(QProgressBar), None in woken) == ([], False)
    log.unlink()
    app.until(lambda: None in woken)
    assert "engine" not in app.text()
