"""Reading a question. Taking a text for one changes nothing, so these patterns can be generous."""

from datetime import timedelta

from msgspec.structs import replace

from yukkai_tray.analysis.phrases import Days, Hour, Phrase, Text, phrases_in
from yukkai_tray.talk.moments import Now
from yukkai_tray.talk.patterns import OWN, TASK_LIST, begins, compiled, find, fits, subject_of
from yukkai_tray.talk.requests import Ask, Topic, Wanted
from yukkai_tray.talk.timing import wanted_in

_HELP = """^(?:help|\\?|commands|examples)$|how (?:do|can) i (?:use|benefit from using) (?:you|this)
    |who are you|your (?:capabilities|skills|features|functions|abilities)|(?:my|of) commands
    |how (?:can|do) you (?:help|assist|work)|(?:what|anything|which|how|things?|subjects?|topics?
    |questions?)\\b.*\\b(?:(?:can|could|may|should|do) (?:i|you)|(?:i|you) (?:can|may|should|could)(?: not)?
    |(?:are you|you are|am i|would you be) (?:able|allowed|capable|programmed) (?:to|of))(?: be
    | use you to)? (?:ask|asked|say|do$|do for|help|assist|answer|answering|tell you|give you)|(?:subjects?
    |topics?|questions|things|skills|stuff)\\b.*\\b(?:you (?:know|have|are|comprehend)|are you)|^help me with
    |you (?:are )?familiar with"""
_QUESTION = """(?:what|when|where|which|who|whom|whose|why|how|is|are|am|was|were|do(?= (?:i|we|you|my))|does
    |did|have(?= (?:i|we|you))|has|will|can i|should i|shall|any|anything)"""
_WANTS_TO_KNOW = """tell|show|list|read|check|see|look|search|find|give me|let me (?:know|see|hear)|inform
    |describe|recite|repeat|display|view|review|pull up|bring (?:up|to|me)|open|go (?:through|over)
    |(?:run|walk|take) me through|run through|iterate|confirm|share|say|speak|state|name|recall|remind me
    |(?:to|must) (?:know|hear)|wonder(?:ing)?|forgot(?= wh)|summar\\w+|brief me|update me|what|when"""
_CALENDAR = """calendars?|schedule|scheduled|agenda|diary|planner|itinerary|meetings?(?! rooms?)|appointments?
    |events?|plans|planned|lined up|coming up|upcoming|engagements?|commitments?|my (?:day|week|morning
    |afternoon)"""
_HAVE = """(?:do|did|will|have|am|are|should) (?:i|we) (?:have|got|get|meet|see|doing|supposed|going
    |need to (?:do|be|go|attend)|be|seeing)|(?:i|we) (?:have|got)|going on|happening|is (?:on(?: tap)?|up
    |there|next)|anything|looks? like|in store"""
_SPOKE = f"""(?:(?:tell|told|remind|warn|notif|alert|mention|hear)\\w*|say|ring|rang|{OWN}|go off|pop up
    |(?:quiet|silent)$)"""
