"""Reading a request for a reminder."""

import re
from datetime import timedelta

from msgspec.structs import replace

from yukkai_tray.analysis.phrases import Phrase, Text, phrases_in
from yukkai_tray.talk.moments import Now
from yukkai_tray.talk.patterns import OWN, TASK_LIST, begins, compiled, find, fits, subject_of, trimmed
from yukkai_tray.talk.requests import Remind, Unknown, Wanted
from yukkai_tray.talk.timing import Stretch, wanted_in

_NOUN = f"(?:alarm call|{OWN}|notifications?|alerts?|wake[- ]?up call|heads[- ]up|countdown|nudge)"
_REMIND_ME = """(?:remind|notify|alert|ping|nudge|warn|buzz|prompt|alarm|beep) (?:me|us|myself)|remember me
    |make me remember|remind(?= (?:to|about|at|on|in|of|for|that|every|tomorrow|today)\\b)
    |(?:be|get) (?:reminded|notified|alerted)|need reminding|^(?:start |keep )?reminding me"""
_TELL_ME = """tell me(?= to )|(?:inform me|let me know) (?:about|of)(?=.* at \\d)
    |(?:tell me|let me know) (?:when it is|the time(?= at | every )|(?=(?:at|in) (?:\\d|an? |half)
    |the (?:day|night|morning) (?:before|of)|(?:\\d+|an?|half an) \\w+ before))"""
_WAKE_ME = """(?:a?wake|awaken) (?:me|us)(?: up)?|get me up|be (?:woken|awakened|awoken)(?: up)?|^wake up
    |(?<=to )(?:wake|get) up(?= (?:at|by|tomorrow|in))"""
_ANY_VERB = """^(?!buy|order|install|find|test|cancel|stop|pause|snooze|reset|restart)\\w+
    (?= (?:me )?an? (?:\\w+ ){0,2}(?:alarm|reminder) (?:for|at|on|to|in|every|called|\\w+day|tomorrow|\\d))"""
_SET = f"""(?:set|setup|setting|making|adding|creating|(?:what|how) about(?= an? )|make|create|add|put
    |schedule|give|send|need|want|like|open|get|have|leave|start|do|place|keep|save|write|ring|sound|insert
    |enter|fix|log|mark|issue|provide|use|arrange|repeat|program|activate|enable|turn on|{_ANY_VERB}
    |turn(?=.* on$)|^new|^please)(?: up| in| on| down)?(?: me| myself| us)?(?: (?:an?|another|the
    |my(?! \\w+s\\b)|1|[2-9](?= \\w+s\\b)(?! min| hour)))?(?: (?:new|quick|repeating|recurring|calendar
    |event))*"""
_DESCRIBED = "(?: (?!(?:of|on|to(?! bed| sleep)|in|from|about|all|any|list|my)\\b)[\\w:']+){0,5}?"
"""As in "set a birthday reminder". These words stay in the title."""
_KEEP_IN_MIND = """(?:(?:i )?do not|never|i (?:must|can) not) (?:let me |want to )?forget(?! me\\b)
    |make sure (?:that )?i(?= \\w)
    |(?:^|(?<=to )|(?<=must )|(?<=me )|(?<=[,:] ))remember(?= to | (?:my|the|about) (?!things))"""
_ASKING = f"""(?:(?:do not forget|remember|i (?:need|want|would like|have)) to )?
    (?:{_REMIND_ME}|{_TELL_ME}|(?P<wake>{_WAKE_ME})
    |(?P<verb>{_SET}){_DESCRIBED} (?P<noun>{_NOUN})(?! list)|{_KEEP_IN_MIND})"""
_ON_THE_LIST = """(?P<wake>)(?P<verb>add|put|include|place|write|save)(?: .+?)?? (?P<noun>(?:to|on|in|onto
    |as) (?:my |the |a )?(?:list of )?reminders?(?: list)?)"""
_BARE = """(?P<wake>)(?P<verb>(?:an? )?)(?:[\\w:]+ ){0,3}?(?P<noun>reminder|alarm|timer|^notification
    |^alert)(?! list| is| was| time| left| status| off| stop)"""
