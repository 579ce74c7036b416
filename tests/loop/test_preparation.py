import pytest

from tests.loop.test_leaks import files_with
from tests.world import calendar_of, event
from yukkai_tray.analysis.invitations import requests_in

WEEKLY = "RRULE:FREQ=WEEKLY"


@pytest.fixture(autouse=True)
def _alex(world):
    world.configure(own_name="Alex Berg", own_addresses="alex@example.org", check_ins=False)


def meeting(title, people=(), *lines, start="10 12:05"):
    invited = [f"ATTENDEE;CN={it}:mailto:{it.replace(' ', '.')}@example.org" for it in people]
    me = ["ATTENDEE;CN=Alex Berg;PARTSTAT=ACCEPTED:mailto:alex@example.org"] * bool(people)
    return event(title, start, 30, *invited, *me, *lines)


def absences(world, *entries):
    spans = "DTSTART;VALUE=DATE:20270311", "DTEND;VALUE=DATE:20270320"
    days = (
        "\r\n".join(["BEGIN:VEVENT", f"UID:{it}", f"SUMMARY:{it}", *spans, "END:VEVENT", ""])
        for it in entries
    )
    file = world.write("team.ics", calendar_of(*days))
    world.actions.set_source(str(file), role="others")


def quoted(world):
    world.loop.whole_cycle()
    return [(quote.bearing, quote.text) for quote in world.only("event_soon").event.related]


@pytest.mark.parametrize(
    ("name", "note", "title", "people", "linked"),
    [
        ("1-1 Priya", "- next time: budget", "Priya / Alex", ["Priya Nair"], True),
        ("Priya", "## Next time\n- budget", "Weekly catch-up", ["Priya Nair"], True),
        ("", "- [[Stand-up]]\n  - next time: budget", "Platform standup", [], True),
        ("Leads sync", "Didn't get to the budget", "Eng leads sync", [], True),
        ("Priya", "- next time: budget", "Hiring panel", ["Priya Nair"], False),
        ("Priya Shah", "- next time: budget", "Priya / Alex", ["Priya Nair"], False),
        ("Karin", "- next time: Priya wants a budget", "Priya / Alex", ["Priya Nair"], False),
        ("1-1 Alex", "- next time: budget", "Priya / Alex", ["Priya Nair"], False),
        ("Sync", "- next time: budget", "Design sync", [], False),
        ("Retro", "- ~~next time: budget~~", "Retro", [], False),
        ("Retro", "Next meeting is on 12 May in room B", "Retro", [], False),
        ("Retro", "- next time: budget\n# 2027-03-08\n- quiet", "Retro", [], False),
    ],
)
def test_the_last_note_of_a_meeting_leaves_something_for_next_time(world, name, note, title, people, linked):
    world.write(f"notes/2027-03-03 {name}.md", note)
    world.calendar(meeting(title, people))
    world.loop.cycle()
    assert [quote.bearing for quote in world.only("event_soon").event.related] == ["left over"] * linked


@pytest.mark.parametrize("days", [[10], [10, 12]])
def test_a_mere_remark_is_quoted_only_for_a_single_meeting(world, days):
    world.write("notes/2027-03-08.md", "Organic chemistry is hard going.")
    world.calendar(*(event(day, f"{day} 12:05", 30, "SUMMARY:Organic chemistry") for day in days))
    assert ("hard going" in world.run()[0].notice.body) == (len(days) == 1)


