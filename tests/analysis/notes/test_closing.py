from datetime import date, timedelta

import pytest

from yukkai_tray.analysis.notes.closing import matches, may_report, said
from yukkai_tray.analysis.promises import with_tasks
from yukkai_tray.domain.items import Note, Task
from yukkai_tray.domain.memory import Found

DAY = date(2027, 3, 1)


def fitting(follow_ups, report, days=2):
    open_ones = [said(it, (DAY, "a", 5), waiting=it.startswith("waiting")) for it in follow_ups]
    reports = [said(report, (DAY + timedelta(days), "a", 1))] * may_report(report)
    return [match.follow_up.text for match in matches(open_ones, reports)]


@pytest.mark.parametrize(
    ("follow_up", "report", "fits"),
    [
        ("need to renew the parking permit", "permit renewed", True),
        ("need to email Sven's landlord", "rang Sven's landlord", True),
        ("waiting for the parcel from Odile", "Odile's parcel arrived", True),
        ("must book the ferry", "no need to book the ferry", True),
        ("need to renew the parking permit", "permit not renewed yet", False),
        ("need to send Priya the budget", "Sent Priya the photos", False),
        ("need to pay invoice 114", "paid invoice 115", False),
        ("need to pay the plumber", "called the plumber", False),
        ("waiting for the contract from Odile", "Sent Odile the contract", False),
        ("need to add the maps to the report", "Finished the report", False),
    ],
)
def test_a_report_fits_only_the_same_things_and_the_same_deed(follow_up, report, fits):
    assert fitting([follow_up], report) == [follow_up] * fits


@pytest.mark.parametrize("days", [-1, 0, 40])
def test_a_terse_report_must_come_after_it_and_soon(days):
    assert fitting(["need to renew the parking permit"], "permit renewed", days) == []


def test_a_terse_report_that_fits_two_matters_closes_neither():
    assert (
        fitting([f"need to approve {name}'s expenses" for name in ("Ana", "Bo")], "expenses approved") == []
    )


@pytest.mark.parametrize(
    ("sentence", "title", "days", "outcome"),
    [
        ("need to renew the parking permit", "Renew permit", 1, "closed"),
        ("need to renew the parking permit", "Renew parking permit", -1, "open"),
        ("need to renew the parking permit", "Renew parking permit", None, "covered"),
        ("invoice 114 still unpaid", "Chase invoice 114", None, "covered"),
        ("I owe Priya 500 euros for the flights", "Write 500 words for Priya", 1, "open"),
        ("I need to pay invoice 1234", "Download invoice 1234", 1, "open"),
        ("I need to pay invoice 1234", "Pay invoice 1234", 1, "closed"),
        ("need to pay bakery invoice 114", "Pay bakery invoice 115", 1, "open"),
        ("waiting for the bakery to pay invoice 114", "Chase bakery invoice 114", 1, "open"),
        ("waiting for the bakery to pay invoice 114", "Send bakery invoice 114", 0, "open"),
    ],
)
def test_a_task_covers_a_follow_up_and_closes_it_once_finished(sentence, title, days, outcome):
    found = Found(Note(sentence, "a", 1, DAY, True), (), 1, True, sentence.startswith("waiting"))
    task = Task(title, title, "b", done=days is not None)
    (after,) = with_tasks([found], [(task, DAY + timedelta(days or 0))])
    assert ("closed" if after.closed_by else "covered" if after.task else "open") == outcome
