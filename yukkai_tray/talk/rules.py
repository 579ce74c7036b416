"""Reading a standing rule, a setting, or a wish for quiet."""

from datetime import time, timedelta
from typing import Any

from msgspec.structs import replace

from yukkai_tray.analysis.phrases import Text, phrases_in
from yukkai_tray.analysis.phrases.lengths import CODES
from yukkai_tray.base.calendar_names import WEEKDAYS
from yukkai_tray.base.clock import instant, next_midnight
from yukkai_tray.talk.moments import Now, hours_of, starts, times_of
from yukkai_tray.talk.patterns import ALERTS, begins, find, fits, trimmed
from yukkai_tray.talk.reminders import time_in
from yukkai_tray.talk.requests import Configure, NewRule, Quiet, Unknown, Wanted
from yukkai_tray.talk.timing import wanted_in

_DO_NOT = "(?:do not(?: ever)?|never|stop|quit|no need to|you do not (?:need|have) to|(?:you )?need not)"
_BOTHER = "(?:bother|bugg?|remind|tell|notify|alert|warn|nagg?|ping|pester|disturb|interrupt)(?:ing)?"
_MUTE = f"""(?:{_DO_NOT} {_BOTHER} me (?:any ?more )?(?:about|of|with|for|to|on)|(?:no(?: more)?|stop|mute
    |silence|disable|(?:turn|switch) off|{_DO_NOT} (?:show|send|give)(?:ing)?(?: me)?|i do not (?:want
    |need))(?: the| any| all)? (?:reminders|alerts|notifications|pop-?ups) (?:for|about|from|of|on)
    |i do not (?:want|need) to (?:hear|be reminded|be told|be notified) (?:about|of)|(?:stop|(?:turn
    |switch) off)(?=.* (?:notifications|alerts)$)|(?P<loose>mute|silence|ignore|hide|i do not care about
    |{_DO_NOT} show(?:ing)?(?: me)?))"""
_UNMUTE = """un-?mute|stop (?:ignoring|muting|hiding)|start reminding me (?:about|of)
    |remind me (?:about|of)(?=.* again$)"""
_EVENTS = "(?:meeting|event|appointment|task|invite|entry|entrie|item)s?|series|stuff|things"
_AROUND = f"""(?:(?:the|my|our|all|any|every|each|of|anything|everything|from|in|on|with|called|about
    |{_EVENTS})\\b ?|["“])*"""
_BEHIND = f"""(?:[ ,"”]|\\b(?:calendars?|{_EVENTS}|{ALERTS}|any ?more|again|always|from now on
    |in (?:the|its) title|at all|starts?))*$"""
_QUIET = f"""(?:(?:be|stay|keep|go) )?(?:quiet|silent)|silence|shush|hush|shut up|dnd
    |leave me (?:alone|be|in peace)|{_DO_NOT} {_BOTHER}(?: me)?
    |(?:turn on|enable|start|set) (?:do not disturb|dnd|focus)(?: mode)?
    |(?:i (?:need|want|have) to |let me |i am )?(?:focus|concentrate)(?:ing| mode| time)?|mute|pause|(?:no
    |mute|pause|hold|silence|stop|snooze|turn off) (?:all )?(?:my |the |your )?(?:everything|yourself
    |interruptions|alerts|notifications|pop-?ups)"""
_AWAY = "i am (?:busy|away|off|out|in an? \\w+|on (?:holiday|vacation|leave|a call))"
_LOUD = f"""(?:stop|end|cancel|exit|leave|turn off) (?:the |my )?(?:focus(?:ing)?|do not disturb|dnd
    |being quiet)(?: mode)?|(?:resume|unmute|unpause) (?:everything|{ALERTS})|i am done focusing
    |you can talk again"""
_WORK = """i (?:usually |normally |only |now )?(?P<not>do not |never )?work(?: on| from)?
    |(?:(?:set|change) )?(?:my )?(?:work(?:ing)?|office) (?:hours|days|day|week)(?: are| is| to|:)?
    |my hours are"""


