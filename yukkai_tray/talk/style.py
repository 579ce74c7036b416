"""Reading a directive about Yukkai's manner, such as "keep it short".

A text counts only if every word is a cue ("short"), names no topic, or gives a reason. Each clause asks
for its cues or, by its negations, against them.
"""

import re
from typing import NamedTuple

from yukkai_tray.analysis.phrases import Text
from yukkai_tray.domain.settings import STYLE, Settings
from yukkai_tray.talk.patterns import compiled
from yukkai_tray.talk.style_words import CUES, FIELDS, FILLER, MESSAGES, NORMAL, PLAIN, REASONS, Cue

MAX_WORDS = 100
_BREAK = (
    r"""[^\w\s]+|\b(?=(?:(?<!nice )(?<!now )(?<!go on )and(?! sweet| simple)|or|but|because|since|so(?= keep
    | be)"""
    r"|i am(?! sure))\b)"
)
_AGAINST = """not|no|never|nothing|stop|quit|refrain|cease|hate|dislike|tired|sick|fed|less|fewer|without
    |(?<!is )enough|is enough (?=\\w)|as little|drop|skip|lose|ditch|avoid|spare(?= me)|remove|reduce|disable
    |off(?! (?:my|the) screen)|decrease|lower|cut|minimi[sz]e|minimum|too(?! little| few)
    |(?:tone|dial|turn|ease)(?=.* (?:down|back|up on))|out of|leave out|lay off|dispense|afraid|amiss
    |(?<=not )mind|shorten|(?:unless|until|before)(?= (?:i )?CUE)"""
_COMPLAINT = """too (?!little|few)|^why (?:are|do|must) you|than (?:they|necessary|i)
    |^(?:you|your) (?:are (?:so |always |being )*CUE|so CUE|keep|always CUE|CUE)
    |^your? .*(?:is|are|sounds?) so|(?:is|are|get|getting) (?:annoying|old)|take CUE"""
_FAULTS = """wordy|verbose|long|chatty|lengthy|talkative|boring|dull|cold|robotic|stiff|stuffy|harsh|rude
    |vague|essays"""
# What only a sentence about Yukkai would say.
_TO_YUKKAI = """your|yourself|you|notif\\w+|popups?|alerts?|answers|responses|briefings?|reminders?|updates
    |(?:with|to|on|address|treat|give|tell|spare|remind|CUE) me|tone|style|language|mode|pace|manner|verbosity
    |(?:CUE|the) (?:messages|replies)|my CUE"""
_MANNER = """(?:be|being|sound|keep\\w* things|say (?:it|things)) (?:(?:more|less|so|too|as) )+CUE
    |too (?:much|many)|first|before|less|fewer|every|everything|each|without|always|no need|stop|do not|often
    |them up|all actions|as little|dialogs"""
# A report, praise, a question or an errand.
_NO_DIRECTIVE = """^(?:i|we) (?:am (?!tired|sick|not in|fed)|was|were|are|should (?!prefer)|must|CUE|(?:like
    |love|think) (?:your|the|CUE$)|need (?:(?:the|a) )?CUE(?:$| from)|(?:\\w+ )?(?:need|want
    |like) (?:to (?:be (?:more )?CUE(?! first| before| CUE)|CUE(?! every))|being))
    |^(?:it|they|that|this) (?:is|are|was|were|should|need)(?! too much| enough| getting)|CUE (?:you|about)$
    |i (?:\\w+ )?(?:to )?CUE you|something CUE|(?:got|want|need|(?<!me )like|me|you tell) (?:any|a) CUE$
    |^(?:what|when(?! you)
    |how(?! about)|do you(?! mind| think)|does|have you|is|are|was|did|should i|can i be|my|for
    |why are the|send(?! (?:your|alerts|notif|me (?:more|less|fewer)))|write (?:a |the )?CUE|get (?:it
    |the)(?! popups)|act CUE|notify me of)|(?<!you )(?:remind|tell) me (?:to|a|about|of)
    |(?:can|could|will|would) you (?:remind|tell) me (?:to|a|about|of)|an? (?:CUE )?(?:reminder|alert)|^finish
    |^offer CUE$|CUE for more|^no CUE required|^i expect more|to (?:sound
    |speak)(?<!messages to sound)(?<!you to sound)(?<!you to speak)(?<!try to sound)(?<!no need to sound)
    |(?:to|with|on|in) (?:them|it(?! without)|yourself)
    |^you (?:are|were|have been) (?:so |such a )?CUE(?: to me)?$|^you CUE me first
    |my (?:tone|messages|pace|voice)|^your \\w+ (?:is|are) CUE$|^(?:\\w+ )?(?:a |the )?CUE way"""
