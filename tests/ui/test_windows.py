"""The real app's windows, clicked by the names of their controls."""

from tests.feeds.remote.servers import Site, calendar, keyring_on


def test_settings_apply_at_once_and_a_reminder_that_is_told_rings_with_its_title_hidden(user):
    user.add("todo.txt", "Task\n")
    user.start_findable()
    user.menu("Settings")
    user.click("Hide titles", "From")
    user.fill("check interval", "31\t")
    wanted = {"check_interval": 31, "hide_titles": True, "quiet_hours": "off"}
    user.desktop.wait_for(lambda: user.yukkai("configure").items() >= wanted.items())
    user.click("Close")
    user.menu("Tell Yukkai")
    user.desktop.window("Today")
    user.enter("in 1 second take the bread out")
    assert "bread" not in repr(user.desktop.notification("Reminder"))


def test_an_address_and_a_watch_are_added_in_the_settings_and_the_watch_is_edited(user):
    desktop = user.desktop
    user.add("todo.txt", "Task\n")
    with keyring_on(desktop), Site() as site:
        user.start_findable()
        user.menu("Settings")
        user.click("Sources", "Google")
        desktop.window("Connect Google")
        user.enter(site.set("/a.ics", calendar(), content_type="text/calendar"))
        desktop.wait_for(lambda: len(user.yukkai("source", "list")["sources"]) == 2)
        desktop.wait_for(lambda: desktop.windows() == ["Yukkai Settings"])
        user.click("Watches", "Add a watch")
        desktop.window("Add a watch")
        user.click("Address")
        user.enter(site.set("/page", "<p>Tickets go on sale soon</p>"))
        desktop.wait_for(
            lambda: (
                [it["value"] for it in user.yukkai("watch", "list")["watches"]] == ["Tickets go on sale soon"]
            )
        )
        user.click("Edit")
        desktop.window("Edit a watch")
        user.fill("Name", "Tickets")
        user.click("Save")
        desktop.wait_for(
            lambda: [it["name"] for it in user.yukkai("watch", "list")["watches"]] == ["Tickets"]
        )
