"""Tell Yukkai from the typed line to the reply, on Wednesday, 10 March 2027, at noon."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.world import BERLIN, calendar_of, event
from yukkai_tray.base.errors import YukkaiError
from yukkai_tray.talk.understanding import is_command

REMINDERS = """
    Remind me to call the dentist tomorrow at 3 | Call the dentist | 11 Mar 15:00
    in 20 min take the bread out | Take the bread out | 10 Mar 12:20
    every Friday at 4: invoices | Invoices | 12 Mar 16:00 FREQ=WEEKLY;BYDAY=FR
    remind me at 9 to set the table | Set the table | 10 Mar 21:00
    remind me on Friday at 9 to ring Bob | Ring Bob | 12 Mar 09:00
    remind me at 11am to check in | Check in | 11 Mar 11:00
    remind me next Wednesday about May's party | May's party | 17 Mar 08:00
    remind me today to post it | Post it | 10 Mar 12:30
    remind me tomorrow at 7 to start dinner | Start dinner | 11 Mar 19:00
    remind me at 1 tomorrow night to look at the moon | Look at the moon | 12 Mar 01:00
    remind me at 5 to book a table for friday | Book a table for friday | 10 Mar 17:00
    remind me of Sunday school on Saturday | Sunday school | 13 Mar 08:00
    remind me to send the weekly report tomorrow | Send the weekly report | 11 Mar 08:00
    i have a meeting at three p. m. tomorrow please remind me | Meeting | 11 Mar 15:00
    could you set a birthday reminder for the twelfth of june | Birthday | 12 Jun 08:00
    add renew passport to my reminders for 1 June | Renew passport | 01 Jun 08:00
    don't let me forget to lock up at 10 tonight | Lock up | 10 Mar 22:00
    wake me up at 6 | Wake up | 11 Mar 06:00
    i need an alarm for seven fifteen on weekends | Alarm | 13 Mar 07:15 FREQ=WEEKLY;BYDAY=SA,SU
    set a 10 minute timer | Timer | 10 Mar 12:10
    remind me 30 minutes before my 9pm show | My show | 10 Mar 20:30
    pay rent on the 30th of every month | Pay rent | 30 Mar 08:00 FREQ=MONTHLY;BYMONTHDAY=28,29,30;BYSETPOS=-1
    remind me to drink every 4 hours from 9 to 5 | Drink | 10 Mar 13:00 FREQ=DAILY;BYHOUR=9,13,17
    remind me to run every day this week at 5 | Run | 10 Mar 17:00 FREQ=DAILY;UNTIL=20270314T225959Z
    remind me about pills at 8am and 8pm daily | Pills | 10 Mar 20:00 FREQ=DAILY, 11 Mar 08:00 FREQ=DAILY
    rig an alarm for 2 and 3 pm | Alarm | 10 Mar 14:00, 10 Mar 15:00
    alarm at 7 on Monday and 9 on Tuesday, name it gym | Gym | 15 Mar 07:00, 16 Mar 09:00
    wake me at 7 : 15 on weekdays except Tue, Thu | Wake up | 12 Mar 07:15 FREQ=WEEKLY;BYDAY=MO,WE,FR
    remind me Firday that the tiler comes Monday at 9 | Tiler comes Monday at 9 | 12 Mar 08:00
    remind me of quiz night on the 2nd and 9th of April | Quiz night | 02 Apr 08:00, 09 Apr 08:00
    wake me at 6 for the next 3 days | Wake up | 11 Mar 06:00 FREQ=DAILY;UNTIL=20270313T225959Z
    remind me at 5 to hire a van for 3 days | Hire a van for 3 days | 10 Mar 17:00
    you should wake me at 10 pm weeknights | Wake up | 10 Mar 22:00 FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR
    remind me bi weekly on Saturday at noon to mow | Mow | 13 Mar 12:00 FREQ=WEEKLY;INTERVAL=2;BYDAY=SA
    remind me in half a day to stretch | Stretch | 11 Mar 00:00
    remind me next month on the 31st to pay rent | Pay rent | 30 Apr 08:00
    remind me to sip every 30 min from 9am to 9:45am | Sip | 11 Mar 09:00 FREQ=MINUTELY;INTERVAL=30;BYHOUR=9
    every 10 min for 1h: stir | Stir | 10 Mar 12:10 FREQ=MINUTELY;INTERVAL=10;UNTIL=20270310T120000Z