"""With no verb, as in "alarm for 7" and "10 minute timer"."""
_NO_REQUEST = """(?:what(?! about)|when (?:is|are|was|do|did|does|will)|where|which|who|why|how(?! about)|is
    |are|was|were|did|does|do (?:i|we|you)|have (?:i|you|we)|has|am|any(?! chance)|show|list|read
    |check|tell me (?:what|if|whether|about|all|my|the)|i (?:want|need|would like) to (?:know|see|hear))"""
_RECALLS = """ (?:again )?(?:of |about )?(?:what|where|which|who|why|how|when .*(?:is|are|starts?)$|when (?:is
    |are)|(?:the|all(?: of)?(?: my| the)?|my) (?:things|date|time|reminders|list|items|tasks|schedule
    |todo)\\b)"""
_GLUE_BEFORE = f"""(?:[ ,:;.\\-–—]|(?:to|about|of|for(?: me)?|that|saying|(?:that |which )?says|called|titled
    |named|labell?ed|regarding|re|with(?= an? {_NOUN})|(?:a )?note(?= to| that)|o?clock|before(?= (?:my|the
    |our) )|and|please|(?:made|created|added|scheduled|needed)(?= for| to| about|$)|set up(?= for| to|$)
    |set(?= for| to| about|$)|on(?= my)|me|the|an?|again|so(?: that)?|it is(?: time)?|is|there is|i am
    |remind(?:s|ing)? me|{_NOUN}|tell(?:s|ing)? me|remember|(?:(?:which|will|should) )*(?:go(?:es|ing)? off
    |wakes? me(?: up)?|(?:ring|sound|repeat|going|start)s?(?= at| to| for| and|$))|(?:i )?(?:do not
    |will not) forget|(?:i|we) (?:will |would )?(?:need|have|want|must|should|can|like|got)(?: got)?|can you
    |could you|(?:on|in|to) my (?:calendar|phone)|be sure|make sure (?:i|to))\\b(?!['-]))*"""
_GLUE_AFTER = f"""(?:[ ,:;.!?\\-–—]|\\b(?:at|for|to|and|so|that|which|please|later(?: on)?|(?:a|some) (?:later
    |other) (?:time|date|point)|(?<!to )(?<!^)(?:set|make|add|create) (?:an? |the )?{OWN}|remind me(?: (?:of
    |about) (?:it|that|this))?|i have|starting|scheduled|coming up|from|(?:can|could|will|would|may) (?:you|i)
    |how about|i(?: need| want| would like| would| will)?(?: you)?|repeat(?:ing)?(?: it)?|in a ?(?:bit|while)
    |instead of (?:\\d|\\w+day).*|(?<=is )set|(?<=that )starts?|sometime|o?clock))*$"""
_KEPT_WHERE = f"(?:on|in|to) (?:my|the) (?:calendar|schedule|{TASK_LIST}|reminders?(?: list)?)"
_CALLED = """(?:^[ ,]*(?:called|(?:with (?:the )?)?(?:subject|named?|titled?|label(?:l?ed)?))(?! it)
    |(?:name|label|title) it) """
_NO_TITLE = """(?:(?:do|get) )?(?:it|this|that|something|some ?things?|that thing|stuff|later(?: time)?|up|set
    |on)?(?: done)?"""
_CHORE = """(?:call|phone|ring|email|text|pay|take|pick|buy|get(?! directions| an? (?:ride|quote))|feed|water
    |walk|bring|drop|collect|clean|wash|leave|go|meet|check (?:on|the (?:oven|laundry|mail|post))|submit|send
    |renew|return|put the|move the car|stretch|drink|start the|finish|pack|charge|defrost|empty|post|visit
    |study|practi[cs]e|stand up)"""
_SERVICE = """weather|forecast|temperature|rain|snow|traffic|play|music|song|lights?|flight|fly|hotel|table
    |reservations?|reserve|book|uber|taxi|cab|train|tickets?|rooms?|movies?|showing|news|transfer|dollars
    |order|messages?|me|you|off"""
