"""The words of a directive about Yukkai's manner."""

from typing import NamedTuple


class Cue(NamedTuple):
    """Words that speak for a value of the style, or against it."""

    field: str
    value: str
    pattern: str
    positive: bool = True


MESSAGES = """(?:notification|notif|popup|alert|message|msg|reminder|reply|replie|answer|response|briefing
    |update|summarie|explanation|nudge|notice(?=s)|toast(?=s)|banner|sentence)s?|wording"""
_STAYS = "(?:stay|last|linger|remain|hang|stick|sit)\\w*|on (?:the |my )?screen"
_GOES = "vanish\\w*|disappear\\w*|fade\\w*|go(?:es)? away|clos\\w+|are gone"
_LEAVE = "(?:permission|approval|(?<=my )ok|consent|go ahead|say so|sign off)"
# Where two overlap, the earlier counts.
CUES = [
    Cue(
        "pace",
        "slow",
        f"""(?:{_GOES}) before i .*|i (?:can not|do not \\w+ (?:enough )?time to) read (?:the|your
        |them) ?(?:{MESSAGES})?(?: in time| \\w+ enough| before .*)?$""",
    ),
    Cue(
        "pace",
        "slow",
        f"""linger\\w*(?!.* long)|more seconds to read|(?:(?:{_STAYS})|(?:keep|leave|show|display
        |hold)\\w*(?= (?:\\w+ ){{0,2}}(?:popups?|them|it|notif\\w+|alerts?|reminders?) (?:up|on|for|longer
        |around|open|visible)))(?=.* (?:long|longer|forever|seconds|time))
        |(?<=time )(?:\\w+ ){{2}}stay on screen|forever to go away|ease up on the pace
        |(?:time|gaps?|space|pauses?|delays?|wait (?:so )?long(?:er)?) between
        |(?:time|longer|chance) to read(?! all)|(?:spac|spread)\\w*(?=.* (?:out|apart))|take your time
        |slow\\w*(?=.* down)|slow\\w*|leisurely|sluggish|far apart""",
    ),
    Cue(
        "pace",
        "fast",
        """speed\\w*(?=.* up)|(?:pick up|step up|increase) (?:the|your) pace|hurry\\w*(?: \\w+)? up|hurry\\w*
        |rush\\w*(?! $)|fast\\w*|(?<!point )quick\\w*|speed(?:y|ier)|brisk\\w*|rapid\\w*|swift\\w*|soon(?:er)?
        |close together""",
    ),
    Cue(
        "confirmations",
        "strict",
        """only (?:ask|confirm|check)(?: with me| (?:me )?(?:for|to) (?:confirm\\w*|permission|approval))?
        |(?:ask|confirm|check)\\w* (?:\\w+ ){0,2}only
        |use your (?:own )?judge?ment""",
        False,
    ),
    Cue(
        "confirmations",
        "strict",
        f"""(?:double )?(?:check|run)\\w*(?: \\w+){{0,2}} (?:with|by|past) me|double check\\w*
        |(?:if|whether) i am sure|are you sure(?!$)|(?<=asking )are you sure|ask\\w*|confirm\\w*|prompt\\w*
        |consult\\w*|approve|{_LEAVE}|cautious""",
    ),
    Cue(
        "verbosity",
        "brief",
        """short and (?:sweet|simple)|to the (?:point|chase)(?: quicker)?|tl dr|tldr
        |the (?:bare )?(?:gist|essentials|basics|facts|headlines|highlights|key points|bottom line)
        |(?<!witty )(?:1|2|a single|a few|as few|a couple of) (?:short )?(?:line|liner|sentence|word)s?
        |to the (?:essentials|basics)|less is more
        |(?:cut|trim\\w*|pare|boil)\\w* (?:it|things|them|your \\w+) (?:down|back|in half)
        |(?<=keep it )(?:simple|tight|minimal)|short\\w*|brief(?:er|ly)?|brevity|concise\\w*|succinct\\w*
        |terser?|snapp\\w+|pithy|compact|condense|tighten|tighter|trim(?:ming)?|abbreviate|curt|thin|sparse|crisp\\w*
        |punch(?:y|ier)|leaner|economical""",
    ),
    Cue(
        "verbosity",
        "detailed",
        """leave (?:anything|(?:the )?details?) out|leave out (?:the |any )?details?
        |(?:hold back|skimp) on (?:the )?details?""",
        False,
    ),
    Cue(
        "verbosity",
        "detailed",
        """(?:full|whole) (?:picture|story|paragraphs?|version|details?)|walls of text|long ?winded|in depth
        |(?:walk|talk) me through|go(?:ing)? on(?= so| too| and on)|(?:spell|flesh) (?:\\w+ )?out
        |(?:go|dig) deeper|tell me everything|chit chat|(?:over ?)?explain\\w*|detail\\w*|verbose|long(?:er)?
        |length(?:y|ier)?|verbosity|thorough\\w*|descriptive|elaborate|informative|comprehensive|fuller|richer
        |expan\\w+|word(?:y|ier|iness)|chatt\\w+|talkative|rambl\\w+|waffl\\w+|yap\\w*|babbl\\w+|context
        |explanations?|info|information|depth|fluff|filler|essays|padding|background|specifics?
        |writ\\w+(?= so much)|tell me(?= enough)
        |(?:(?<=much )|(?<=many )|(?<=less )|(?<=fewer ))(?:words|text|talk)|(?:talk|say|write
        |tell me)\\w*(?= more$| more (?:in|each|when|about)| less| (?:way |far )?(?:so|too) much| a lot)""",
    ),
    Cue(
        "tone",
        "direct",
        """sugar ?coat\\w*|beat\\w* (?:around|about) the bush|hedg\\w+|minc\\w+ (?:your )?words|tiptoe\\w*
        |danc\\w+ around|pleasantries|niceties|dress\\w* (?:things|it) up|pull (?:\\w+ )?punches
        |spare my feelings|(?:soften|cushion)\\w* (?:things|the blow|everything)|small talk|vague|wishy washy
        |indirect""",
        False,
    ),
    Cue(
        "tone",
        "direct",
        """no nonsense|matter of fact|(?:like|how) it is|straight talk|direct\\w*|blunt\\w*|straight\\w*
        |candid|frank\\w*|plain(?:ly)?|up ?front|(?:brutally )?honest|assertive|real(?= with me)|harsh|rude
        |abrupt|brusque|bossy""",
    ),
    Cue(
        "tone",
        "formal",
        """casual\\w*|informal\\w*|conversational|relaxed|laid back|chummy|chill(?! (?:with|on))|familiar
        |slang|loosen up""",
        False,
    ),
    Cue(
        "tone",
        "formal",
        """mind your manners|business ?like|formal\\w*|professional\\w*|polite\\w*|proper|respectful|courteous
        |official|corporate|polished|stiff|stuffy|stilted|uptight|pompous|posh""",
    ),
    Cue("tone", "witty", "serious|boring|dull|dry|bland|humou?rless", False),
    Cue(
        "tone",
        "witty",
        """make me (?:laugh|smile)|lighten(?: up| the mood)?|light ?hearted|sense of humou?r|wit
        |witty 1 liners|witt\\w+|funn\\w+|fun|humo\\w+|playful\\w*|jok\\w+|cheek\\w+|amusing|entertaining
        |sarcas\\w+|clever|sill\\w+|sass\\w*|snark\\w*|goofy|puns?|quips?|banter|wisecracks?|comed\\w+|levity
        |gags|wordplay|kidding|cute""",
    ),
    Cue("tone", "empathetic", "cold|robotic|heartless|impersonal|uncaring|hard on me", False),
    Cue(
        "tone",
        "empathetic",
        """eas(?:y|ier) on me|touchy feely|pep talks?|empath\\w+|sympath\\w+|compassion\\w*|supportive
        |encourag\\w+|gentl\\w+|caring|friendl\\w+|reassuring|comforting|kind(?:er|ness)?|kindly
        |(?<!would be )nicer?|warm\\w*|soft\\w*|understanding|considerate|sensitive|sweet(?:er)?|tender
        |soothing|patien\\w+|mushy|s[ao]ppy|coddl\\w+|patroni\\w+""",
    ),
]
FIELDS = {
    "verbosity": "verbosity|length|detail level|(?:level|amount) of detail",
    "tone": "tone|voice|personality",
    "pace": "pace|pacing|speed|timing",
    "confirmations": "confirmations?|asking",
}
NORMAL = (
    "normal(?:ly)?|defaults?|usual|standard|regular|original|auto|automatic|neutral|medium|moderate|ordinary"
)
FILLER = """please|kindly(?= (?!to|with|when|and)\\w)|yukkai
    |thanks?(?: you)?(?: \\w+ much| a lot| in advance)?|thx|cheers|just|really|very|way(?= too| more| less)
    |far(?= too| more| less)|much(?= more| less)|maybe|perhaps
    |a (?:little |tiny |wee )?(?:bit|tad|touch)(?: of)?|a little|strictly|absolutely|slightly|somewhat|kinda
    |(?:kind|sort) of|super|extra|totally|honestly|actually|seriously|simply|even|quite|pretty|still
    |from (?:now|here) on(?: out)?|going forwards?|in (?:the )?future|(?:for |right )?now(?! and)|any ?more$
    |any longer$|dear|woah|ouch|omg|plz|i beg you|again|instead(?! of)|by default|in general|if possible
    |for me|next time|for a (?:change|while)|nice and|today$|tonight$|(?:every )?now and then|once in a while
    |sometimes|occasionally|from time to time|lately|these days|already|at all(?: times)?|completely|entirely
    |ever|(?<!would )rather(?! than)|though$|hey|hi|hello|oh|(?<!my )ok(?!$)|^ok|ugh|hmm|whoa|wow|lol|haha
    |mate|dude|bro|yo|tbh|omg|sorry|alright"""
