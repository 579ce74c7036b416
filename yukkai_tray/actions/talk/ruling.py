"""Rules, settings and quiet: the same things that Settings and an alert's corrections change."""

from datetime import timedelta
from pathlib import PurePath

from yukkai_tray.actions.talk import looking, reminding
from yukkai_tray.actions.talk.steps import Step, Turn
from yukkai_tray.analysis.phrases import Days, Text
from yukkai_tray.analysis.rules import has_words
from yukkai_tray.base import validation
from yukkai_tray.base.clock import instant
from yukkai_tray.base.errors import YukkaiError
from yukkai_tray.domain.rules import Rule
from yukkai_tray.domain.settings import RANGES
from yukkai_tray.talk.patterns import share, subject_of
from yukkai_tray.talk.requests import Change, Configure, NewRule, Quiet
from yukkai_tray.wording.acts import rule_text
from yukkai_tray.wording.replies import event_row, quoted, settings_text
from yukkai_tray.wording.schedules import in_full
from yukkai_tray.wording.times import count, listing, sentence

_LONGEST_QUIET = timedelta(days=31)
_WEEK = timedelta(days=7)
_SHOWN = 5


def configure(request: Configure, turn: Turn, *, style: bool) -> Step:
    actions, changes = turn.actions, request.changes
    turn.now.settings.changed(changes)
    text = settings_text(changes)

    def change() -> Step:
        with actions.undoable(sentence(text)):
            actions.choose(changes)
        if style:
            actions.store.values.count(
                {"preference_update_turns": 1, "preference_update_fields": len(changes)}
            )
        actions.store.safeguard()
        return Step("style" if style else "rule", f"Done: {text}.")

    return Step("style" if style else "rule", sentence(text.replace(" now ", " to be ")), then=change)


def quiet(request: Quiet, turn: Turn) -> Step:
    actions, now, until = turn.actions, turn.now.moment, request.until
    if until is None:
        return Step("rule", "Until when shall I be quiet?", waits=request)
    if not now <= until <= now + _LONGEST_QUIET:
        raise YukkaiError(f"I can be quiet from now on, for up to {_LONGEST_QUIET.days} days.")
    text = f"Quiet until {in_full(until, turn.present)}." if until > now else "No longer quiet."

    def hold() -> Step:
        with actions.undoable(text):
            actions.store.values.focus.set(until)
        return Step("rule", text + " Alerts wait, and reminders come without a sound." * (until > now))

    return Step("rule", text, then=hold)


def new_rule(request: NewRule, turn: Turn) -> Step:
    effect, words = request.effect, request.words
    if effect == "unmute" or effect == "end":
        return _end(words, turn, only_mutes=effect == "unmute")
    if request.reminding and (subject := subject_of(Text(words), strict=True)):
        own = looking.best(subject, turn.actions.store.reminders.coming(), lambda it: it.title, 1)
        if own:
            return reminding.change(Change(subject), turn)
    validation.whole(*RANGES["lead_minutes"])("A lead time in minutes", request.minutes)
    names = _calendars(turn)
    same = [it for it in names if it.casefold() == words.casefold()]
    if request.calendar and names and not same and len(same := looking.best(words, names, str, 1)) != 1:
        known = listing([quoted(it) for it in names[:20]])
        raise YukkaiError(f"I can't tell which calendar {quoted(words)} is. Your sources have {known}.")
    name = same[0] if same else words
    rule = Rule(
        effect, "calendar" if same or request.calendar else "words", name, name, minutes=request.minutes
    )
    return Step("rule", rule_text(rule), then=lambda: _add(rule, request, turn))


def _calendars(turn: Turn) -> list[str]:
    store = turn.actions.store
    named = [it.name for it in store.values.calendars.get()]
    return list(
        dict.fromkeys(named + [PurePath(it.path).stem for it in store.sources.all() if it.kind != "notes"])
    )


def _add(rule: Rule, request: NewRule, turn: Turn) -> Step:
    """The reply shows what the rule holds for, so that a wrong one is seen."""
    today = turn.now.today
    week = looking.events_in(Days(today, today + _WEEK), turn)
    events = [it for it in week if instant(it.end, turn.now.zone) > turn.now.moment]
    fitting = [
        it
        for it in events
        if (
            rule.value in (it.calendar, PurePath(it.source).stem)
            if rule.by == "calendar"
            else has_words(it.title, rule.value)
        )
    ]
    if not (request.sure or fitting or rule.by == "calendar"):
        text = f"Nothing in the coming week is called that. Shall I make this rule anyway? {rule_text(rule)}"
        return Step("unknown", text, waits=request)
    turn.actions.add_rule(rule)
    holds = count(len(fitting), "event") if fitting else "no event"
    text = f"New rule: {rule_text(rule)} It holds for {holds} in the coming week."
    return Step("rule", text, [event_row(it, turn.present) for it in fitting[:_SHOWN]])


def _end(words: str, turn: Turn, *, only_mutes: bool) -> Step:
    actions = turn.actions
    rules = (it for it in actions.store.rules.all() if it.effect == "mute" or not only_mutes)
    if not (found := [it for it in rules if share(words, it.label) == 1]):
        verb = "mutes" if only_mutes else "names"
        return Step("rule", f"No rule {verb} {quoted(words)}, so nothing has changed.")
    texts = " ".join(map(rule_text, found))

    def remove() -> Step:
        with actions.undoable(f"Removed: {texts}"):
            actions.store.rules.remove(found)
        actions.store.safeguard()
        return Step("rule", f"Removed: {texts}")

    return Step("rule", f"Remove: {texts}", then=remove)
