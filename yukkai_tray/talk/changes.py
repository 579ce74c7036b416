"""Reading a request to remove, move or rename a reminder."""

from msgspec.structs import replace

from yukkai_tray.analysis.phrases import Text, phrases_in
from yukkai_tray.talk.moments import Now, starts
from yukkai_tray.talk.patterns import OWN, TASK_LIST, begins, compiled, find, fits, subject_of
from yukkai_tray.talk.reminders import time_in, title_in
from yukkai_tray.talk.requests import Change, Snooze, TakeBack, Unknown, Wanted
from yukkai_tray.talk.timing import wanted_in

_WISH = "(?:(?:actually|no|sorry|wait)[ ,]+)*(?:i (?:want|need|would like|have|got) to |c(?:an|ould) i )?"
_REMOVE = f"""{_WISH}(?:cancel|delete|remove|erase|clear|drop|scrap|scratch|dismiss|discard|wipe|eliminate
    |trash|get rid of|forget(?: about)?|(?:stop|kill|end|disable|deactivate|silence|(?:turn|switch
    |shut) off)(?=.* {OWN})|(?:turn|take)(?=.* off)|never ?mind(?= .)|i (?:do not|no longer) (?:need
    |want)(?=.* {OWN}))"""
_MOVE = f"""{_WISH}(?:move|change|reschedule|postpone|push|delay|put off|shift|switch|update|edit|reset|adjust
    |modify|alter|amend|bump|bring(?! (?:up|to|me))|(?:make|set)(?= (?:it|that) )|(?:make|set)(?= (?:my|the
    |\\w+'s) .*{OWN}.* (?:earlier|later)$))"""
_IT = f"""(?:(?:it|that|this)(?: 1| {OWN})?|(?:the|my) (?:last|latest) (?:1|{OWN})|the time)(?: back| forward
    | up| off)?"""


def change_in(text: Text, now: Now) -> Change | Snooze | TakeBack | Unknown | None:
    if fits("(?:undo|take (?:it|that) back)(?: (?:it|that|this))?", text):
        return TakeBack()
    if snooze := begins(
        f"snooze(?: (?:it|that|this|(?:the |my |all )?{OWN}))?(?: for| until| by)?|remind me again", text
    ):
        when = time_in(rest := text.part(snooze.end()), now)
        if (when and not when.fault) or (not rest.plain and begins("snooze", text)):
            return Snooze(starts(when, now)[0][0] if when else None)
    if (names := fits("(?:rename (.+?) (?:to|as)|call (it|that)) (.+)", text)) and (
        names[2] or find(f"{OWN}|it", text)
    ):
        return replace(
            _target(text.part(*names.span(1 if names[1] else 2)), now),
            title=title_in(text.part(names.start(3))),
        )
    if (correction := begins("(?:actually|no|sorry|i meant?)[ ,]+", text)) and (
        to := time_in(text.part(correction.end()), now)
    ):
        return Change(to=to, it=True)
    if begins(f"{_WISH}(?:tentatively )?(?:accept|decline|rsvp)", text):
        return Unknown("calendar")
    verb = begins(_REMOVE, text) or begins(_MOVE, text)
    if not verb or find("remind me|wake me", text.part(0, verb.end() + 12)):
        return None
    rest = text.part(verb.end())
    if not find(OWN, rest) and find(f"calendar|schedule|events?|{TASK_LIST}|list", rest):
        return Unknown("tasks" if find(f"{TASK_LIST}|list", rest) else "calendar")
    if not begins(_REMOVE, text):
        return _moved(rest, now, earlier=verb[0].endswith("bring"))
    target = _target(rest, now)
    if target.sure or ((target.words or target.when) and begins(f"{_WISH}(?:cancel|delete|remove)", text)):
        return target
    return Unknown("calendar") if find("meetings?|appointments?", rest) else None


def _moved(text: Text, now: Now, *, earlier: bool) -> Change | None:
    for phrase in phrases_in(text, now.today):
        shift = (
            phrase.means.before
            or (phrase.means.delay if "later" in text.plain else None)
            or phrase.means.length
        )
        if shift and phrase.lead not in ("in", "to") and phrase.end >= len(text.plain) - len(" back"):
            back = phrase.means.before or earlier or find("forward|up", text)
            return replace(_target(text.part(0, phrase.start), now), shift=-shift if back else shift)
    for joint in list(compiled("to|until|for|at|(?<=it)|(?<=that)").finditer(text.plain))[-6:]:
        if to := time_in(text.part(joint.end()), now):
            return replace(_target(text.part(0, joint.start()), now), to=to)
    target = _target(text, now)
    # With no new time, Yukkai asks for one.
    return replace(target, to=Wanted()) if find(OWN, text) else None


def _target(text: Text, now: Now) -> Change:
    if fits(_IT, text):
        return Change(it=True)
    when, said = wanted_in(text, phrases_in(text, now.today), now.today)
    every = bool(find("all|every(?! \\w+day)|both|everything|reminders|alarms|timers", text.without(said)))
    words = subject_of(text.without(said), strict=True)
    if not words and (kind := find("(alarm|timer)s?", text)):
        words = kind[1]
    return Change(words, when, every=every, sure=bool(find(OWN, text)))
