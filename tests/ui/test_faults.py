"""The running app, with its surroundings failing."""

import json
import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest

from tests.desktop.session import Desktop
from tests.ui.user import BIN, User


def children_of(process):
    tasks = Path(f"/proc/{process.pid}/task").iterdir()
    return [int(pid) for task in tasks if task.exists() for pid in (task / "children").read_text().split()]


def test_with_no_server_its_own_pop_up_takes_no_focus_and_a_late_one_is_used():
    with Desktop(dunst=False) as desktop:
        user = User(desktop)
        user.add("todo.txt", "Undated\n")
        user.start_findable("--show")
        desktop.wait_for(lambda: desktop.xdotool("getwindowfocus") == desktop.window("Today"))
        file = user.files / "todo.txt"
        file.write_text(f"Zeroth due:{user.day(-1)}\n")
        desktop.window("Yukkai notification")
        assert desktop.xdotool("getwindowfocus") == desktop.window("Today")
        user.click("Dismiss")
        user.wait_for_statuses(overdue="dismissed")
        assert desktop.windows() == ["Yukkai Today"]
        assert "no notification server" in (user.home / "yukkai.log").read_text()
        desktop.start_dunst()
        file.write_text(f"First due:{user.day(-1)}\n")
        desktop.press("First", "Dismiss")
        desktop.wait_for(lambda: not user.yukkai("pending")["alerts"])
        assert user.yukkai("status")["troubles"] == []


@pytest.mark.usefixtures("model_file")
@pytest.mark.parametrize("fate", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "hung"])
def test_the_detectors_go_on_when_the_model_is_killed_or_hangs(user, fate):
    lines = "".join(f"- Need to send letter {number} to the council.\n" for number in range(3000))
    user.add(f"notes/{user.day(-5)}.md", lines)
    file = user.add("todo.txt", "Undated\n")
    app = user.start()
    (child,) = user.desktop.wait_for(lambda: children_of(app))
    time.sleep(1)
    os.kill(child, fate)
    file.write_text(f"Pay rent due:{user.day(-1)}\n")
    user.desktop.notification("Pay rent")
    if fate == signal.SIGKILL:
        user.desktop.wait_for(
            lambda: any("Follow-ups are off" in it for it in user.yukkai("status")["troubles"])
        )
    app.terminate()
    assert app.wait(timeout=15) == 0
    assert not Path(f"/proc/{child}").exists()


def test_an_answer_given_on_a_full_disk_is_kept_until_there_is_room(user):
    user.add("todo.txt", f"Pay rent due:{user.day(-1)}\n")
    app = user.start()
    user.desktop.notification("Pay rent")
    time.sleep(1)
    limits = resource.prlimit(app.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    user.desktop.press("Pay rent", "Dismiss")
    time.sleep(2)
    assert user.statuses() == {"overdue": "pending"}
    resource.prlimit(app.pid, resource.RLIMIT_FSIZE, limits)
    user.wait_for_statuses(overdue="dismissed")
    assert len(user.desktop.notifications()) == 1


@pytest.mark.usefixtures("model_file")
def test_doctor_checks_each_part_and_sends_a_test_notification(user):
    def faults():
        done = subprocess.run(
            [BIN / "yukkai", "doctor", "--json"], env=user.desktop.env, stdout=subprocess.PIPE, check=False
        )
        failed = [check for check in json.loads(done.stdout)["checks"] if not check["ok"]]
        assert done.returncode == bool(failed)
        assert all(check["mend"] for check in failed)
        return [check["name"] for check in failed]

    assert faults() == ["App", "Sources"]
    user.desktop.notification("Yukkai works")
    file = user.add("todo.txt", "Task\n")
    user.start_and_settle()
    assert faults() == []
    file.unlink()
    user.desktop.stop_dunst()
    assert faults() == ["Notifications", "Sources"]


def test_an_unanswered_reminder_comes_again_after_the_server_or_the_app_restarts(user):
    user.add("todo.txt", f"Ring the bank due:{user.now():%Y-%m-%d %H:%M}\n")
    app, desktop = user.start(), user.desktop

    def shown(times):
        desktop.wait_for(
            lambda: sum("Ring the bank" in it.summary for it in desktop.notifications()) == times, 30
        )

    shown(1)
    app.terminate()
    app.wait()
    user.start()
    shown(2)
    desktop.stop_dunst()
    desktop.window("Yukkai notification")
    desktop.start_dunst()
    shown(3)
    desktop.wait_for(lambda: desktop.windows() == [])
    desktop.press("Ring the bank", "Dismiss")
    user.wait_for_status("Ring the bank", "dismissed")


@pytest.mark.usefixtures("model_file")
def test_quitting_during_a_scan_is_no_fault_of_the_model(user):
    lines = "".join(f"- Need to send letter {number} to the council.\n" for number in range(3000))
    user.add(f"notes/{user.day(-5)}.md", lines)
    app = user.start()
    user.desktop.wait_for(lambda: children_of(app))
    app.terminate()
    app.wait()
    assert user.yukkai("status")["troubles"] == []