def rule_in(text: Text, now: Now) -> NewRule | Configure | Quiet | Unknown | None:
    if fits(_LOUD, text):
        return Quiet(now.moment)
    phrases = phrases_in(text, now.today)
    when, said = wanted_in(text, phrases, now.today)
    rest = trimmed(text.without(said), "", "(?:[ ,]|and|only)*$")
    if changes := _settings(text, rest, when, now):
        return Configure(changes)
    if quiet := _quiet(text, now):
        return quiet
    if when.before is not None and not (when.days or when.hours):
        return _lead(text, said[0], when.before)
    if whose := fits(
        "(.+ calendar) (?:is (?P<mine>mine|my own)|is (?:not mine|some\\w+ else's|\\w+'s)|belongs to .+)",
        text,
    ):
        return _about("mine" if whose["mine"] else "others", text.part(*whose.span(1)))
    if block := fits("(.+) (?:is|are) (?:not|no) (?:an? )?(?:real )?(?:meeting|appointment)s?", text):
        return _about("block", text.part(*block.span(1)))
    if (unmute := begins(_UNMUTE, text)) and not when:
        return _about("unmute", text.part(unmute.end()))
    if ended := fits(
        "(?:remove|delete|cancel|drop|forget) (?:(?:the|my) rule (?:about|for|on) (.+)|(.+) rule)", text
    ):
        return _about("end", text.part(*ended.span(ended.lastindex or 0)))
    if begins(_AWAY, text) and (until := find("until|for", text)):
        return Unknown(offer=quiet) if (quiet := quiet_until(text.part(until.start()), now)) else None
    if mute := begins(_MUTE, text):
        rest = text.part(mute.end())
        sure = not mute["loose"] or find(f"calendar|{_EVENTS}|{ALERTS}", rest)
        if when.days or when.delay or any(it.means.length for it in phrases) or time_in(rest, now):
            # A rule holds at all times, so "today" would be a promise that is not kept.
            return Unknown("rule")
        rule = _about("mute", rest, sure=bool(sure))
        return rule and replace(rule, reminding="remind" in mute[0] and not rule.calendar)
    return None


def _about(effect: Any, text: Text, minutes: int = 0, *, sure: bool = True) -> NewRule | None:
    words = trimmed(text, f"(?:{_AROUND})(?:calendar )?", _BEHIND)
    if fits("(?:it|that|this|them|me|you|what .*)?", words):
        return None
    return NewRule(effect, words.written, bool(find("calendars?", text)), minutes, sure)


def _lead(text: Text, said: tuple[int, int], before: timedelta) -> NewRule | Configure | None:
    """ "Before client meetings" is a rule, and "before the board meeting" one reminder."""
    start, events = text.part(0, said[0]), text.part(said[1])
    asks = fits(
        f"""(?:(?:always|from now on),? )?(?:(?:remind|warn|tell|notify|alert|ping|nudge) me|let me know
        |(?:give me|i (?:want|need|would like)|set|send)(?: an?| my)? (?:{ALERTS}|heads[- ]up))(?: to)?
        (?: (?:about|of|for) (?P<events>.+))?""",
        start,
    )
    if asks and asks["events"] and not events.plain:
        events = start.part(*asks.span("events"))
    general = find("always|from now on|every|each|all|any|calendar", text) or (
        begins("(?:(?! (?:with|in|at) ).)+[^\\Wsu']s(?= with | in | at |$)", events)
        and not begins("the|tomorrow's|today's", events)
    )
    if not asks or not general or find("to", events):
        return None
    minutes = before // timedelta(minutes=1)
    return _about("lead", events, minutes) or Configure({"lead_minutes": minutes})


def _quiet(text: Text, now: Now) -> Quiet | None:
    for joint in (find("until|for|today|tonight|this", text), None):
        if fits(_QUIET, text.part(0, joint.start()) if joint else text):
            break
    else:
        return None
    if not joint:
        return None if fits("mute|pause|silence", text) else Quiet()
    return quiet_until(text.part(joint.start()), now)