# Alone, these are as likely to be about soup, a bank or a friend.
_EVERYDAY = """warm|cold|soft|sweet|dry|plain|nice|long|info|information|serious|fun|cute|quick|fast|soon|ask
    |confirm|confirmation|approval|permission|trim|hedge|waffles?|honest|straight|text|talk|encouragement
    |background|the essentials|the basics|rush|patient|proper|official|kind|gentle|sign off|danc\\w+ around
    |are you sure"""
_SET_PHRASES = """^be (?:kind|gentle|warm|plain)|^(?:not so|too) fast|say it|no long|only want
    |^(?:more information|skip the confirmation|(?:go|get) (?:formal|witty))$"""
_ERRANDS = "^(?:keep|bring) (?!.* tone).* with me|^stop dancing|^write more$"
# A cue with no more than this around it needs a "please", another clause, or to be a saying in itself.
_ALONE = "(?:(?:the|a|full|get|go|not|have a|take a|give a|make) )?CUE(?: CUE| morning| talk)?"
_IDIOM = "^\\w+ (?!lines?|sentences?|details|more)\\w+|tldr"
_ENDS = dict.fromkeys(("low", "minimum", "minimal", "brief"), 0)
_ENDS |= dict.fromkeys(("high", "maximum", "strict", "detailed"), -1)
_VALUES = f"""(?:(?<=verbosity )|(?<=verbosity to ))(?:brief|detailed)|{NORMAL}|reset|restore|revert
    |resume(?!.* me$)|forget|undo|low|high|minimum|maximum|minimal|strict|be yourself|(?:the way|how) you were
    |whatever(?= tone)|(?<=tone )yourself"""
_WHOLE_STYLE = """^(?:go |get |set everything )?back to normal$|style|you|your|yourself|talk|speak
    |^(?:be|act) normal\\w*|^reset (?:everything )?to|to being"""


class _Wish(NamedTuple):
    field: str
    value: str
    wanted: bool = True
    complaint: bool = False
    """A complaint ("too slow") asks for the opposite. A refusal ("stop being slow") only ends this value."""
    plain: bool = True
    """Whether its clause is plainly a directive. One such clause is enough for the text."""


def directive_in(written: str, settings: Settings) -> dict[str, str]:
    """The style fields that the text sets, or nothing if it is not wholly a directive to Yukkai."""
    if len(written.split()) > MAX_WORDS:
        return {}
    text = Text(written).plain.replace(" n ", " and ").replace("go ahead and", "").replace("pun or 2", "pun")
    text = re.sub(r"(?<=\w)-(?=\w)|[:=\"“”']|(?<=tl);", " ", re.sub("pop[- ]?up", "popup", text))
    # The comma of "a warm, kind tone" ends no clause.
    text = re.sub(r"\b(an? \w+),(?= \w+ (?:tone|style|voice))", r"\1", text).replace(" w ", " with ")
    polite = bool(re.search("please|yukkai", text))
    wishes: list[_Wish] = []
    for piece in re.split(_BREAK, " ".join(text.split())):
        clause = " ".join(compiled(FILLER).sub("", piece.strip()).split())
        found = _wishes(clause, wishes[-1] if wishes else None, polite=polite)
        if found is None:
            return {}
        wishes += found
    style: dict[str, str] = {}
    for wish in wishes * any(wish.plain for wish in wishes):
        current = style.get(wish.field, getattr(settings, wish.field))
        style[wish.field] = wish.value if wish.wanted else _instead(wish, current, wish.field in style)
    return style


def _has(pattern: str, clause: str) -> bool:
    return bool(compiled(pattern).search(clause))