@pytest.mark.usefixtures("model_file")
class TestWithTheModel:
    def test_a_reminder_brings_what_is_open_with_those_people_and_nothing_else(self, world):
        world.write("notes/2027-03-01 1-1 Mark.md", "- me: send him the rubric\n- need to book the ferry")
        world.write(
            "notes/2027-03-02.md",
            "- Still waiting for Mark to send me the figures\n- ferry booked\n- I need to mark the essays\n"
            "- action Alex: cost breakdown\n- I promised Mark the survey",
        )
        world.actions.store.memories.tell("remind me to ask Mark about the rota", world.clock.now())
        world.calendar(meeting("Mark / Alex", ["Mark Ek"]))
        world.loop.whole_cycle()
        (done,) = [it for it in world.pending("follow_up") if "survey" in it.subjects[0].title]
        world.actions.answer(done.id, "acted")
        assert quoted(world) == [
            ("owed", "me: send him the rubric"),
            ("awaited", "Still waiting for Mark to send me the figures"),
        ]

    @pytest.mark.parametrize(
        "people",
        [["Priya Nair", "Priya Shah"], ["Priya Nair", "Ana Ek", "Bo Ek", "Cem Ek"]],
        ids=["two", "crowd"],
    )
    def test_a_shared_name_or_a_crowd_links_nothing(self, world, people):
        world.write("notes/2027-03-02.md", "I promised Priya the survey")
        world.calendar(meeting("Steering", people))
        assert quoted(world) == []
        assert len(world.pending("follow_up")) == 1

    def test_hidden_titles_hide_notes_requests_and_people(self, world):
        world.configure(hide_titles=True)
        world.write("notes/2027-03-02 Zanzi.md", "I promised Zanzi the survey")
        world.calendar(
            meeting("1:1", ["Zanzi Ek"], start="11 10:00"),
            meeting("Audit", [], "DESCRIPTION:Bring the Zanzi files.", start="11 11:00"),
        )
        absences(world, "Zanzi OOO")
        shown = world.run("11 12:00")
        assert {"follow_up", "prepare", "event_soon"} <= {it.alert.kind for it in shown}
        assert [it.notice for it in shown if "Zanzi" in it.notice.title + it.notice.body] == []

    @pytest.mark.parametrize("way", ["forget", "remove"])
    def test_a_title_that_is_forgotten_or_removed_leaves_no_word_in_what_stood_under_it(self, world, way):
        world.write("notes/2027-03-02.md", "- Call with Zanzi:\n  - I promised her the survey")
        world.calendar(event("Steering", "10 12:05", 30, "ATTENDEE:mailto:zanzi@example.org"))
        assert quoted(world) == [("owed", "I promised her the survey")]
        world.run("11 09:00")
        if way == "forget":
            world.actions.forget(world.actions.store.memories.search("zanzi", 1)[0].id)
        else:
            world.actions.remove_source(str(world.folder / "notes"))
        assert files_with(world, "with zanzi") == []


@pytest.mark.parametrize(
    ("description", "asks"),
    [
        ("Hello all. Please read the draft beforehand.", True),
        ("Before the workshop, install Docker.", True),
        ("<p>Agenda</p><ul><li>Bring your <b>passport</b></li></ul>", True),
        ("Pre-read: https://example.org/not-up", True),
        ("Bitte vorher den Entwurf lesen.", True),
        ("We will read the draft and prepare the launch.", False),
        ("No need to prepare anything.", False),
        ("Bring your questions!", False),
        ("Please bring your ID to the check-up.", True),
        ("Please bring this up with your team.", False),
        ("Pre-read: none", False),
        ("Please join five minutes early.", False),
        ("Hello\n________________\nPlease install Teams before the meeting.", False),
    ],
)
def test_an_invitation_asks_for_something(description, asks):
    assert len(requests_in(description)) == asks


def test_a_request_comes_the_working_day_before_its_own_deadline_and_once_for_a_series(world):
    asks = "DESCRIPTION:Please send me your slides by Monday."
    world.calendar(meeting("Review", ["Ana Ek"], asks, WEEKLY, start="17 14:00"))
    named = [it for it in world.run("25 09:00") if "slides" in it.notice.body]
    assert [f"{it.at.astimezone(world.clock.zone()):%d %H:%M}" for it in named] == ["12 08:00", "15 08:00"]
    assert world.only("prepare").status == "expired"


def test_the_user_s_own_invitation_asks_nothing_of_them(world):
    lines = "DESCRIPTION:Bring your laptop.", "ORGANIZER:mailto:alex@example.org"
    world.calendar(meeting("Review", ["Ana Ek"], *lines, start="11 14:00"))
    assert world.run() == []


def test_a_forgotten_request_leaves_no_word(world):
    world.calendar(meeting("Visit", [], "DESCRIPTION:Please bring the zanzibar key.", start="11 14:00"))
    assert world.kinds() == ["prepare"]
    world.actions.forget(world.actions.store.memories.search("zanzibar", 1)[0].id)
    world.run()
    assert (files_with(world, "zanzibar"), world.pending()) == ([], [])


@pytest.mark.parametrize(
    ("entry", "title", "people", "away"),
    [
        ("Mei OOO", "Catch-up", ["Chen, Mei"], True),
        ("Vacation - Mei", "1:1 Mei", [], True),
        ("Mei OOO", "Catch-up", ["Mei Chen", "Jonas Falk"], False),
        ("Mei OOO", "Buy a card for Mei", [], False),
        ("On-call: Mei", "Catch-up", ["Mei Chen"], False),
        ("Jonas OOO (cover: Mei)", "Catch-up", ["Mei Chen"], False),
        ("Mei off (PM)", "Catch-up", ["Mei Chen"], False),
        ("Mei Wong OOO", "Catch-up", ["Mei Chen"], False),
    ],
)
def test_the_only_other_person_is_away(world, entry, title, people, away):
    invited = [f'ATTENDEE;CN="{it}":mailto:{number}@example.org' for number, it in enumerate(people)]
    world.calendar(event(title, "11 10:00", 30, *invited, "RRULE:FREQ=DAILY"))
    absences(world, entry)
    world.run("12 09:00")
    assert [it.event.away.title for it in world.actions.history(99) if it.kind == "prepare"] == [entry] * away