# These name no topic. A clause of them and a cue can only be about the manner of something.
PLAIN = frozenset(
    """be being been sound act stay become remain give gave show send use add include provide bring throw
    inject sprinkle talk speak spoke write answer reply respond communicate say tell address treat phrase
    word keep kept make made put have has had go deliver display present move take adopt maintain switch
    stick explain remind notify mix slip chuck toss offer set get getting try do does did feel let allow
    increase boost turn come leave start drop skip lose ditch avoid spare remove reduce disable enable
    decrease lower cut ease minimise minimize limit restrict dial tone stop quit refrain cease never knock
    lay crack hit aim bother pester bug nag seek wait require request proceed delete touch clear dismiss
    hide pop appear arrive fly flash fire see read finish i me my we you your yourself it them they that
    this these those what there us a an the some any all each every few lot plenty of in into to at with for
    from on up over through about around by between towards as so than if when whenever while how why is are
    am were was would could should can will must may might need want prefer like love enjoy wish rather
    appreciate expect mind care think find seem grateful happy better best nice good great fine ok welcome
    helpful help suit more less fewer much many too enough not no nothing without off down out back rid
    minimum hate dislike tired sick fed stand mood fan only always constantly possible such overly little
    time occasional odd thing stuff everything anything something way approach level amount side english
    free sure first often before until unless style voice language manner mode personality pace pacing
    register phrasing communication text version screen long longer action step single small minor big
    important trivial routine question dialog careful strict stricter minimal beforehand ahead annoying old
    necessary needed remarks comments reasoning fully full morning open visible forever ages while seconds
    apart further bigger feelings max per and or else able chance simple simpler light clear calm vanish
    disappear fade close away verbosity default greater half under adopt crank liven spice dispense amiss
    happier anxious fancy risky essential serious critical matter unsure really decision afraid possible
    change safer shorten hold""".split()
)
# A reason is about the user's patience, so it needs only these and the plain words.
REASONS = frozenset(
    """had got feeling know mean day week moment busy swamped exhausted stressed overwhelmed rush hurry
    slammed work meeting reading reader slow slowly fast miss trust annoy irritating distracting tiring
    exhausting bored weird rough hard bad tough having low sad anxious handle understand follow focus
    concentrate patience nerves driving crazy mad nuts friend phone mistake safe control surprise laugh skim
    adult here barely headache overloaded drained upset unwell struggling deadline shift kids fragile
    lectures easier easy relax yes yeah well look listen right come offence man chill because
    since""".split()
)
