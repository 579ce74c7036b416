"""Reading an explicit directive about the assistant's manner, such as "keep it short".

A clause is one cue ("short") in a frame ("keep it QUALITY") that says whether the user wants it or not.
A clause in no frame still counts if it names something of the assistant's and no other topic.
A text counts only if every word of it belongs to a clause, to politeness or to a reason.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from yukkai_tray.settings import STYLE, Settings
from yukkai_tray.wording import directive_words as lexicon
from yukkai_tray.wording.directive_words import CUES, FIELDS, FILLER, GROUPS

MAX_WORDS = 100
MAX_CLAUSE_WORDS = 18

_ADJECTIVE = "(QUALITY | TRAIT | FAULT)"
_DEGREE = "(SO | MORE)*"
_AMOUNT = """(all? (the | your | these | those) | some | any | a | an | lots of | a few | SO (much | many)?
        | MORE)*"""
_STYLED = f"({_AMOUNT} {_ADJECTIVE}+ (VOICE | MESSAGES | words | approach with me))"
_NOUN = f"({_AMOUNT} ((level | amount) of)? (THING | {_ADJECTIVE} THING) | {_STYLED})"
_SUBJECT = "(you | OUTPUT | YOUR_VOICE)"
_IS = f"""(your | {_SUBJECT} ALWAYS? (are (be | get)? | sound~ | seem~ | feel~ | get | come across as
        | have been))"""
_THAT_IS = "((that | this | these) (are | sound~) get?)"
_YOU_GIVE = "(you (GIVE | make | write | ask for) | there are | i get | OUTPUT (have | contain))"

# What may follow a request or a refusal.
_COMMAND = f"""(BE | SPEAK | (keep | make) IT (be | sound)?) {_DEGREE} QUALITY | (be | sound | act | SPEAK
        | (keep | make) (OUTPUT | YOUR_VOICE) sound?) {_DEGREE} {_ADJECTIVE}
    | SPEAK in a {_DEGREE} {_ADJECTIVE} way | (go | get | move) (MORE | SO)+ QUALITY | (go
        | move) at a MORE? QUALITY pace | (remind | tell) me things? {_DEGREE} {_ADJECTIVE} | (keep
        | make) IT {_DEGREE} FAULT | (GIVE | have | keep | write (?!QUALITY | TRAIT)) {_NOUN} | (SPEAK (in
        | (?<!write)) | (switch | change | go | stick) back? (to | with) | adopt | take | try
        | turn on) {_STYLED} | (switch | change | go) back? to (be {_ADJECTIVE} | QUALITY) | (say it | SPEAK)
        (in | with) MORE THING | keep? ACT ({_DEGREE} (OFTEN | many)? | a lot)
    | SET YOUR_VOICE to {_ADJECTIVE} | ((turn | crank | dial | ramp)? up | increase | turn on
        | enable) {_NOUN} | turn {_NOUN} (on | up)"""
_FOR = f"""MORE (QUALITY | FAULT) | MORE? QUALITY (are | would be) (better | best | fine)
    | I_LIKE it when you are {_DEGREE} {_ADJECTIVE} | OUTPUT do not (have | GIVE) enough THING
    | I_LIKE? {_STYLED} on? | I_LIKE? {_AMOUNT} (MORE | all the | lots of) THING | i only (want | need) THING
    | i (could use | want | would like | would not mind | would welcome) (some | a few | as much) THING
    | I_LIKE (IT | you) (to (be | sound))? {_DEGREE} QUALITY | i (would)? prefer {_AMOUNT} (THING | QUALITY)
    | I_LIKE (OUTPUT | you) (to (be | sound))? {_DEGREE} {_ADJECTIVE} | OUTPUT (should | could | need~ to
        | must) be {_DEGREE} {_ADJECTIVE} | MESSAGES MORE? QUALITY | {_NOUN} would (be (nice | good | great
        | better | welcome) | help | suit me | not (hurt | go amiss)) | {_STYLED} ((are | work~) (better
        | best | fine | ok) | only) | ({_IS} | {_THAT_IS})? not {_ADJECTIVE} enough | ({_YOU_GIVE}
        | that are)? (not enough | too (little | few)) THING | you never ACT | you (do not | never)
        (ACT OFTEN? enough | GIVE enough THING) | OUTPUT (lack | need | could use | should have) more? THING
    | THING on | as QUALITY as possible"""
_AGAINST = f"""({_IS} | why are {_SUBJECT} (be | always)?) ((so | too | overly) {_ADJECTIVE} | FAULT)
    | {_THAT_IS}? (too | overly) (QUALITY | FAULT) | (that | this) were (so | too) FAULT | i (find
        | think) {_SUBJECT} are? (too {_ADJECTIVE} | FAULT) | not SO {_ADJECTIVE} | you are? (SPEAK | go
        | move) (so | too) {_ADJECTIVE} | ({_YOU_GIVE} | that are)? (too | so) (much | many) THING | you (keep
        | ALWAYS) ACT | you are? ACT ((so | too) (OFTEN | many) | a lot | ALWAYS) | you are ALWAYS ACT
    | (no more? | (that are)? enough (with | of)? | I_DISLIKE | (there are)? no need for | without
        | not) {_NOUN} | (no more | (that are)? enough (with | of)? the?) ACT | no ACT (needed | necessary)
    | {_NOUN} (off | (are | get) get? (annoying | too much | old)) | I_DISLIKE (IT | you)
        (to be)? SO? {_ADJECTIVE} | your THING are not funny | OUTPUT should not be SO? {_ADJECTIVE}"""
_DROP = """((stop | quit) with? | (cut | leave) out? | drop | skip | lose | ditch | avoid | spare me | remove
        | reduce | minimise | minimize | dispense with | disable | knock (it off with | off) | lay off
        | get rid of | (turn | switch) off | (tone | dial | turn) (down | back) | (cut (down | back) | ease
        (up | off) | go easy) (on | with)?)"""
_REMOVAL = f"""{_DROP} {_NOUN} | (turn | switch | tone | dial | cut) {_NOUN} (off | down | back | out)
    | keep {_NOUN} to a minimum | (leave | keep | take | cut) {_NOUN} out of (it | OUTPUT)
    | {_DROP} {_NOUN} from OUTPUT"""
# An order, a wish or a complaint, as opposed to a report, a question or a note about oneself.
_NO_DIRECTIVE = """^(why | are | were | do (you | i) | (should | can | could) i (?!have | get) | i can) | ^i
        ((would? (need | want | like | have) to | should | must) (be | sound | keep | SPEAK) | SPEAK | ACT)
    | me to | my (VOICE | messages | replies) | (with | to | in | on | of) (them | it | this | yourself
        | $)"""
_FORCE = """would | could | can | should | must | may | need~ | want | expect | prefer | wish | too | enough
    | will do | hate | dislike | (tired | sick) of | do not like | less | more"""
_RESET_ALL = """BACK (the | your)? (NORMAL (style | settings | self | way | mode)? | be (yourself | normal)
        | (how | the way) (you | it | things) (were | used to be | NORMAL? SPEAK) before?) | (RESET
        | BACK) all? (your | the | my)? NORMAL? (style | manner) (settings | preferences | changes)? (back? to
        (the | your)? NORMAL)? | RESET your NORMAL? settings | (RESET | SET) (everything | yourself
        | your? style) back? to (the | your)? NORMAL | RESET (yourself | NORMAL) | (be | act | behave | SPEAK)
        (normal | normally | yourself) | (use your | use the)? (default | normal | usual) style"""
_OWN_TONE = """use (whatever | whichever) tone (fits | suits | you like) | you? (pick
        | choose) the tone yourself?"""
_ASIDE = """, | and | or | but | also | then | plus | so | oh | ok | hey | hi | hello | ugh | hmm | yes | yeah
    | whoa | wow | argh | no offence | sorry | look | listen | well | alright | right | lol | haha | mate
    | omg | yo | bro | woah | ouch | man | tbh | geez | um | dear | come on | do not hold back | chill (with
        | on) the pace | dude | buddy | REQUEST | good morning | (go ahead and)? do (it | things) | go ahead
    | get on with it | if that are ok | relax | ALWAYS | act | that are all | that would be (great | nice)
    | i would appreciate it"""
_REASON = """(because | since | as | cause | cos | so that?)? (i | it | they | this | that | you | we
        | no time | on my | in a | (busy | long | rough | bad | hard) day | too much to)"""
# Harmless on their own, but they would reverse words that follow without a break.
_PROTEST = "no | enough | stop it?"
# A clause ends at a break or, for those who type no punctuation, at a word that opens another.
_BREAKS = (",", "and", "or", "but", "so", "because", "since", "as", "cause", "cos")
_OPENINGS = ("i", "be", "keep", "stop", "no", "do", "you", "it", "they", "then", "lol", "ok", "tbh")


@dataclass(frozen=True)
class _Wish:
    field: str
    value: str
    # Whether the frame asks for the cue, and whether the cue speaks for the value ("casual" does not).
    asked: bool = True
    positive: bool = True
    # A complaint ("too slow") asks for the opposite value; a refusal ("stop being slow") only ends this one.
    complaint: bool = False
    # A cue with no frame, such as "formal", is a directive only beside another clause or a "please".
    bare: bool = False


def directive_in(text: str, settings: Settings) -> dict[str, str]:
    """The style fields that `text` sets, or nothing if it is not wholly a directive to the assistant."""
    spoken = _respelled(text)
    if len(spoken) > MAX_WORDS:
        return {}
    wishes = _wishes(_with_nouns_repeated(_without_filler(spoken)))
    if all(wish.bare for wish in wishes) and not {"please", "yukkai"} & set(spoken):
        return {}
    style: dict[str, str] = {}
    for wish in wishes:
        current = style.get(wish.field, getattr(settings, wish.field))
        wanted = wish.asked == wish.positive
        style[wish.field] = wish.value if wanted else _instead(wish, current, wish.field in style)
    return style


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


def _respelled(text: str) -> list[str]:
    """The words in one spelling, with a comma for every break. Emoji are breaks too."""
    text = re.sub(r"['’‘`´ʼ]", "", text.casefold().replace("&", " and "))
    text = re.sub(r"\bpop[- ]?ups?\b", "popups", text)
    text = re.sub(r"(?<=\w)-(?=\w)|[:=\"“”]|\btl;", lambda mark: "tl " if mark[0] == "tl;" else " ", text)
    words = [","]
    for word in re.findall(r"(\w+)|[^\w\s]+", text):
        words += (_spellings(after_you=words[-1] == "you").get(word, word) or ",").split()
    return words[1:]


@cache
def _spellings(*, after_you: bool) -> dict[str, str]:
    table = f"{lexicon.SPELLINGS} | {lexicon.PAST}" if after_you else lexicon.SPELLINGS
    entries = (entry.split(":") for entry in table.split("|"))
    listed = {word: usual for usual, words in entries for word in words.split()}
    endings = ("ing", "ed") if after_you else ("ing",)
    return {verb.removesuffix("e") + end: verb for verb in lexicon.VERBS.split() for end in endings} | listed


def _without_filler(words: list[str]) -> list[str]:
    return _pattern(FILLER).sub("", _joined([*words, ","])).split()


def _with_nouns_repeated(words: list[str]) -> list[str]:
    """One adjective to a noun: "a warm, gentle tone" becomes "a warm tone and gentle tone"."""
    adjectives = (kinds.get(kind) for kinds in CUES.values() for kind in ("QUALITY", "TRAIT", "FAULT"))
    adjective = f"MORE? ({' | '.join(filter(None, adjectives))})"
    mild = _pattern(f"MILD (, | and) (?={adjective}) | (, | and) MILD (?=VOICE | MESSAGES | ,)")
    text = mild.sub("", _joined(words))
    pair = _pattern(f"({adjective}) (, | and | or)? (?={adjective} (VOICE | MESSAGES))")

    def repeated(match: re.Match[str]) -> str:
        noun = _pattern("VOICE | MESSAGES").search(text, match.end())
        first, link = match[1], "or" if match[0].endswith(" or ") else "and"
        return f"{first}{noun[0] if noun else ''}{link} "

    return pair.sub(repeated, text).split()


def _joined(words: list[str]) -> str:
    return " ".join(words) + " "


def _wishes(words: list[str]) -> list[_Wish]:
    """The wishes in `words`, or none if a word is left unexplained. Longer clauses are preferred."""
    readings: dict[int, list[_Wish]] = {0: []}
    for start in range(len(words)):
        if start not in readings:
            continue
        before = readings[start]
        for end in range(start + 1, min(start + MAX_CLAUSE_WORDS, len(words)) + 1):
            if end not in readings and (found := _part(words, start, end, before)) is not None:
                readings[end] = before + found
            if "," in words[end - 1 : end + 1]:
                break
    return readings.get(len(words), [])


def _part(words: list[str], start: int, end: int, before: list[_Wish]) -> list[_Wish] | None:
    """The wishes in one stretch of words: none for politeness or a reason, None for anything else."""
    clause = _joined(words[start:end])
    previous = words[start - 1] if start else ","
    following = words[end] if end < len(words) else ","
    if following in _BREAKS + _OPENINGS and (found := _setting(clause) or _cued(clause, previous, before)):
        return found
    if following in _BREAKS and (_is_reason(clause) or _fits(_PROTEST, clause)):
        return []
    return [] if _fits(_ASIDE, clause) else None


def _is_reason(clause: str) -> bool:
    harmless = {*lexicon.REASON_WORDS.split(), *lexicon.PLAIN_WORDS.split(), *_BREAKS}
    return bool(_pattern(_REASON).match(clause)) and set(clause.split()) <= harmless


def _setting(clause: str) -> list[_Wish]:
    """Clauses that name a field or a reset: "set tone to witty", "normal pace", "back to normal"."""
    if _fits(f"REQUEST* ({_RESET_ALL})", clause):
        return [_Wish(field, getattr(Settings, field)) for field in STYLE]
    for field, names in FIELDS.items():
        name = f"(the | your | my (?!tone))? ({names}) (setting | mode)?"
        if not _has(names, clause):
            continue
        if _fits(f"REQUEST* RESET {name}", clause):
            return [_Wish(field, getattr(Settings, field))]
        for value, words in _values(field).items():
            assigned = f"""(SET | RESET | I_LIKE)? {name} ((back | over)? to be? | at | as | should be)? the?
                    ({words})"""
            chosen = f"""(BACK | RESET | SET to? | I_LIKE | SPEAK (in | at))? (a | an | the | your)?
                    ({words}) {name}"""
            if _fits(f"REQUEST* ({assigned} | {chosen}) (are (fine | ok) | will do)? TO_ME*", clause):
                return [_Wish(field, value)]
    if _fits(f"REQUEST* ({_OWN_TONE})", clause):
        return [_Wish("tone", "auto")]
    if _fits("REQUEST* (BACK | GIVE | I_LIKE)? your? NORMAL length? MESSAGES", clause):
        return [_Wish("verbosity", "normal")]
    return []


def _values(field: str) -> dict[str, str]:
    """The words for each value of a field, where the field is named."""
    words = {
        value: f"{value} | {CUES.get((field, value, True), {}).get('QUALITY', value)}"
        for value in STYLE[field]
    }
    words[getattr(Settings, field)] = "NORMAL"
    if field != "tone":
        low, _, high = STYLE[field]
        words[low] += " | low | minimum"
        words[high] += " | high | maximum | max | full"
    return words


def _cued(clause: str, previous: str, before: list[_Wish]) -> list[_Wish]:
    """Clauses that are a cue in a frame, or a cue alone."""
    linked = before[-1] if before and previous in ("and", "or") else None
    lone = len(clause.split()) == 1 and not _fits("tldr", clause)
    for (field, value, positive), shape in _shapes(clause):
        if _fits("REQUEST* ACT ((a | the | your)? NORMAL (amount | way) | as often as NORMAL)", shape):
            return [_Wish(field, getattr(Settings, field))] if field != "tone" else []
        if _fits(f"not {_ADJECTIVE}", shape):
            return [_Wish(field, value, False, positive, bare=True)]
        alone = f"{_ADJECTIVE} (VOICE | MESSAGES | TO_ME)?" if linked else _ADJECTIVE
        if _fits(f"{alone} | THING | more TRAIT", shape) and (before or shape != "TRAIT "):
            return [_Wish(field, value, _agrees(shape, linked), positive, bare=True)]
        if (wanted := _stance(shape)) is not None:
            return [_Wish(field, value, wanted, positive, _complains(field, shape), bare=lone)]
    for (field, value, positive), shape in _shapes(clause) if previous in _BREAKS else ():
        if (wanted := _free_stance(clause, shape)) is not None:
            return [_Wish(field, value, wanted, positive, _complains(field, shape))]
    return []


def _agrees(shape: str, linked: _Wish | None) -> bool:
    """Whether a lone word is asked for. After "and" or "or" it shares the frame of the clause before."""
    if "FAULT" in shape:
        return False
    return "more" in shape or linked is None or linked.asked


def _complains(field: str, shape: str) -> bool:
    objects_to_asking = field == "confirmations" and "TRAIT" not in shape
    return objects_to_asking or "FAULT" in shape or ("too " in shape and "not " not in shape)


def _shapes(clause: str) -> Iterator[tuple[tuple[str, str, bool], str]]:
    """Each cue in the clause, with the clause as it reads when the cue is replaced by its kind."""
    for kind in ("SAYING", "ACT", "FAULT", "QUALITY", "TRAIT", "THING"):
        for cue, kinds in CUES.items():
            if kind in kinds:
                for match in _pattern(kinds[kind]).finditer(clause):
                    # The degree inside "ask too many questions" belongs to the frame.
                    degree = _pattern("less (?!time) | too many").search(match[0]) if kind == "ACT" else None
                    stand_in = f"{kind} {degree[0] if degree else ''}"
                    yield cue, clause[: match.start()] + stand_in + clause[match.end() :]


def _stance(shape: str) -> bool | None:
    """Whether the frame asks for its cue or against it; None if it is no frame of a directive."""
    more = "less" not in shape.split()
    if _fits(f"(SAYING | {_AGAINST} | REQUEST* ({_REMOVAL})) TO_ME*", shape):
        return "SAYING" in shape
    if _fits(f"REQUEST* REFUSAL ({_COMMAND}) TO_ME*", shape):
        return not more
    if _fits(f"REQUEST* REFUSAL ({_REMOVAL})", shape):
        return True
    if _fits(f"(REQUEST* ({_COMMAND}) | {_FOR}) TO_ME*", shape):
        return more
    return None


def _free_stance(clause: str, shape: str) -> bool | None:
    """The stance of a clause in no known frame, if it is about the assistant and names nothing else."""
    words, verbs = shape.split(), lexicon.PLAIN_VERBS.split()
    plain = {*verbs, *lexicon.PLAIN_WORDS.split(), "QUALITY", "TRAIT", "FAULT", "THING", "ACT"}
    anchor = (
        "OWN" if {"THING", "TRAIT"} & set(words) else "OWN | ^you | you (ACT | SPEAK) | ACT me | take things"
    )
    if not set(words) <= plain or _has(_NO_DIRECTIVE, shape):
        return None
    if not (words[0] in verbs or _has(_FORCE, shape)) or not _has(anchor, clause + shape):
        return None
    negations = len(_pattern("NEGATION").findall(shape))
    excess = not negations and _has("too (?!little | few) | are SO? FAULT", shape)
    return None if negations > 1 else bool(negations) == (excess or _has("REDUCTION", shape))


def _has(pattern: str, clause: str) -> bool:
    return _pattern(pattern).search(clause) is not None


def _fits(pattern: str, clause: str) -> bool:
    return _pattern(pattern).fullmatch(clause) is not None


@cache
def _pattern(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{_expanded(pattern)})")


def _expanded(pattern: str) -> str:
    def word(match: re.Match[str]) -> str:
        name = match[0]
        return f"(?:{_expanded(GROUPS[name])})" if name in GROUPS else f"(?:{name.replace('~', 's?')} )"

    return re.sub(r"(\w+~?|,)|\s+", lambda match: word(match) if match[1] else "", pattern)
