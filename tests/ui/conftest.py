import locale
import os
import sys
from contextlib import closing
from pathlib import Path

import pytest
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from tests.feeds.synced.programs import make_profile, registered
from tests.feeds.synced.thunderbird_database import Database
from tests.ui.offscreen import App

WEEK = Path(__file__).parents[1] / "weeks/team-lead"


@pytest.fixture(scope="session")
def qt():
    # Qt switches to the user's locale, which would stay for other tests.
    before = locale.setlocale(locale.LC_ALL)
    made = QApplication(["test", "-platform", "offscreen"])
    locale.setlocale(locale.LC_ALL, before)
    return made


@pytest.fixture
def app(qt, world, monkeypatch):
    """The real windows on the world's clock, in this process."""
    faults = []
    monkeypatch.setattr(sys, "excepthook", lambda _, error, __: faults.append(error))
    for name in ("HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(world.folder))
    made = App(world)
    monkeypatch.setattr(QDesktopServices, "openUrl", made.open_url)
    yield made
    made.close()
    if faults:
        raise faults[0]


@pytest.fixture
def thunderbird(app, world, monkeypatch):
    """The database of a Thunderbird that has two calendars, and keeps a copy of one."""
    monkeypatch.setattr("yukkai_tray.feeds.synced.thunderbird.QUIET_SECONDS", 0)
    calendars = registered("work", "Work <b>") | registered("club", "Club", **{"cache.enabled": False})
    profile = make_profile(world.folder / ".thunderbird", calendars)
    os.utime(profile / "prefs.js", (world.clock.now().timestamp(),) * 2)
    with closing(Database(profile / "calendar-data/cache.sqlite")) as database:
        yield database


@pytest.fixture
def _team_lead(world):
    world.sleep_until("2027-02-08 07:00")
    for name in ("work.ics", "team.ics"):
        world.actions.add_source(str(WEEK / name))