def quiet_until(text: Text, now: Now) -> Quiet | None:
    if fits("(?:for )?(?:the rest of )?(?:today|tonight|the (?:day|evening|night))", text):
        return Quiet(next_midnight(now.moment, now.zone))
    rest = trimmed(text, "(?:until after|until|for)?(?: the next| next(?= \\d))? ?", "$")
    when = time_in(
        Text("an hour") if rest.plain == "hour" else Text("1pm") if rest.plain == "lunch" else rest, now
    )
    if not when or when.fault or when.repeats or when.event is not None:
        return None
    if (
        when.part
        and text.plain.startswith(("this", "for"))
        and not when.hours
        and (hours := hours_of(when, now))
    ):
        return Quiet(instant(now.wall.combine(now.today, hours[1]), now.zone))
    return Quiet(instant(starts(when, now)[0][0], now.zone))


def _settings(text: Text, rest: Text, when: Wanted, now: Now) -> dict[str, Any]:
    hours = hours_of(when, now) if when.until else None
    if work := fits(_WORK, rest):
        return _work(when, hours, now, off=bool(work["not"]))
    if fits(
        "(?:no|(?:turn|switch) off|disable|remove) (?:the |my )?quiet hours|(?:turn )?quiet hours off", text
    ):
        return {"quiet_hours": "off"}
    named = fits(
        "(?:(?:set|change|make) )?(?:my |the )?quiet (?:hours|time)(?: are| is| to|:)?|i sleep", rest
    )
    if (named or fits(_QUIET, rest)) and not when.days and (night := _night(text, when, now)):
        return {"quiet_hours": _span(*night)} if named or when.repeats or night[0] > night[1] else {}
    briefing = """(?:(?:send|give|show|move|set|change|i want
        |i would like)(?: me)? )?(?:my |the )?(?:morning |daily )?briefing(?: to)?|brief me"""
    if (
        (asked := begins(briefing, text))
        and (at := time_in(text.part(asked.end()), now).hours)
        and not at[0].minute
    ):
        return {"morning_hour": times_of(at[0], "morning", now)[0].hour}
    if most := fits(
        f"""(?:(?:give|send|show) me )?(?:at most|no more than|only|max|limit me to) (\\d+) {ALERTS} (?:a
        |per) day""",
        text,
    ):
        return {"max_alerts_per_day": int(most[1][:9])}
    if lead := fits(
        "(?:(?:set|change) )?(?:my |the )?(?:default )?lead time (?:to |is )?(\\d+) min(?:ute)?s?", text
    ):
        return {"lead_minutes": int(lead[1][:9])}
    return {}


def _night(text: Text, when: Wanted, now: Now) -> tuple[time, time] | None:
    """With no am or pm, quiet hours begin in the evening and end in the morning."""
    if not when.hours or (find("until", text) and not when.until):
        return None
    start, end = when.hours[0], when.until
    if end:
        return times_of(start, "night", now)[0], times_of(end, "morning", now)[0]
    old = now.settings.quiet or (time(22), time(7))
    if find("after", text):
        return times_of(start, "night", now)[0], old[1]
    return (old[0], times_of(start, "morning", now)[0]) if find("before", text) else None


def _work(when: Wanted, hours: tuple[time, time] | None, now: Now, *, off: bool) -> dict[str, Any]:
    """A single day, as in "I work 9 to 5 tomorrow", makes it no rule."""
    days = [
        day for day, code in zip(WEEKDAYS, CODES, strict=True) if code in when.repeats.partition("BYDAY=")[2]
    ]
    if when.days or (hours and (off or not when.hours)):
        return {}
    if hours and not when.hours[0].sure and hours[0].hour in (17, 18) and when.until and not when.until.sure:
        hours = (
            hours[0].replace(hour=hours[0].hour - 12),
            time(when.until.hour % 12 + 12 * (when.until.hour < 9), when.until.minute),
        )
    changes: dict[str, Any] = {"working_hours": _span(*hours)} if hours else {}
    if days:
        changes["working_days"] = [it for it in now.settings.working_days if it not in days] if off else days
    return changes


def _span(start: time, end: time) -> str:
    return f"{start:%H:%M}-{end:%H:%M}"
