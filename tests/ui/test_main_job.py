"""The installed app on a real desktop."""

import os
import subprocess
import time
from datetime import timedelta

import pytest

from tests.desktop.session import Desktop
from tests.ui.user import BIN, User
from tests.world import alarm, calendar_of, event


@pytest.mark.usefixtures("model_file")
def test_files_become_notifications_whose_buttons_work_and_a_restart_repeats_none(user):
    desktop, day = user.desktop, user.day(3)
    clash = event("Design review", f"{day} 14:00", zone=None), event("Dentist", f"{day} 14:30", zone=None)
    user.add("calendar.ics", calendar_of(*clash))
    user.add("todo.txt", f"Send the meter reading due:{user.day(-2)}\n")
    user.add(f"notes/{user.day(-5)}.md", "The frost was hard. Still owe Deniz an answer about the cabin.\n")
    app = user.start()

    desktop.press("Conflict: Design review and Dentist", "Act: Find a time")
    desktop.window("Today")
    desktop.press("Overdue: Send the meter reading", "Dismiss")
    desktop.notification("Follow up: Still owe Deniz an answer about the cabin.", timeout=60)
    user.wait_for_statuses(conflict="acted", overdue="dismissed", follow_up="pending")
    app.terminate()
    assert app.wait(timeout=10) == 0

    # It is shown by the first delivery, as any repeat would be.
    user.add_meeting("Stand-up")
    user.start()
    desktop.notification("Stand-up")
    time.sleep(1)
    assert len(desktop.notifications()) == 4
    assert desktop.windows() == []


def test_act_on_a_reminder_joins_its_call(user):
    desktop, opened = user.desktop, user.files / "opened"
    opener = user.files / "xdg-open"
    opener.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    opener.chmod(0o700)
    link = "https://meet.google.com/abc-defg-hij"
    user.add(
        "a.ics",
        calendar_of(
            event("Call", user.now() + timedelta(minutes=30), 30, alarm(30), f"LOCATION:{link}", zone=None)
        ),
    )
    user.start(PATH=f"{user.files}{os.pathsep}{os.environ['PATH']}")
    desktop.press("Call", "Act: Join")
    assert desktop.wait_for(lambda: opened.exists() and opened.read_text().strip()) == link


def test_snooze_and_the_command_line_take_a_notification_away_and_a_click_opens_the_inbox(user):
    desktop = user.desktop
    user.add("todo.txt", "".join(f"{name} due:{user.day(-1)}\n" for name in ("First", "Second", "Third")))
    user.start()
    desktop.press("First", "Snooze")
    desktop.notification("Second")
    ids = {alert["title"]: alert["id"] for alert in user.yukkai("pending")["alerts"]}
    user.yukkai("dismiss", ids["Overdue: Second"])
    desktop.click("Third")
    desktop.window("Inbox")
    desktop.wait_for(lambda: not any(each.open for each in desktop.notifications()))
    user.keys("alt+d")
    desktop.wait_for(lambda: len(user.yukkai("pending")["alerts"]) == 1)
    (left,) = user.yukkai("pending")["alerts"]
    assert (left["title"], left["held"]) == ("Overdue: First", None)
    assert left["snoozed_until"]


def test_a_first_run_over_200_tasks_shows_one_notification_which_opens_the_inbox(user):
    user.add("todo.txt", "".join(f"Task {n} due:{user.day(-1 - n)}\n" for n in range(200)))
    user.start()
    user.desktop.press("14 things", "Act: Open inbox")
    user.desktop.window("Inbox")
    assert len(user.desktop.notifications()) == 1


def test_the_menu_answers_undoes_pauses_and_quits(user):
    user.add("todo.txt", f"Pay rent due:{user.day(-1)}\n")
    app = user.start_findable()
    user.desktop.notification("Pay rent")
    user.menu("Pay rent", "Dismiss")
    user.wait_for_statuses(overdue="dismissed")
    user.menu("Undo: Dismissed “Pay rent”")
    user.wait_for_statuses(overdue="pending")
    user.menu("Focus", "For 25 minutes")
    user.desktop.wait_for(lambda: user.yukkai("focus")["active"])
    user.menu("Pause")
    user.desktop.wait_for(lambda: not user.yukkai("configure")["enabled"])
    user.menu("Quit")
    assert app.wait(timeout=10) == 0


def test_a_second_start_shows_the_first_one_s_window(user):
    user.add("todo.txt", "Task\n")
    first = user.start_and_settle()
    assert user.start().wait(timeout=20) == 0
    user.desktop.window("Today")
    assert first.poll() is None


def test_without_a_tray_it_opens_today():
    with Desktop(tray=False) as desktop:
        user = User(desktop)
        user.add("todo.txt", "Task\n")
        user.start()
        assert desktop.window("Today")


@pytest.mark.parametrize("display", [{}, {"DISPLAY": "nonsense"}])
def test_without_a_display_it_says_so_in_one_line(display):
    done = subprocess.run(
        [BIN / "yukkai-tray"], env=os.environ | display, capture_output=True, text=True, check=False
    )
    (line,) = done.stderr.splitlines()
    assert (done.returncode, "display" in line) == (1, True)


def test_a_new_user_adds_a_file_with_the_picker_and_hears_of_it_only_after_the_first_page(user):
    file = user.files / "todo.txt"
    file.write_text(f"Pay rent due:{user.day(-1)}\n")
    user.start()
    user.desktop.window("Welcome")
    user.keys("alt+f")
    user.desktop.window("Add a")
    time.sleep(0.5)
    user.desktop.xdotool("type", str(file))
    user.keys("Return")
    user.desktop.wait_for(lambda: [it["held"] for it in user.yukkai("pending")["alerts"]] == ["first_page"])
    assert user.desktop.notifications() == []
    user.keys("Escape")
    assert user.desktop.notification("Overdue: Pay rent")


def test_the_sample_runs_in_a_throwaway_home(user):
    scratch = user.files / "scratch"
    scratch.mkdir()
    app = user.start("--demo", TMPDIR=scratch)
    user.desktop.notification("Conflict")
    app.terminate()
    assert app.wait(timeout=10) == 0
    assert not user.home.exists()
    assert list(scratch.iterdir()) == []