_WRITES = """(?:add|put|schedule|book|create|make|set|mark|enter|insert|include|place|write|pencil|block
    |arrange|plan|jot|note|added|scheduled|go|be|need|get)"""
_CALENDAR = "calendar|schedule|agenda|diary|meetings?(?! room)|appointments?|events?"


def reminder_in(text: Text, now: Now) -> Remind | Unknown | None:
    """One that is asked for in so many words."""
    asked = begins(_ON_THE_LIST, text) or find(_ASKING, text) or begins(_BARE, text)
    if (
        not asked
        or begins(_NO_REQUEST, text)
        or find("(?:not|never|stop) (?:remind|notify|alert|set|wake|need|want(?! to forget))", text)
    ):
        return None
    phrases = phrases_in(text, now.today)
    timed = any(it.start <= asked.end() + 1 <= it.end or it.means.hour or it.means.delay for it in phrases)
    if compiled(_RECALLS).match(text.plain, asked.end()) and (not timed or find("what (?:do )?i have", text)):
        return None
    if (
        compiled(" (?:if|with all|whenever|when(?! i | we |.* to ))").match(text.plain, asked.end())
        and "remind" not in asked[0]
    ):
        return Unknown("watch")
    described = asked["noun"] and asked.start("noun") > asked.end("verb")
    if described and asked.re is compiled(_BARE) and not (phrases and phrases[0].start < asked.end()):
        return None
    if described and find(
        "(?:travel|fraud|weather|price|news|balance|traffic) (?:alert|notification)s?", text
    ):
        return Unknown("watch")
    words = [asked.span("verb"), asked.span("noun")] if asked["noun"] else [asked.span()]
    # Asked for a second time: "a reminder set for 3", or "…to call Bo. Set it for 3".
    again = (
        "(?<=[.,] )(?:set|make) it(?= for| at| to)|(?:(?<=reminder )|(?<=alarm ))set(?: up)?(?= for| at| on)"
    )
    words += [it.span() for it in compiled(again).finditer(text.plain)]
    request = _read(text, phrases, now, asked.span(), words)
    name, when = asked["noun"] or "", request.when
    if when and not (when.repeats or when.delay) and re.search("repeat|recurring", asked["verb"] or ""):
        request = replace(request, when=replace(when, repeats="FREQ=WEEKLY" if when.days else "FREQ=DAILY"))
    if asked["wake"] or "wake" in name or (not request.title and find("wakes?", text)):
        return replace(request, kind="Wake up")
    return replace(request, kind="Alarm" if "alarm" in name else "Timer" if "timer" in name else "Reminder")


def implied_reminder(text: Text, now: Now) -> Remind | Unknown | None:
    """A time with something to do. It is set if that is plain, and else offered."""
    phrases = phrases_in(text, now.today)
    request = _read(text, phrases, now, (0, 0), [])
    when, title = request.when, Text(request.title)
    if find(_WRITES, text) and (
        find(f"{_CALENDAR}|{TASK_LIST}", text) or (when and begins("add|schedule", text))
    ):
        start = f"""(?:(?:{_WRITES}|up|down|me|an?|new|event|entry|called|for|that|i have|to|on|in|my
            |calendar)\\b[ ,]*)*"""
        title = trimmed(
            title.without(it.span() for it in [find(f"(?:to|on|in) my (?:\\w+ )?{TASK_LIST}", title)] if it),
            start,
            f"(?:{_KEPT_WHERE})?{_GLUE_AFTER}",
        )
        return Unknown(
            "tasks" if find(TASK_LIST, text) else "calendar", replace(request, title=_capital(title.written))
        )
    if begins("remind \\w+", text):
        return Unknown("others", request)
    if when.event is not None and phrases and phrases[0].start == 0:
        return request
    if when.hours and when.days and not request.title:
        return Unknown(offer=request)
    over = any(it.last < now.today for it in when.days) or any(it.lead == "until" for it in phrases[:1])
    if not (when and request.title) or when.event is not None or over or find(_SERVICE, title):
        return None
    exact = when.hours or when.delay or when.repeats
    opens = phrases[0].start == 0 and not find("is|are|was|were|will|has|had", title)
    chore = begins(_CHORE, title) and not find("i|we", text)
    dated = when.days and when.hours and not begins(f"{_WRITES}|starts", title)
    plain = begins("in|every|each", text) or dated or find("(?<!\\d):|:(?!\\d)", text)
    sure = (exact and chore) or (opens and (chore or (plain and (exact or ":" in text.plain))))
    return request if sure and not find(OWN, title) else Unknown(offer=request)


