"""The words that directives are made of.

Patterns are regular expressions over whole words: `word?` is an optional word, `word~` may end in s, and a
NAME stands for its entry in GROUPS. They see text after SPELLINGS and FILLER have been applied, so "Don't
keep asking, please" is "do not keep ask" and "a bit shorter" is "more short".
"""

SPELLINGS = {
    "you": "u ya",
    "your": "ur",
    "are": "r is",
    "please": "pls plz",
    "you are": "youre",
    "you would": "youd",
    "i am": "im",
    "i would": "id",
    "i have": "ive",
    "it are": "its",
    "that are": "thats",
    "they are": "theyre",
    "there are": "theres",
    "let us": "lets",
    "do not": "dont doesnt didnt",
    "are not": "arent isnt",
    "can not": "cant cannot couldnt",
    "would not": "wouldnt wont",
    "should not": "shouldnt mustnt neednt",
    "were": "was",
    "less": "fewer",
    "ok": "okay",
    "popups": "popup toasts banners",
    "humour": "humor",
    "more short": "shorter",
    "more long": "longer lengthier",
    "more brief": "briefer terser tighter snappier crisper",
    "more full": "fuller richer",
    "more wordy": "wordier",
    "more chatty": "chattier",
    "more funny": "funnier wittier sillier cheekier",
    "more kind": "kinder nicer friendlier",
    "more gentle": "gentler",
    "more soft": "softer",
    "more warm": "warmer",
    "more blunt": "blunter straighter",
    "more slow": "slower",
    "more fast": "faster quicker",
    "more strict": "stricter",
    "be": "being",
    "use": "using",
    "give": "giving",
    "make": "making",
    "write": "writing",
    "joke": "joking kidding",
    "ramble": "rambling",
    "waffle": "waffling",
    "hedge": "hedging",
    "require": "requiring",
    "leave": "leaving",
    "get": "getting",
}
# Verbs that take -ing without a change of spelling.
VERBS = (
    "ask check confirm talk speak sound act keep try tell explain sugarcoat beat rush go send show add "
    "crack stay disappear vanish prompt do slow speed pester bug nag bother"
)
FILLER = """
    please | kindly | yukkai | (thanks | thank you) ((so | very) much | a lot | in advance)? | thx | ty
    | cheers | just | really | very | (far | way | much) (?=too|more|less) | maybe | perhaps
    | a (little | tiny | wee)? (bit | tad | touch) of? | a little | a lot (?=more|less)
    | slightly | somewhat | kinda | (kind | sort) of | super | extra | extremely | totally | brutally
    | honestly | actually | seriously (?=,) | simply | possibly | even | quite | pretty | still | generally
    | from (now | here) on out? | (going | go) forward~ | in the? future | for now | right? now | anymore
    | any more (?=,) | again | instead (?!of) | by default | in general | (if | when | where) possible
    | if you (can | could | do not mind) (?=,) | for me | next time | for a (change | while) | nice and
"""