def _known(clause: str, *, reasons: bool = False) -> bool:
    """Whether it has no word that names a topic."""
    known = PLAIN | REASONS if reasons else PLAIN
    words = compiled(f"{MESSAGES}|CUE").sub("", clause).split()
    stems = ((word, re.sub("(?:s|ing|ed)$", "", word), re.sub("(?:ing|ed)$", "e", word)) for word in words)
    return not any(map(known.isdisjoint, stems))


def _wishes(clause: str, last: _Wish | None, *, polite: bool) -> list[_Wish] | None:
    """None for a clause that has no place in a directive."""
    joined, clause = clause.startswith(("and ", "or ")), re.sub(r"^(?:and|or|but)\b ?", "", clause)
    if named := _named(clause):
        return named
    shape, cues, said = _shape(clause)
    is_reason = _known(clause, reasons=True)
    reports = _has(_NO_DIRECTIVE, shape) and not _has(
        f"^(?:you are so (?:slow|formal)|(?:you are so|your \\w+ are) (?:{_FAULTS}))", clause
    )
    if not cues or not _known(shape) or reports:
        return [] if is_reason else None
    if _has("so strict (?:about|with) confirm\\w*", clause):
        return [_Wish("confirmations", "strict", wanted=False)]
    against = len(compiled(_AGAINST).findall(shape))
    complaint = _has(_COMPLAINT, shape) or (_has("is|are|sounds?|read", shape) and _has(_FAULTS, clause))
    wanted = against % 2 == 0 if against else not complaint
    if joined and last and shape in ("CUE", "so CUE") and " " not in said[0]:
        wanted = last.wanted
    if all(compiled(_EVERYDAY).fullmatch(it) for it in said):
        plain = _has(f"{_TO_YUKKAI}|{_MANNER}", shape)
    else:
        plain = polite or not compiled(_ALONE).fullmatch(shape) or _has(_IDIOM, said[0])
    plain = (plain or _has(_SET_PHRASES, clause)) and not _has(_ERRANDS, clause)
    return [
        _Wish(it.field, it.value, wanted == it.positive, complaint or it.field == "confirmations", plain)
        for it in cues
    ]


def _shape(clause: str) -> tuple[str, list[Cue], list[str]]:
    """The clause with CUE for each of its cues, those cues, and their words."""
    cues, said = list[Cue](), list[str]()
    for cue in CUES:
        # In "keep the pop-ups up longer", the length is no verbosity.
        explained = cues and cues[0].field == "pace" and cue.field == "verbosity"
        if not explained and (words := compiled(cue.pattern).findall(clause)):
            clause = compiled(cue.pattern).sub(lambda it: "more " * it[0].endswith("er") + "CUE", clause)
            cues.append(cue)
            said += words
    return clause, cues, said


def _named(clause: str) -> list[_Wish]:
    """A clause that names a field with a value, or a reset: "set verbosity to high", "back to normal"."""
    if not (value := compiled(_VALUES).search(clause)) or _has(f"{_NO_DIRECTIVE}|not|no|never", clause):
        return []
    named = [field for field, names in FIELDS.items() if _has(names, clause)]
    fields = named or ["verbosity"] * _has(MESSAGES, clause) or list(STYLE) * _has(_WHOLE_STYLE, clause)
    others = f"{_VALUES}|{'|'.join(FIELDS.values())}|ask|settings|preferences|self|fits|pick|return"
    if not _known(compiled(others).sub("", clause)):
        return []
    if value[0] in _ENDS:
        return [_Wish(field, STYLE[field][_ENDS[value[0]]]) for field in named if field != "tone"]
    return [_Wish(field, getattr(Settings, field)) for field in fields]


def _instead(wish: _Wish, current: str, just_set: bool) -> str:
    """The value for someone who has `current` and does not want `wish.value`."""
    default: str = getattr(Settings, wish.field)
    if wish.field == "tone" or just_set:
        return default if current == wish.value else current
    ended = [current == wish.value, not wish.complaint]
    if any(ended) if wish.value == "brief" else all(ended):
        return default
    first, _, last = STYLE[wish.field]
    return last if wish.value == first else first