_TOPICS: dict[Topic, str] = {
    "why": f"(?:why|how come) (?:\\S+ ){{1,7}}?{_SPOKE}",
    "rules": """(?:my|any|what|which|the|list|show) rules(?! (?:of|for|in|to|on))|^rules
        |(?:is|are|have i) muted|my (?:working|quiet) hours""",
    "overdue": "overdue|past due|(?:am i|is|anything) (?:late|behind)(?: on| with)?$",
    "owed": "(?:i|we) (?:still )?(?:owe|promised?)|follow[- ]?ups?|(?:bring up|raise|discuss) with",
    "awaited": "owes? me|(?:am i|i am) (?:still )?waiting (?:for|on)",
    "away": """(?:who|anyone) (?:is |will be |else )*(?:off|away|out(?: of (?:the )?office)?|ooo
        |on (?:holiday|vacation|leave))""",
    "prepare": "(?:i|anything) (?:need |have )?(?:to )?(?:prep|prepare|bring)(?= for|$)",
    "clashes": "conflicts?|clash(?:es)?|overlap(?:s|ping)?|double[- ]booked",
    "reminders": f"""{OWN}|to (?:be reminded|remind me|remember|recall|forget)|help me remember
        |(?:bear|keep) in mind|(?:did|have) i forg[eo]t\\w*|(?:am i|i am) forgetting""",
    "tasks": f"""{TASK_LIST}|tasks?|chores|errands|deadlines?|(?:is|are|anything) due|my list
        |things to do(?! in)|(?:have|need|left|got|supposed|meant) to (?:do|get done|finish)$""",
    "alerts": "alerts|notifications|did i miss|(?:is|anything) pending|needs (?:me|my attention)",
    "free": """(?:am i|i am|are we|will i be|(?:calendar|schedule|day) (?:is )?) ?(?:\\w+ )?(?:free|available
        |clear|open)|(?:free|spare) (?:time|slots?|hours?)
        |(?:i have|find|got) (?:some |any |the |a )?(?:time|gap|slot)|my availability""",
}
_SEARCH = """(?:where|when|what (?:time|day|date|month|year)(?: and \\w+)?) (?:is|are|was|were|does|do|did
    |will|am)(?: \\w+)?? (?:my|our|i|we)|(?:where|when|what (?:time|day|date)) (?:is|are|was) (?:the|that
    |\\w+'s)|what (?:is|are|was) (?:my|our)|(?:when|what time) (?:is|are|will|does|i)|do i have|(?:of|about
    |(?<=time )for|(?<=date )for) my|(?:time|date) (?:of|for)|(?:did|have) i (?:say|said|tell|told|write|wrote
    |note|put|leave|park)|do you remember|my notes|know about|invit\\w+|attend\\w*|organi[sz]\\w+|rsvp\\w*
    |(?:accept|declin|respon[ds])\\w*|tentative|how long (?:is|was|will|does) (?:the|my|our|\\w+'s)|when my
    |(?:find|show me) my|^search for|(?:am i|i am) going to|wh\\w+ (?:time|room) (?:my|the|is|are)|(?:who
    |anyone) .*(?:going|coming) to"""
_OFF = "(?<!list )(?<!read )(?<!go )(?<!goes )(?<!going )off"
_WRITES = f"""add|put|(?<!have )(?<!i )set|create|make|book|delete|remove|clear(?:ed)?|cancel|erase|take|added
    |move|change|alter|include|place|keep|{_OFF}|nuke|blank|schedule (?:an?|my)|to (?:be
    |go)(?! reminded)(?= on| scheduled)|repeat (?:an|every)"""
_LISTING = """(?:my |the )?(?:\\w+ )?(?:schedule|agenda|plans?|calendar|events|meetings|appointments|reminders
    |alarms|tasks|rules)"""
_PLACE = "(?P<next>next|first|earliest)|last|final|previous|(?<=i )(?:finish(?: work)?|done)$"
_NOT_OURS = """weather|forecast|rain|temperature|news|(?<!what )(?<!which )rooms?|near me|nearby|in (?:my area
    |town)|how (?:(?:do|can|would) (?:i|you)|to)|credit|account|balance|(?<!my )flight|vacation days|pto"""


def _open_ended(when: Wanted, phrases: list[Phrase]) -> Wanted:
    """ "After 3" is the rest of the day, and "before 3" all up to then."""
    if when.also:
        return Wanted(when.days + when.also.days)
    leads = [it.lead for it in phrases if it.means.hour]
    if leads == ["after"] and when.hours and not when.until:
        return replace(when, until=Hour(23, 59))
    if leads in (["before"], ["until"]) and when.hours and not when.until:
        end = when.hours[0]
        return replace(
            when,
            hours=(Hour(0),),
            until=end if end.sure or end.hour >= 7 else Hour(end.hour + 12, end.minute),
        )
    return when