"""
CAN_NOT = """book me a flight | what's the capital of Peru? | turn off the lights at 10pm | 3 pm in Tokyo
    | book a table for two at 7pm | my card was declined | daily horoscope | mute the speakers
    | cancel my order | alert me if it rains tomorrow | add lunch to my calendar on Friday
    | write a brief for the formal dinner | inform Jo that the road is shut | don't bother me on weekends
    | remind Jo to call at 5 | accept the invitation on Friday"""


def times(world):
    return ", ".join(
        f"{it.next_at.astimezone(BERLIN):%d %b %H:%M} {it.schedule.repeats}".strip()
        for it in world.actions.reminders()
    )


def say(world, *lines):
    return [world.actions.tell(line) for line in lines][-1]


def titles(told):
    return [row.title for row in told.rows]


@pytest.fixture
def busy(world):
    world.calendar(
        event("Client call", "11 11:00"),
        event("Board games", "11 19:00"),
        event("Board meeting", "12 15:00"),
        event("Lunch", "10 12:30"),
        event("Gala", "2027-09-01 20:00"),
    )
    world.write("Family.ics", calendar_of(event("Swimming", "11 16:00")))
    world.tasks("Pay the bank due:2027-03-08", "Send report due:2027-03-11", "Clean gutters")
    world.run()
    return world


@pytest.mark.parametrize("case", REMINDERS.strip().splitlines())
def test_a_reminder_gets_its_title_time_and_repeat(world, case):
    text, title, expected = case.strip().split(" | ")
    told = say(world, text)
    assert (told.intent, told.reminder.title, times(world)) == ("remind", title, expected)


def test_the_reading_says_the_full_date_and_changes_nothing(world):
    text = "remind me to call the dentist tomorrow at 3"
    assert world.actions.understood(text) == (
        "remind",
        "Reminder “Call the dentist”: tomorrow, Thursday, 11 March at 15:00.",
    )
    assert times(world) == ""
    assert "Thursday, 11 March at 15:00" in say(world, text, text).text
    assert times(world) == "11 Mar 15:00"


def test_what_it_can_not_do_changes_nothing_and_is_not_remembered(world):
    for text in CAN_NOT.split("|"):
        told = say(world, text)
        assert (text, told.intent, told.undo) == (text, "unknown", None)
    assert world.actions.store.memories.search("", 10) == []


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["set a reminder", "call mum", "8"], "10 Mar 20:00"),
        (["remind me on 4/5 to pay", "5 April"], "05 Apr 08:00"),
        (["remind me at 2pm EST to dial in", "8pm"], "10 Mar 20:00"),
        (["add lunch to my calendar on Friday at 1", "yes please"], "12 Mar 13:00"),
        (["add lunch to my calendar on Friday at 1", "thanks"], ""),
        (["remind me to read", "no", "at 5"], ""),
        (["remind me to read", "what's overdue?", "at 5"], ""),
        (["remind me to read tomorrow at 3", "move it to Monday"], "15 Mar 15:00"),
        (["remind me to read on Friday at 3", "actually 4", "push it back an hour"], "12 Mar 17:00"),
        (
            ["every Friday at 4: bills", "help", "move the bills reminder to Monday"],
            "15 Mar 16:00 FREQ=WEEKLY;BYDAY=MO",
        ),
        (
            ["set an alarm for 7am", "set an alarm for 9am", "change my 7am alarm to 6"],
            "11 Mar 06:00, 11 Mar 09:00",
        ),
        (["call Ana at 4", "call Bo at 5", "cancel the call reminder", "the second one"], "10 Mar 16:00"),
        (["call Ana at 4", "call Bo at 5", "cancel the call reminder", "Ana"], "10 Mar 17:00"),
        (["call Ana at 4", "cancel the meeting reminder"], "10 Mar 16:00"),
        (["call Ana at 4", "cancel Ana", "book me a flight"], "10 Mar 16:00"),
        (["call Ana at 4", "call Bo at 5", "cancel all reminders"], "10 Mar 16:00, 10 Mar 17:00"),
        (["call Ana at 4", "call Bo at 5", "cancel all reminders", "yes"], ""),
        (["call Ana at 4", "stop reminding me to call Ana", "undo"], "10 Mar 16:00"),
    ],
)
def test_a_line_may_answer_or_refer_to_the_last(world, lines, expected):
    say(world, *lines)
    assert times(world) == expected


def test_a_question_outlasts_a_restart_and_lapses(world):
    assert say(world, "remind me to read").asks
    world.restart()
    assert say(world, "at 5").reminder.title == "Read"
    say(world, "remind me to write")
    world.sleep_until("10 12:11")
    assert say(world, "at 6").reminder is None


def test_one_that_has_rung_is_snoozed_or_moved(world):
    say(world, "call Ana at 1")
    world.run("10 13:01")
    say(world, "snooze for 10 minutes")
    assert world.log("10 13:30") == ["10 13:11 alarm"]
    say(world, "move it to 3")
    assert world.log("10 16:00") == ["10 15:00 alarm"]


def test_questions_are_answered_with_rows_from_the_user_s_data(busy):
    say(busy, "the spare key is in the shed", "call Ana tomorrow at 5")
    tomorrow = ["Client call", "Swimming", "Call Ana", "Board games", "Send report"]
    answers = {
        "what's on tomorrow?": tomorrow,
        "do i have any meetings tomorrow between ten and noon": ["Client call"],
        "am I free tomorrow at 11?": ["Client call"],
        "when am I free for three hours on Thursday?": ["tomorrow 12:00–16:00"],
        "what's overdue?": ["Pay the bank"],
        "what do I owe the bank?": ["Pay the bank"],
        "is cleaning the gutters on my to do list": ["Clean gutters"],
        "read me my reminders": ["Call Ana"],
        "when is my next meeting": ["Client call"],
        "what's my last meeting tomorrow?": ["Board games"],
        "what's on tomorrow after 4?": ["Swimming", "Call Ana", "Board games"],
        "what's on tomorrow before 3?": ["Client call"],
        "when is the gala?": ["Gala"],
        "where is the spare key?": ["the spare key is in the shed"],
        "where is my passport?": [],
    }
    told = {text: say(busy, text) for text in answers}
    assert {text: titles(it) for text, it in told.items() if it.intent == "ask" and not it.undo} == answers
    meeting, _, reminder, _, task = told["what's on tomorrow?"].rows
    assert (meeting.subject.uid, reminder.reminder.id, task.subject.line) == ("Client call", 1, 2)
    assert {meeting.day, reminder.day, task.day} == {date(2027, 3, 11)}


def test_questions_about_people_clashes_and_the_past(world):
    world.calendar(
        event("Stand-up", "10 12:30", 15, "RRULE:FREQ=DAILY"),
        event("Review with Ana", "10 14:00"),
        event("Audit", "11 14:00"),
        event("Dentist", "11 14:30"),
    )
    world.run("10 15:30")
    answers = {
        "when did I last see Ana?": ["Review with Ana"],
        "how long was the review?": ["Review with Ana"],
        "when is the standup?": ["Stand-up"],
        "any clashes tomorrow?": ["Dentist"],
    }
    assert {text: titles(say(world, text)) for text in answers} == answers
    assert say(world, "what's on tomorrow?").text == "You have 3 events tomorrow, Thursday, 11 March."
    for text in ("why didn't the standup ring?", "why didn't you tell me about the standup?"):
        assert "Shown today at 12:20" in say(world, text).rows[0].detail


def test_a_nearer_meeting_of_that_kind_with_someone_else_is_not_the_answer(world):
    world.calendar(
        event("Priya 1:1", "11 10:00"),
        event("Weekly sync with Priya", "11 12:00"),
        event("Jonas 1:1", "19 10:00"),
        event("Weekly sync with Jonas", "19 12:00"),
    )
    world.run()
    answers = {
        "when is my next 1:1 with Jonas?": ["Jonas 1:1"],
        "when is my next 1:1 with Mei?": [],
        "when is the weekly sync with Jonas?": ["Weekly sync with Jonas"],
    }
    assert {text: titles(say(world, text)) for text in answers} == answers


def test_what_to_prepare_is_known_for_any_day(world):
    world.calendar(
        event("Board meeting", "11 15:00", 60, "DESCRIPTION:Please bring the budget."),
        event("Audit", "29 10:00", 60, "DESCRIPTION:Please read the report beforehand."),
    )
    world.run()
    answers = {
        "what do I need to prepare for tomorrow?": ["Please bring the budget."],
        "what should I bring for the board meeting": ["Please bring the budget."],
        "anything to prepare for 29 March?": ["Please read the report beforehand."],
        "thanks": [],
    }
    assert {text: titles(say(world, text)) for text in answers} == answers


def test_why_gives_the_recorded_reason(busy):
    say(busy, "don't bother me about the Family calendar")
    assert "Swimming" not in [it.notice.title for it in busy.run("11 17:00")]
    reasons = {
        "swimming": "You muted it",
        "lunch": "your own time",
        "the client call": "Shown today at 10:50",
    }
    for words, reason in reasons.items():
        assert reason in say(busy, f"why didn't you tell me about {words}?").rows[0].detail
    assert "I find nothing on “review”" in say(busy, "why didn't you tell me about the review?").text


def test_rules_and_reminders_before_events_ring_as_asked(busy):
    assert titles(say(busy, "warn me 30 minutes before client meetings")) == ["Client call"]
    assert say(busy, "an hour before the board meeting").reminder.next_at == busy.at("12 14:00")
    assert "11 10:30 event_soon" in busy.log("11 12:00")
    assert say(busy, "don't bother me about the Famly calendar").undo is None
    say(busy, "mute board games", "unmute board games", "mute the gala events", "remove the gala rule")
    assert [rule.effect for rule in busy.actions.store.rules.all()] == ["lead"]


@pytest.mark.parametrize(
    ("text", "setting", "value"),
    [
        ("I work 7 to 3", "working_hours", "07:00-15:00"),
        ("I don't work on Fridays", "working_days", ("monday", "tuesday", "wednesday", "thursday")),
        ("remind me 15 minutes before meetings", "lead_minutes", 15),
        ("quiet hours 11pm to 6am", "quiet_hours", "23:00-06:00"),
        ("no notifications after 9", "quiet_hours", "21:00-07:00"),
        ("briefing at 7", "morning_hour", 7),
        ("keep it short", "verbosity", "brief"),
    ],
)
def test_a_setting_is_changed_and_the_change_undone(world, text, setting, value):
    before, told = world.actions.settings(), say(world, text)
    assert world.actions.settings() == before.changed({setting: value}) != before
    world.actions.undo(told.undo)
    assert world.actions.settings() == before


def test_quiet_is_focus_and_a_memory_can_be_taken_back(world):
    say(world, "quiet until 2")
    assert world.actions.focus_until() == world.at("10 14:00")
    say(world, "The key is in the shed", "undo", "undo")
    assert (world.actions.focus_until(), world.actions.store.memories.search("key", 1)) == (None, [])


@pytest.mark.parametrize("text", ["I work every morning until 12", "I work weekday afternoons until 6"])
def test_working_hours_with_no_start_change_nothing(world, text):
    before = world.actions.settings()
    say(world, text)
    assert world.actions.settings() == before


def test_a_repeat_by_both_week_and_month_is_refused(world):
    told = say(world, "remind me every 2 weeks on the 1st of every month to pay rent")
    assert ("both by the week and by the month" in told.text, times(world)) == (True, "")


def test_a_text_past_the_limit_is_refused(world):
    with pytest.raises(YukkaiError, match="the limit is 2,000"):
        say(world, "x" * 2001)


def test_commands_that_were_stored_as_memories_are_told_from_facts():
    commands = [
        "remind me to call the dentist tomorrow",
        "what's on?",
        "don't bother me about the Family calendar",
    ]
    facts = ["The key is in the shed", "ask Priya about the budget", "I promised to send it by Friday"]
    assert [is_command(text) for text in commands + facts] == [True] * 3 + [False] * 3


PIECES = [
    *REMINDERS.split(),
    *CAN_NOT.split(),
    "remind me",
    "move it to",
    "quiet",
    "until",
    "before",
    "0",
    "99999",
]


@settings(max_examples=60)
@given(st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map(" ".join), max_size=6))
def test_whatever_is_typed_gets_a_reply_and_only_an_undoable_line_changes_anything(world, lines):
    def state():
        store = world.actions.store
        return store.reminders.all(), store.rules.all(), store.values.chosen.get(), store.memories.told()

    for line in lines:
        before, told = state(), say(world, line)
        assert told.text
        assert (state() != before) <= bool(told.undo)
