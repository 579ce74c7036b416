"""Requests that people wrote. `pytest -s` prints the figures.

The tuned ones are a third of CLINC150's (Larson et al. 2019, CC BY 3.0) and SLURP's (Bastianelli et al. 2020,
CC BY 4.0). The held-out ones are quarter 0 of `corpora.py`. Set YUKKAI_CORPORA to the folder of its files.

Each set has a model-labelled file of its reminders: the text's hash, the title without articles, the first
times or "-" where Yukkai must ask, and the repeat. A bar stands between answers that are equally right.
"""

import hashlib
import os
import re
from pathlib import Path

import pytest

from tests.talk import corpora
from tests.world import BERLIN

TUNED = Path(__file__).parents[3] / "shared" / "requests"
KINDS = dict.fromkeys(["calendar", "calendar_query", "meeting_schedule", "reminder", "todo_list"], "question")
KINDS |= dict.fromkeys(["oos", "change_user_name", "what_can_i_ask_you"], "unrelated")
KINDS |= dict.fromkeys(["schedule_meeting", "calendar_update", "calendar_remove"], "calendar change")


def tuned():
    for file in sorted(TUNED.glob("*.tsv")):
        for line in file.read_text(encoding="utf-8").splitlines()[1:]:
            intent, text = re.sub(r"\[\w+ : ([^]]*)\]", r"\1", line).split("\t")
            if (digest := hashlib.sha256(text.encode())).digest()[0] % 3 == 0:
                yield digest.hexdigest()[:8], KINDS.get(intent), text


@pytest.fixture(params=["tuned", "held_out"])
def name(request):
    return request.param


@pytest.fixture
def requests(name):
    folder = os.environ.get("YUKKAI_CORPORA")
    found = tuned() if name == "tuned" else corpora.requests(Path(folder), 0) if folder else ()
    return list(found) or pytest.skip("other people's requests are not here")


def alone(world, text):
    """As the first line of a conversation, with no reminder set."""
    store = world.actions.store
    store.conversation(object, None).clear()
    if ids := [it.id for it in store.reminders.all()]:
        world.actions.remove_reminders(ids)
    return world.actions.tell(text)


def share_right(name, results):
    print(f"\n{name}: {sum(results.values())} of {len(results)}", [it for it in results if not results[it]])
    return sum(results.values()) / len(results)


def reading(world, text):
    """The title, the times and the repeat of what it sets."""
    told = alone(world, text)
    if told.text.startswith("I can only remind you."):
        told = world.actions.tell("yes")
    if asked := told.intent == "remind" and told.asks:
        # Its title shows once it has a time.
        told = world.actions.tell("tomorrow at noon")
    if not (made := told.reminder):
        return None, None, None
    title = re.sub(r"\b(?:an?|the|my)\b|^(?:reminder|alarm|wake up)$", "", made.title.lower())
    times = ",".join(f"{it.next_at.astimezone(BERLIN):%m-%d %H:%M}" for it in world.actions.reminders())
    return " ".join(title.split()), "-" if asked else times, made.schedule.repeats or "-"


def test_nine_in_ten_reminders_have_the_right_title_day_time_and_repeat(world, name, requests):
    lines = Path(__file__).with_name(f"{name}_reminders.tsv").read_text(encoding="utf-8").splitlines()
    labels = {key: rest for key, *rest in (line.split("\t") for line in lines)}
    results = {
        text: all(it in right.split("|") for it, right in zip(reading(world, text), labels[key], strict=True))
        for key, _, text in requests
        if key in labels
    }
    assert {key for key, *_ in requests} >= labels.keys()
    assert share_right(f"Reminders, {name}", results) >= 0.9


def test_nine_in_ten_questions_are_taken_as_questions(world, name, requests):
    results = {text: alone(world, text).intent == "ask" for _, kind, text in requests if kind == "question"}
    assert share_right(f"Questions, {name}", results) >= 0.9


@pytest.mark.parametrize("kind", ["unrelated", "calendar change"])
def test_next_to_nothing_that_it_can_not_do_changes_anything(world, name, requests, kind):
    results = {text: not alone(world, text).undo for _, its, text in requests if its == kind}
    assert share_right(f"Left alone, {kind}, {name}", results) >= 0.98