def is_question(text: Text) -> bool:
    return bool(begins(_QUESTION, text))


def question_in(text: Text, now: Now, *, marked: bool) -> Ask | None:
    """`marked` tells that it ended with a question mark."""
    if find(_HELP, text) and not find(f"{OWN}|{_CALENDAR}|{TASK_LIST}", text):
        return Ask("help")
    past = find("did|was|were|had|happened", text) and not find(
        "did i (?:add|put|set|schedule|make|plan|book|have)", text
    )
    phrases = phrases_in(text, now.today, "back" if past else "ahead")
    when, said = wanted_in(text, phrases, now.today)
    if len(days := [it.means.days for it in phrases if it.means.days]) > 1 and find(
        "between|from|through|until", text
    ):
        when, said = replace(when, days=(Days(days[0].first, days[-1].last),)), [it[:2] for it in phrases]
    when = _open_ended(when, phrases)
    if present := find("(?:right )?now$|at the moment", text):
        when, said = Wanted(hours=(Hour(now.wall.hour, now.wall.minute),)), [*said, present.span()]
    lengths = [it for it in phrases if it.means.length and not it.means.days]
    rest = text.without([*said, *(it[:2] for it in lengths)])
    if not when.part and (part := find("my (morning|afternoon|evening)", text)):
        when = replace(when, part=part[1])
    words = subject_of(rest.without(it.span() for it in [begins(_WANTS_TO_KNOW, rest)] if it))
    writes = find(_WRITES, text)
    asks = (
        marked
        or is_question(rest)
        or is_question(text)
        or (begins(_WANTS_TO_KNOW, rest) and not find(f"{_OFF}|delete", text))
    )
    asks = asks or (find(f"{_WANTS_TO_KNOW}|how many|(?:is|are) there|(?:do|am|did) i", text) and not writes)
    # "My reminders" and "tomorrow's schedule" need no verb.
    if not asks and (
        writes or when.hours or (words and not fits(_LISTING, rest)) or begins("schedule .|i need an?", rest)
    ):
        return None
    topic = next((name for name, pattern in _TOPICS.items() if find(pattern, rest)), None)
    topic = topic or ("tasks" if any(it.lead == "due" for it in phrases) else None)
    ours = not find(_NOT_OURS, text)
    if topic == "tasks" and when.days and not find(f"{TASK_LIST}|tasks?|due|deadlines?", text):
        topic = "agenda"
    if topic is None and ours:
        if (place := find(_PLACE, rest)) and (
            not words or find(f"(?:my|i) (?:next|last|finish)|{_CALENDAR}", rest)
        ):
            topic = "next" if place["next"] else "last"
            words = subject_of(rest.without([place.span()]))
        elif find(f"{_CALENDAR}|am i busy|busy am i", text) or (when and (find(_HAVE, rest) or not words)):
            topic = "agenda"
    if topic:
        if topic in ("why", "owed", "awaited", "away", "clashes", "prepare", "reminders"):
            cues = compiled(f"{_SPOKE}|come" if topic == "why" else _TOPICS[topic]).finditer(rest.plain)
            words = subject_of(rest.without(it.span() for it in cues))
        if topic == "why" and not words and (own := find(f"my {OWN}", rest)):
            return Ask(topic, own[0].removeprefix("my "), when)
        hour = timedelta(hours=1) if find("free hour", rest) else None
        return Ask(topic, words, when, lengths[0].means.length if lengths else hour)
    if (
        not asks
        or not words
        or (
            fits("(?:find|look|give|tell|open|say|name|check|repeat) .*", text)
            and not find(f"about|for|look up|find (?:me )?(?:the|my)|if|wh\\w+|{_SEARCH}", text)
        )
    ):
        return None
    return Ask(
        "search",
        words,
        when,
        sure=bool(ours and (when.days or find(_SEARCH, text))),
    )