def time_in(text: Text, now: Now) -> Wanted:
    """Of a text that says nothing but when, as an answer does. Else it is empty."""
    for said in (text, Text(f"at {text.written}"), Text(f"in {text.written}"), Text(f"on {text.written}")):
        request = _read(said, phrases_in(said, now.today), now, (0, 0), [])
        if request.when and fits(
            "(?:(?:make it|say|maybe|how about|yes|no|actually|instead|then|at|on|in)[ ,]*)*",
            Text(request.title if request.when.event is None else ""),
        ):
            return request.when
    return Wanted()


def title_in(text: Text) -> str:
    title = trimmed(text, _GLUE_BEFORE, _GLUE_AFTER)
    if not begins("add|put|write|enter|copy", title):
        title = trimmed(trimmed(title, "", f"(?:{_KEPT_WHERE})?$"), "", _GLUE_AFTER)
    # Left over from "the party is on Friday", but not in "ask where it is".
    if not find("what|when|where|who|how|if|whether", title):
        title = trimmed(title, "", "(?: (?:is|are|will be|starts))?$")
        title = trimmed(title, "", _GLUE_AFTER)
    return "" if fits(_NO_TITLE, title) else _capital(title.written.strip("\"“”'"))


def _capital(title: str) -> str:
    return title[0].upper() + title[1:] if title and title.split()[0].islower() else title


def _read(text: Text, phrases: list[Phrase], now: Now, near: Stretch, asking: list[Stretch]) -> Remind:
    when, said = wanted_in(text, phrases, now.today, near)
    lengths = [it for it in phrases if it.means.length and it.start <= near[1] + 1]
    if asking and lengths and not when:
        # "A timer for 5 minutes", and "a 5 minute timer".
        when, said = Wanted(delay=lengths[-1].means.length), [it[:2] for it in lengths]
    event = _event_in(text, phrases, when, near)
    cut = [*asking, *said, *([event] if event else [])]
    before, after = (text.without([*cut, side]) for side in ((near[0], len(text.plain)), (0, near[0])))
    title, earlier = title_in(after), title_in(before)
    if title and earlier and find("it|them|him|her", Text(title)):
        title = f"{title} ({earlier})"
    title = title or earlier
    if asking and (called := find(_CALLED, rest := text.without([*cut, (0, near[1])]))):
        title = title_in(rest.part(called.end()))
    if event or when.before:
        named = title_in(text.without([*said, (0, event[0]), (event[1], len(text.plain))])) if event else ""
        when = replace(
            when, event=named or title, before=when.before or timedelta(minutes=now.settings.lead_minutes)
        )
        title = title if subject_of(Text(title)) and named else ""
    return Remind(title, when)


def _event_in(text: Text, phrases: list[Phrase], when: Wanted, near: Stretch) -> Stretch | None:
    """The words after "an hour before", or after a mere "before" where no time is given."""
    start = next((it.end for it in phrases if it.means.before), None)
    if start is None and not when and near[1]:
        plain = compiled("before(?= (?:my|the|our) )").search(text.plain, near[1])
        start = plain.start() if plain and plain.start() == near[1] + 1 else None
    if start is None or not (
        words := re.compile(
            r" ?(?:before )?(?!to |that |about )[^,;:]+?(?= to | that |[,;]|:(?!\d)|$)"
        ).match(text.plain, start)
    ):
        return None
    return words.span()