GROUPS = {
    "MESSAGES": """notifications | popups | alerts | messages | reminders | replies | answers | responses
        | briefings | updates | summaries | explanations | nudges | notices | sentences | wording | ones""",
    "OUTPUT": """all? of? (the | your | my | these | those)? MESSAGES
        | your (answer | reply | response | message | briefing | text~ | writing)""",
    "POPUPS": "all? (the | your | my | these | those)? (notification~ | popups | alerts | reminders)",
    "SHOWN": "POPUPS | OUTPUT | them | they",
    "VOICE": "tone | style | voice | language | manner | mode | wording | personality | pace | pacing",
    "IT": "it | things | everything | them | stuff | OUTPUT | (the | your) VOICE",
    "SO": "so | too | as | that | this | overly | all | such",
    "MORE": "more | less",
    "OFTEN": "often | much | frequently | many times",
    "ALWAYS": "always | constantly | all the time | (every | each) single? time",
    "TO_ME": """(with | to | on | at | towards | for) me | (in | with | on | for | about) OUTPUT
        | (when | whenever) you? (talk | speak | write | reply | answer | notify | remind) (to | with)? me?
        | in your? tone | ALWAYS | at all | as (possible | you can) | than (that | this) | about it""",
    "SPEAK": "(talk | speak | write | answer | reply | respond | word things | say it) ((to | with) me)?",
    "BE": "be | sound | act | stay | get | go | become | remain",
    "GIVE": "give me? | show me? | send me | use | add | include | provide | bring back? | throw in | go into",
    "I_LIKE": """i (would | do)? (prefer | like | want | need | love | appreciate | enjoy)
        | i would rather (have | get | see) | (can | could | may) (i | we) (have | get)
        | i could (use | do with) | (how | what) about | let us have""",
    "I_DISLIKE": """i (do not | would not) (like | want | need | care for | enjoy | appreciate)
        | i (hate | dislike | can not stand | can do without) | i am (tired | sick | fed up) (of | with)""",
    "REQUEST": """(can | could | would | will) (you | we) (mind | be able to)? | do you (mind | think you can)
        | do you think you could | you (can | could | may | should | must | need to | have to | ought to)
        | I_LIKE (for? you to | it? (if | when) you (could | would)?)
        | i (wish | would rather | would prefer) that? you (would | could)? | try (to | and)? | let us
        | (it would be (nice | great | good | better) if | any chance | how about | why do not) you could?
        | feel free to | make sure (you | to) | be sure to | always | start | are it possible to | time to""",
    "REFUSAL": """do not ever? (keep | try to | bother)? | never | not | (stop | quit | avoid) (try to)?
        | you? (do not | no more long) (need | have) to | (there are)? no need to | you should not
        | I_DISLIKE (you to? | it? when you | how you | that you) | why (do | must) you (have to | keep)?""",
    "ANYTHING": """anything | things | stuff | something | everything | it | that | action~ | change~
        | (every | each | any) (single | little | small)? (thing | action | step | change)
        | the? (small | little | minor | routine) (things | stuff)""",
    "ACTING": "you? ((do | change | make | take | delete | run) any? ANYTHING? | act | go ahead | proceed)"
    " | ANYTHING",
    "LEAVE": "confirmation~ | permission | approval | (my | an) ok | consent | go ahead",
    "ASK": """ask me? ((for? my? LEAVE) | to (confirm | approve) | if i am sure | are you sure | questions)?
        | (double? check in? | confirm) with me | double check | (get | need | require | wait for) my? LEAVE
        | (make | let) me (confirm | approve) | prompt me | (pester | bug | nag | bother) me (for | with) LEAVE
        | run (things | it | everything) (by | past) me""",
    "STAY": "(stay~ | last~ | linger~ | remain~ | hang~ | stick~ | sit~ | show~) ON_SCREEN?",
    "ON_SCREEN": "up | around | open | visible | there | up? on (the | my)? screen | on",
    "VANISH": "vanish | vanishes | disappear~ | fade~ | close~ | (go | goes) away? | (flash | fly) by | are gone"
    " | come (in | up)? | arrive | clear | move",
    "LONGER": "for? (more long | a while)",
    "NORMAL": "normal | normally | default~ | usual | standard | regular | original | auto | automatic"
    " | neutral | medium | moderate | average | balanced",
    "RESET": "reset | restore | revert | clear | forget",
    "BACK": "(go | get | switch | change | set | put | come)? back to | (return | revert | reset) to",
    "SET": "set | change | switch | put | make | turn | use | keep | update",
}

FIELDS = {
    "verbosity": "verbosity | wordiness | (message | notification | reply | answer)? length | detail level?"
    " | (level | amount) of detail",
    "tone": "tone (of voice)? | voice | personality",
    "pace": "(popups | notification~)? (pace | pacing | speed | timing)",
    "confirmations": "confirmation~ (level | prompts)? | ask",
}

