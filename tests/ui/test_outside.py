"""Subscriptions and watches in the installed app, with a real keyring and real servers on loopback."""

import base64
import subprocess
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tests.feeds.remote import servers
from tests.feeds.remote.servers import Radicale, Site, keyring_on
from tests.ui.user import BIN
from tests.world import alarm, calendar_of, event
from yukkai_tray.actions import Actions

TOKEN = "private-4f9c2a7e1b8d6035"


def typed(user, lines, *words):
    """Secrets go in on standard input."""
    command = [BIN / "yukkai", *words]
    return subprocess.run(
        command, env=user.desktop.env, input=lines, capture_output=True, text=True, check=False
    )


def written_by(user):
    folders = user.home, user.desktop.env["HOME"]
    files = [file for folder in folders for file in Path(folder).rglob("*") if file.is_file()]
    return b"".join(file.read_bytes() for file in files if "keyrings" not in file.parts)


def test_subscriptions_and_watches_notify_and_no_secret_is_written_anywhere(user):
    desktop, soon = user.desktop, datetime.now(UTC) + timedelta(minutes=8)
    with keyring_on(desktop), Radicale() as radicale, Site() as site:
        radicale.put_event("a", "From CalDAV", soon)
        radicale.put_task("b", "Server task", soon - timedelta(days=2))
        feed = f"/{TOKEN}/basic.ics"
        site.set(
            feed,
            servers.calendar(
                servers.event("c", "From the feed", soon + timedelta(minutes=1), 1, "TRANSP:TRANSPARENT")
            ),
            content_type="text/calendar",
        )
        site.set("/rate", '{"rate": 5}', content_type="application/json")
        outputs = [
            typed(user, f"{radicale.password}\n", "source", "add", radicale.url, "--user", radicale.user),
            typed(user, f"{site.url(feed)}\n", "source", "add", "-"),
            typed(
                user,
                f"{site.url('/rate')}?apikey={TOKEN}\n",
                "watch",
                "add",
                "-",
                "--json-path",
                "rate",
                "--above",
                "1",
                "--name",
                "Rate",
            ),
        ]
        assert [done.returncode for done in outputs] == [0, 0, 0], outputs
        user.start()
        for title in ("From CalDAV", "From the feed", "Server task", "Rate"):
            desktop.notification(title)

        site.set(feed, "<html><form>Sign in</form></html>")
        (trouble,) = user.yukkai("run-cycle")["troubles"]
        assert trouble.startswith("Using the copy of")
        assert "From the feed" in [each["title"] for each in user.yukkai("agenda")["events"]]

        listings = "status", "history", "source list", "watch list", "doctor"
        outputs += [typed(user, "", *words.split(), "--json") for words in listings]
        everything = written_by(user) + repr([outputs, desktop.notifications()]).encode()
        assert b"From CalDAV" in everything
        login = base64.b64encode(f"{radicale.user}:{radicale.password}".encode()).decode()
        assert [secret for secret in (TOKEN, radicale.password, login) if secret.encode() in everything] == []

        for source in user.yukkai("source", "list")["sources"]:
            user.yukkai("source", "remove", source["path"])
        assert list((user.home / "subscriptions").iterdir()) == []


def test_without_a_keyring_the_user_is_told_and_nothing_is_saved(user):
    with Site() as site:
        done = typed(user, f"{site.url(f'/{TOKEN}.ics')}\n", "source", "add", "-")
    assert (done.returncode, "keyring" in done.stderr) == (1, True)
    assert user.yukkai("source", "list") == {"sources": []}
    assert TOKEN.encode() not in written_by(user)


def test_with_100_watches_of_which_ten_hang_no_reminder_is_late_and_the_menu_answers(user):
    with Site() as site:
        actions = Actions(user.home)
        for number in range(100):
            path = f"/{number}"
            site.hang(path) if number < 10 else site.set(path, f"<p>Page number {number} is here</p>")
            actions.save_watch({"url": site.url(path)})
        actions.configure({"check_interval": 1440})
        actions.store.close()
        rings = user.now() + timedelta(seconds=7)
        user.add("a.ics", calendar_of(event("Call", rings + timedelta(minutes=30), 30, alarm(30), zone=None)))
        app = user.start()
        shown = user.desktop.notification("Call")
        assert 0 <= shown.at - rings.replace(tzinfo=user.zone).timestamp() < 2
        user.desktop.wait_for(
            lambda: sum(bool(it["value"]) for it in user.yukkai("watch", "list")["watches"]) == 90
        )
        user.desktop.dunstctl("close-all")
        time.sleep(0.5)
        user.desktop.click_tray(3)
        user.keys("Up", "Return")
        assert app.wait(timeout=10) == 0
