from datetime import date, datetime

import pytest

from yukkai_tray.sources.items import Task
from yukkai_tray.sources.markdown_tasks import read_tasks

DAY = date(2027, 3, 10)


def task(fields):
    reading = read_tasks(f"- [ ] {fields}", "a.md")
    assert reading.problems == []
    [only] = reading.tasks
    return only


def titles(text, path="a.md"):
    return [(t.line, t.title) for t in read_tasks(text, path).tasks]


@pytest.mark.parametrize(
    "fields",
    [
        "🔺 🔁 every week on Monday, Friday ➕ 2027-03-01 🛫 2027-03-08 ⏳ 2027-03-09 📅 2027-03-10 🆔 r1"
        " ⛔ a1,b2 🏁 delete #home #critical ^block-1",
        "#critical 🆔r1 🗓️2027/03/10 ⌛️  9 Mar 2027 🛫 [[2027-03-08]] 🔺️ 🔁every day when done",
        "[priority:: highest]  [repeat:: every week], (start:: 2027-03-08) [Scheduled::2027-03-09]"
        " [due:: [[2027-03-10]]] [id:: r1] [dependsOn:: a1] [cost:: 900] #Critical",
    ],
)
def test_every_field_is_read_and_leaves_the_title(fields):
    assert task(f"Pay rent {fields}") == Task(
        "r1",
        "Pay rent",
        "a.md",
        1,
        due=DAY,
        scheduled=date(2027, 3, 9),
        hidden_until=date(2027, 3, 8),
        recurring=True,
        top_priority=True,
        critical=True,
    )


def at(hour, day=10):
    return datetime(2027, 3, day, hour)


@pytest.mark.parametrize(
    ("fields", "due", "reminders"),
    [
        ("(@2027-03-10 18:00)", at(18), ()),
        ("(@2027-03-10)", DAY, (at(9),)),
        ("(@2027-03-10 18:00 🔁every day)", at(18), ()),
        ("(@[[2027-03-10]] 18:00)", at(18), ()),
        ("(@2027-03-09 18:00) 📅 2027-03-10", DAY, (at(18, 9),)),
        ("📅 2027-03-10 18:00", at(18), ()),
        ("📅 2027-03-10 ⏰ 18:00", DAY, (at(18),)),
        ("📅 2027-03-10 18:00 ⏰ 5pm", at(18), (at(17),)),
        ("⏰ 2027-03-09", None, (at(9, 9),)),
        ("[due:: 2027-03-10T18:00] [reminder:: 2027-03-10 17:00]", at(18), (at(17),)),
        ("@{2027-03-10} @@{18:00}", at(18), ()),
        ("@[[2027-03-10]]", DAY, (at(9),)),
        ("due:2027-03-10", DAY, ()),
        ("due:: 2027-03-10", DAY, ()),
        ("(due: 2027-03-10)", DAY, ()),
        ("📅 **2027-03-10**", DAY, ()),
        ("[due:: ]", None, ()),
    ],
)
def test_due_times_and_reminders_are_told_apart(fields, due, reminders):
    found = task(f"Pay rent {fields}")
    assert (found.title, found.due, found.reminders) == ("Pay rent", due, reminders)


@pytest.mark.parametrize(
    ("written", "title"),
    [
        (
            "**Ask** [[People/Sam Roe|Sam]] about [the lease](https://example.org/a_b)",
            "Ask Sam about the lease",
        ),
        ("#task Pay ==rent== %%private%%", "Pay rent"),
        ("Call 📅 2027-03-10 the bank", "Call the bank"),
        ("Call 🔁 every week 📅 2027-03-10 the bank", "Call the bank"),
        ("📅 Print 3 calendars ✅ twice", "📅 Print 3 calendars ✅ twice"),
        ("Hang the ⛔ sign", "Hang the ⛔ sign"),
        ("Explain `[due:: soon]` and (std::vector)", "Explain [due:: soon] and (std::vector)"),
        ("Email <client> $5 or $6 (@sam) for #42", "Email <client> $5 or $6 (@sam) for #42"),
        ("Fix the {{name}} field", "Fix the {{name}} field"),
    ],
)
def test_the_title_is_the_visible_words(written, title):
    assert task(written).title == title


def test_every_list_marker_and_status_is_read():
    text = (
        "* [x] a\n+ [X] b\n1. [/] c\n2) [?] d\n> > - [ ] e\n- [-] f\n- [] g\n-[ ] h\n- [1] i\n- [a](b)\n- [ ]"
    )
    found = {t.title: t.done for t in read_tasks(text, "a.md").tasks}
    assert found == {"a": True, "b": True, "c": False, "d": False, "e": False, "g": False, "h": False}


@pytest.mark.parametrize(
    "hidden",
    [
        "---\nsteps:\n- [ ] no\n---",
        "```\n%%\n- [ ] no\n```",
        "> ```\n> - [ ] no\n> ```\n",
        "Example:\n\n    - [ ] no\n",
        "<!--\n\n- [ ] no\n-->",
        "a %%\n- [ ] no\n\n%% b",
        "%% a\n```\n```\n%%",
        "<%*\n- [ ] no\n\n%>",
        "- [ ] no 📅 {{date}}\n- [ ] no [due:: <% tp.date.now() %>]\n- [ ] {{task}}\n",
        "A stray %% mark,\n`<!--` in code\nand\n",
        "---\nA rule is not front matter\n\n",
    ],
)
def test_only_visible_checklist_items_are_tasks_and_their_line_is_exact(hidden):
    assert titles(f"{hidden}\n- [ ] yes\n\n---\n-->") == [(5, "yes")]


def test_indented_items_are_tasks_under_a_list_and_in_plain_text():
    assert titles("- Home\n\n\t- [ ] a\n\t\t- [ ] b") == [(3, "a"), (4, "b")]
    assert titles("Home\n\n    - [ ] a", "list.txt") == [(3, "a")]


def test_the_uid_outlasts_changes_of_metadata():
    text = "- [ ] Pay rent\n- [x] Pay **rent** ⏫ 📅 2027-03-10 ✅ 2027-03-11 ^a1"
    assert [(t.uid, t.top_priority) for t in read_tasks(text, "a.md").tasks] == [("Pay rent", False)] * 2


@pytest.mark.parametrize(
    "field",
    [
        "📅 2027-02-30",
        "📅 tomorrow",
        "📅 1/2/2027",
        "📅 2027-03-10T10:0",
        "[due:: soon]",
        "(@2027-03)",
        "⏰ 18:00",
    ],
)
def test_a_bad_date_is_reported_once_and_the_task_stays_undated(field):
    reading = read_tasks(f"\n- [ ] Pay rent {field}", "a.md")
    assert reading.tasks == [Task("Pay rent", "Pay rent", "a.md", 2)]
    assert [(p.uid, p.message[:7]) for p in reading.problems] == [("Pay rent", "line 2:")]
