"""Edits to the user's files, under the running app."""

import time

from tests.world import calendar_of, event


def test_edits_are_noticed_however_they_are_saved(user):
    desktop, late = user.desktop, f"due:{user.day(-1)}"
    user.yukkai("configure", "--check-interval", 1440, "--pace", "fast")
    file = user.add("todo.txt", "Undated\n")
    note = user.add("vault/deep.md", "- [ ] Undated\n")
    (elsewhere := user.files / "elsewhere").mkdir()
    (linked := elsewhere / "tasks.md").write_text("- [ ] Also undated\n")
    note.with_name("linked.md").symlink_to(linked)
    user.start_and_settle()

    with file.open("a") as stream:
        stream.write(f"Appended {late}\n")
    desktop.notification("Appended")
    for name in ("Renamed", "Renamed again"):
        draft = user.files / "draft"
        draft.write_text(f"{name} {late}\n")
        draft.replace(file)
        desktop.notification(name)
    note.write_text(f"- [ ] In a folder 📅 {user.day(-1)}\n")
    desktop.notification("In a folder")
    linked.write_text(f"- [ ] Behind a link {late}\n")
    desktop.notification("Behind a link")
    desktop.wait_for(lambda: sum(each.open for each in desktop.notifications()) == 3)


def test_a_calendar_that_is_briefly_missing_says_nothing(user):
    day = user.day(3)
    text = calendar_of(event("a", f"{day} 14:00"), event("b", f"{day} 14:30"))
    file = user.add("a.ics", text)
    user.start()
    user.desktop.notification("Conflict")
    file.unlink()
    time.sleep(2)
    file.write_text(text)
    time.sleep(2)
    assert user.statuses() == {"conflict": "pending"}
    assert len(user.desktop.notifications()) == 1


def test_act_on_a_task_s_notification_is_one_key_from_done(user):
    text = f"Pay rent due:{user.day(-1)}\r\n"
    file = user.add("todo.txt", text)
    user.start()
    user.desktop.press("Pay rent", "Act: Done…")
    user.desktop.window("Mark done")
    assert file.read_bytes() == text.encode()
    user.keys("Return")
    user.desktop.wait_for(lambda: file.read_bytes() == f"x {user.day(0)} {text}".encode())
    user.desktop.wait_for(lambda: not user.yukkai("pending")["alerts"])