# Each cue is (field, value, whether it speaks for that value): {kind: pattern}.
# A QUALITY describes a manner wherever it stands, a TRAIT only when said of the assistant ("keep it warm" is
# about soup), and a FAULT is a complaint in itself. A THING is a noun, an ACT a verb phrase, and a SAYING
# is a whole clause.
CUES: dict[tuple[str, str, bool], dict[str, str]] = {
    ("verbosity", "brief", True): {
        "QUALITY": "(short | brief) and (sweet | simple | to the point) | short | brief | briefly | concise"
        " | concisely | succinct | succinctly | terse | snappy | pithy | compact | to the point",
        "TRAIT": "curt | minimal | crisp | tight",
        "THING": "brevity | one liners | (the? short | the? quick) version~",
        "ACT": """(shorten | trim | condense | tighten) IT (up | down)? | (cut | trim) IT down
            | (get | stick | come | cut) (straight | right)? to the (point | chase | essentials | basics | facts)
            | keep IT (simple | tight | minimal | quick | to (a minimum | (one | a) (line | sentence)))
            | make it quick | only? (give | tell | show) me only? the (gist | essentials | basics | headlines
            | highlights | bottom line | key points | facts)""",
        "SAYING": """tl dr | tldr | only? the (gist | essentials | headlines | highlights | facts) only?
            | short and sweet | straight? to the point | one (line | sentence) (are enough | only | max)""",
    },
    ("verbosity", "detailed", True): {
        "QUALITY": "detailed | verbose | long | thorough | thoroughly | in depth | descriptive | elaborate"
        " | informative | comprehensive | in (more | full | great | greater)? detail",
        "TRAIT": "full | specific | expansive | complete",
        "FAULT": "wordy | verbose | long winded | longwinded | lengthy | chatty | talkative | rambly | waffly",
        "THING": """detail~ | context | explanation~ | info | information | words | text | depth | verbosity
            | fluff | waffle | filler | chatter | chit chat | essays | walls of text | ramble | padding
            | (full | whole) (detail~ | picture | story) | (long | full) version""",
        "ACT": """(explain | over explain | overexplain) (things | everything | yourself)?
            (more? (fully | thoroughly) | in (more | full)? (detail | depth))? | elaborate | ramble on?
            | waffle on? | go on and on | spell (things | it | everything) out | (expand | flesh out) OUTPUT
            | (talk | say | write | tell me) (?=more|less|so|too|as|enough|a lot) | tell me everything""",
    },
    ("tone", "formal", True): {
        "QUALITY": "formal | formally | professional | professionally | businesslike | business like",
        "TRAIT": "polite | politely | proper | respectful | courteous | official | corporate",
        "FAULT": "stiff | stuffy | stilted | uptight | pompous | posh",
        "THING": "formality | formalities | professionalism | corporate speak",
    },
    ("tone", "formal", False): {
        "QUALITY": "casual | casually | informal | informally | conversational",
        "TRAIT": "relaxed | laid back | chill | familiar",
        "THING": "slang",
        "ACT": "loosen up",
    },
    ("tone", "witty", True): {
        "QUALITY": "witty | funny | humorous | playful | jokey | light hearted | lighthearted | cheeky",
        "TRAIT": "fun | amusing | entertaining | sarcastic | clever | silly | sassy | snarky | goofy | cute",
        "THING": "jokes | humour | wit | puns | quips | banter | sarcasm | wisecracks | comedy | sense of humour",
        "ACT": """joke around? | (crack | make | tell) (some | more | a few)? jokes | crack a joke
            | make me (laugh | smile) | lighten (up | the (mood | tone)) | have (a sense of humour
            | some fun with (it | OUTPUT)) | be a comedian | keep (it | things) (light | fun)""",
    },
    ("tone", "witty", False): {"TRAIT": "serious", "FAULT": "boring | dull | dry | bland | humourless"},
    ("tone", "empathetic", True): {
        "QUALITY": "empathetic | empathic | sympathetic | compassionate | supportive | encouraging | gentle"
        " | caring | friendly | reassuring",
        "TRAIT": "kind | nice | warm | warmly | gently | soft | softly | understanding | considerate | sensitive",
        "FAULT": "touchy feely | mushy | sappy | soppy | gushy | patronising | patronizing",
        "THING": "empathy | compassion | sympathy | warmth | kindness | encouragement | pep talks",
        "ACT": "(go | be | take it) (easy | easier) on me | soften (the | your) VOICE | coddle me | coddling me",
    },
    ("tone", "empathetic", False): {"TRAIT": "cold", "FAULT": "robotic | heartless | impersonal | uncaring"},
    ("tone", "direct", True): {
        "QUALITY": "direct | blunt | bluntly | straightforward | no nonsense | matter of fact | candid",
        "TRAIT": "frank | frankly | straight | directly | plain | plainly | upfront | up front | honest | assertive",
        "FAULT": "harsh | rude | abrupt | brusque | bossy",
        "THING": "straight talk | directness | bluntness",
        "ACT": "(give it to me | tell me | say it | tell it to me) straight | (tell | say) it (like | how | as) it are",
    },
    ("tone", "direct", False): {
        "FAULT": "vague | wishy washy | indirect",
        "THING": "sugarcoat | sugar (coat | coating) | pleasantries | niceties | nonsense | small talk",
        "ACT": "(sugarcoat | sugar (coat | coating)) (IT | anything)? | beat (around | about) the bush | hedge"
        " | mince your? words",
    },
    ("pace", "slow", True): {
        "QUALITY": "slow | slowly",
        "TRAIT": "leisurely | sluggish | far apart | spaced out",
        "THING": "(time | gap~ | space | pause~ | delay~) (between SHOWN | to read SHOWN?)",
        "ACT": """slow IT? down ((with | on)? OUTPUT | the pace)? | slow (the | your) pace | take your time
            | take (it | things) (slow | slowly) | (space | spread) ((SHOWN | things) (out | further apart)
            | out SHOWN) | (keep | leave | show | display | hold) (SHOWN | it) ON_SCREEN? LONGER
            | (let | make | have) SHOWN STAY LONGER? | leave (more | some) (time | space) between SHOWN
            | (leave | use | put)? (more long | bigger) (gaps | pauses) between SHOWN
            | wait LONGER between SHOWN | give me (a chance | more long) to read SHOWN?""",
        "SAYING": """I_LIKE? SHOWN (should | to | need to | could)? STAY LONGER
            | SHOWN (VANISH | are) (so | too) (fast | quickly | quick | soon | early | close together)
            | SHOWN VANISH before i (can | could | have | get to)? (read | finish reading | see) (them | it)?
            | SHOWN (do not | never | are not) (STAY | ON_SCREEN) for? long enough
            | i (can not | do not (have | get) enough? time to) read POPUPS (in time | (fast | quickly) enough
            | before they VANISH)?""",
    },
    ("pace", "fast", True): {
        "QUALITY": "fast | quickly | quick | speedy",
        "TRAIT": "brisk | rapid",
        "ACT": """speed IT? up (OUTPUT | the pace)? | (pick | step) up the pace | hurry (it | things)? up
            | rush (me | things | OUTPUT)? | (clear | dismiss | hide | close) POPUPS (sooner | more (fast | quickly))
            | (let | make | have) SHOWN VANISH (sooner | (so | more) (fast | quickly))""",
        "SAYING": """SHOWN (STAY | are ON_SCREEN) for? ((so | too) long | forever)
            | SHOWN (take too long to | are too slow to) VANISH | SHOWN VANISH too slowly
            | I_LIKE? SHOWN (should | to | need to | could) VANISH (sooner | more (fast | quickly))""",
    },
    ("confirmations", "strict", True): {
        "TRAIT": "cautious | (strict | careful) (about | with | on) LEAVE",
        "THING": "confirmations | confirmation (prompts | dialogs | requests | questions) | prompts"
        " | are you sure (prompts | questions | dialogs)",
        "ACT": """ASK ((about | for | on)? ANYTHING)? (ALWAYS | (MORE | SO) OFTEN?)?
            (first | beforehand | before ACTING?)? | confirm (everything | (every | each) (action | step))
            (with me)? first? | (confirm | check) (first | before ACTING) | confirm (?=more|less|so|too)""",
        "SAYING": "i (want | would like | prefer) to (be asked (first | before ACTING)"
        " | (confirm | approve) (everything | (every | each) action) first?)",
    },
    ("confirmations", "strict", False): {
        "ACT": """(go ahead and)? (do ANYTHING | act | go ahead | proceed | change ANYTHING)
            without (ASK | check | confirm | my? LEAVE) first? | use your own? (judgement | judgment)""",
        "SAYING": """only (ASK | confirm) (when | if | for | about) (it are | you)? (the)? (absolutely | strictly)?
            (necessary | needed | important | essential | risky | big | must | have to | need to | it matters)
            (things | stuff)? | (ask me? | confirm) only (when | if) (necessary | needed | it matters | you must)""",
    },
}

# A reason is about the user's patience or the assistant, so it holds nothing worth remembering.
REASON_WORDS = """
    i me my you your it they them this that these we a an the to of in on at for with so too all not no do can
    am are have had get got feel feeling been be need like want prefer hate know what mean up off out today
    tonight day morning week moment lately days time much enough long busy swamped tired exhausted stressed
    overwhelmed rush hurry rushed slammed work working meeting meetings read reading reader slow slowly fast
    keep miss missing trust annoying annoys annoy irritating distracting tiring exhausting boring bored weird
    old mood rough hard bad tough having down low sad anxious handle take understand follow focus concentrate
    trying try patience nerves driving crazy mad nuts friends funny fine ok better helps help finish see go
    make mistakes sure safe control surprises could use laugh things small screen skim only professional
    adult here there never barely essays everything headache
"""
