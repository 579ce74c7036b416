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
    "change": "changing",
    "take": "taking",
    "delete": "deleting",
    "come": "coming",
    "move": "moving",
    "keep": "kept",
}
# Verbs that take -ing without a change of spelling.
VERBS = """
        ask check confirm talk speak sound act keep try tell explain sugarcoat beat rush go send show
        add crack stay disappear vanish prompt do slow speed pester bug nag bother seek"""
FILLER = """
    please | kindly (?!,) | yukkai | (thanks | thank you) ((so | very) much | a lot | in advance)? | thx
    | ty | cheers | just | really | very | (far | way | much) (?=too|more|less) | maybe | perhaps
    | a (little | tiny | wee)? (bit | tad | touch) of? | a little | strictly | absolutely | unnecessarily
    | needlessly | a lot (?=more|less) | slightly | somewhat | kinda | (kind | sort) of | super | extra
    | extremely | totally | brutally | honestly | actually | seriously (?=,) | simply | possibly | even
    | quite | pretty | still | generally | from (now | here) on out? | (going | go) forward~
    | in the? future | for now | right? now | anymore | any more (?=,) | again | instead (?!of)
    | by default | in general | (if | when | where) possible | if you (can | could | do not mind) (?=,)
    | for me | next time | for a change | nice and | (for | starting)? (today | tonight) (?=,)
    | every? now and then | (every)? once in a while | sometimes | occasionally | from time to time
    | lately | these days | at the moment | from this point on | henceforth"""

GROUPS = {
    "MESSAGES": """notifications | popups | alerts | messages | reminders | replies | answers | responses
        | briefings | updates | summaries | explanations | nudges | notices | sentences | wording""",
    "OUTPUT": """all? of? (the | your | these | those)? MESSAGES
        | my (notifications | alerts | reminders | briefings | popups)
        | your (answer | reply | response | message | text~ | write) | (the | your | my) morning? briefing""",
    "POPUPS": "all? (the | your | my | these | those)? (notification~ | popups | alerts | reminders)",
    "SHOWN": "POPUPS | OUTPUT | them | they",
    "VOICE": "tone | style | voice | language | manner | mode | wording | personality | pace | pacing",
    "IT": "it | things | everything | them | stuff | OUTPUT | YOUR_VOICE",
    "YOUR_VOICE": "your VOICE | the (tone | style | pace | pacing | wording)",
    "SO": "so | too | as | that | this | overly | all | such",
    "MORE": "more | less",
    "OFTEN": "often | much | frequently | many times",
    "ALWAYS": "always | constantly | all the time | (every | each) single? time",
    "TO_ME": """(with | to | on | at | towards | for) me | (in | with | on | for | about) OUTPUT
        | (when | whenever) you? (talk | speak | write | reply | answer | notify | remind) (to
            | with)? me? | in your? tone | ALWAYS | at all | as (possible | you can) | than (that | this)
        | about it | before ACTING | first""",
    "SPEAK": """
        (talk | speak | write | answer | reply | respond | word things | say (it | things)) ((to
            | with) me)? | (address | treat) me | (phrase | word) (things | OUTPUT)""",
    "BE": "be | sound | act | stay | become | remain",
    "GIVE": """give me? | show me? | send me | use | add | include | provide | bring back? | throw in
        | go into | inject""",
    "I_LIKE": """i (would | do)? (prefer | like | want | need | love | appreciate | enjoy)
        | i would rather (have | get | see) | (can | could | may) (i | we) (have | get)
        | i (could (use | do with) | only (want | need)) | (how | what) about | let us have""",
    "I_DISLIKE": """i (do not | would not) (like | want | need | care for | enjoy | appreciate)
        | i (hate | dislike | can not stand | can do without) | i am (tired | sick | fed up) (of | with)
        | i am not (in the mood for | a fan of) | i could do without | i would rather not (have | get)""",
    "REQUEST": """(can | could | would | will) (you | we) (mind | be able to)?
        | do you (mind | think you can) | do you think you could
        | you (can | could | may | should | must | need to | have to | ought to)
        | I_LIKE (for? you to | it? (if | when) you (could | would)?)
        | i (wish | would rather | would prefer) that? you (would | could)? | try (to | and)? | let us
        | (it would be (nice | great | good | better) if | any chance | how about | why do not) you could?
        | feel free to | make sure you | (make | be) sure to (?=ACT) | always | start | are it possible to""",
    "REFUSAL": """do not ever? (keep | try to | bother)? | never | not | no more (?=be)
        | (stop | quit | avoid) (try to)? | you? (do not | no more long) (need | have) to
        | (there are)? no need to | you should not
        | i (would (rather | prefer) | wish) you (do | would) not
        | I_DISLIKE (you to? | it? when you | how you | that you)
        | why (do | must) you ALWAYS? (have to | keep)?""",
    "ANYTHING": """anything | things | stuff | something | everything | it | that | action~ | change~
        | (every | each | any) (single | little | small)? (thing | action | step | change)
        | the? (small | little | minor | routine) (things | stuff)""",
    "ACTING": """
        you? ((do | change | make | take | delete | run) any? ANYTHING? | act | go ahead | proceed)
        | ANYTHING""",
    "LEAVE": "confirmation~ | permission | approval | (my | an) ok | consent | go ahead",
    "ASK": """
        ask me? ((for? my? LEAVE) | to (confirm | approve) | if i am sure | are you sure | (less
            | (so | too) many) (questions | confirmations) | for (less | (so | too) many) LEAVE)?
        | (double? check in? | confirm) with me | double check | (get | need | wait for) my LEAVE
        | require my? LEAVE | (make | let) me (confirm | approve) | prompt me
        | (pester | bug | nag | bother) me (for | with) LEAVE
        | run (things | it | everything) (by | past) me""",
    "STAY": "(stay~ | last~ | linger~ | remain~ | hang~ | stick~ | sit~ | show~) ON_SCREEN?",
    "ON_SCREEN": "up | around | open | visible | there | up? on (the | my)? screen | on",
    "VANISH": """are? (vanish | vanishes | disappear~ | fade~ | close~ | (go | goes) (away | by | past)?)
        | (flash | fly) by | are gone | are? come (in | up | at me)? | pop up | appear | arrive | clear
        | move""",
    "LONGER": "for? (more long | a while (more long)?)",
    "NORMAL": """normal | normally | default~ | usual | standard | regular | original | auto | automatic
        | neutral | medium | moderate | average | balanced""",
    "RESET": "reset | restore | revert | clear | forget | undo",
    "BACK": "(go | get | switch | change | set | put | come)? back to | (return | revert | reset) to",
    "SET": "set | change | switch | put | make | turn | use | keep | update",
}

FIELDS = {
    "verbosity": """verbosity | wordiness | (message | notification | reply | answer)? length
        | detail level? | (level | amount) of detail""",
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
        "QUALITY": """(short | brief) and (sweet | simple | to the point) | short | brief | briefly
            | concise | concisely | succinct | succinctly | terse | snappy | pithy | compact
            | to the point""",
        "TRAIT": "curt | minimal | crisp | tight",
        "THING": """brevity | one liners | the? (short | quick) version~
            | the (gist | key points | bottom line)""",
        "ACT": """(shorten | trim | condense | tighten) IT (up | down)? | (cut | trim) IT down
            | (get | stick | come | cut) (straight | right)? to the (point | chase | essentials
                | basics | facts)
            | keep IT (simple | tight | minimal | quick | to (a minimum | (one | a) (line | sentence)))
            | make it quick
            | only? (give | tell | show) me only? the (gist | essentials | basics | headlines
                | highlights | bottom line | key points | facts)""",
        "SAYING": """tl dr | tldr
            | (I_LIKE | only)? the (gist | essentials | headlines | highlights | facts) only?
            | short and sweet | straight? to the point | one (line | sentence) (are enough | only | max)
            | less are more | you (over explain | overexplain | ramble | waffle) ANYTHING?
            | OUTPUT are (long | detailed)""",
    },
    ("verbosity", "detailed", True): {
        "QUALITY": """detailed | verbose | long | thorough | thoroughly | in depth | descriptive
            | elaborate | informative | comprehensive | in (more | full | great | greater)? detail""",
        "TRAIT": "full | specific | expansive | complete",
        "FAULT": """wordy | verbose | long winded | longwinded | lengthy | chatty | talkative | rambly
            | waffly""",
        "THING": """detail~ | context | explanation~ | (?<!no) (info | information | words) | depth
            | verbosity | ((?<=much) | (?<=less)) (text | talk) | fluff | filler | chatter | chit chat
            | essays | walls of text | ramble | padding | (full | whole) (detail~ | picture | story)
            | (long | full) version""",
        "ACT": """
            (over? explain | overexplain | (walk | talk) me through) (things | everything
                | yourself)? (more? (fully | thoroughly) | in (more | full)? (detail | depth))?
            | elaborate | ramble on? | waffle on? | go on (and on | (?=so|too))
            | spell (things | it | everything) out | (expand on? | flesh out) (OUTPUT | things)
            | (talk | say | tell me) (?=more|less|so|too|as|enough|a lot) | write (?=so|too)
            | tell me everything | (go | dig) deeper""",
    },
    ("verbosity", "detailed", False): {
        "ACT": "leave (anything | the? details) out | hold back on the? detail~"
    },
    ("tone", "formal", True): {
        "QUALITY": "formal | formally | professional | professionally | businesslike | business like",
        "TRAIT": "polite | politely | proper | respectful | courteous | official | corporate",
        "FAULT": "stiff | stuffy | stilted | uptight | pompous | posh",
        "THING": "formality | formalities | professionalism | corporate speak",
        "ACT": "mind your manners",
    },
    ("tone", "formal", False): {
        "QUALITY": "casual | casually | informal | informally | conversational",
        "TRAIT": "relaxed | laid back | chummy | chill | familiar",
        "THING": "slang",
        "ACT": "loosen up",
    },
    ("tone", "witty", True): {
        "QUALITY": "witty | funny | humorous | playful | jokey | light hearted | lighthearted | cheeky",
        "TRAIT": "fun | amusing | entertaining | sarcastic | clever | silly | sassy | snarky | goofy | cute",
        "THING": """jokes | humour | wit | pun~ | quips | banter | sarcasm | wisecracks | comedy
            | sense of humour""",
        "ACT": """joke around? | (crack | make | tell) (some | more | a few)? jokes
            | (crack | make | tell | add | throw in) (a | the odd) joke | make me (laugh | smile)
            | lighten (up | the (mood | tone)) | have (a sense of humour | some fun with (it | OUTPUT))
            | be a comedian | keep (it | things) (light | fun)""",
        "SAYING": "you are no fun",
    },
    ("tone", "witty", False): {"TRAIT": "serious", "FAULT": "boring | dull | dry | bland | humourless"},
    ("tone", "empathetic", True): {
        "QUALITY": """empathetic | empathic | sympathetic | compassionate | supportive | encouraging
            | gentle | caring | friendly | reassuring""",
        "TRAIT": """kind | kindly | nice | warm | warmly | gently | soft | softly | understanding
            | considerate | sensitive | patient (?=with me)""",
        "FAULT": "touchy feely | mushy | sappy | soppy | gushy | patronising | patronizing",
        "THING": "empathy | compassion | sympathy | warmth | kindness | encouragement | pep talks",
        "ACT": """(go | be | take it) (easy | easier | more? gentle) on me | soften YOUR_VOICE | coddle me
            | coddling me""",
    },
    ("tone", "empathetic", False): {
        "TRAIT": "cold",
        "FAULT": "robotic | heartless | impersonal | uncaring | hard on me",
    },
    ("tone", "direct", True): {
        "QUALITY": "direct | blunt | bluntly | straightforward | no nonsense | matter of fact | candid",
        "TRAIT": """frank | frankly | straight | directly | plain | plainly | upfront | up front | honest
            | assertive""",
        "FAULT": "harsh | rude | abrupt | brusque | bossy",
        "THING": "straight talk | directness | bluntness",
        "ACT": """(give it to me | tell me | say it | tell it to me) straight
            | (tell | say) it (like | how | as) it are""",
    },
    ("tone", "direct", False): {
        "FAULT": "vague | wishy washy | indirect",
        "THING": "sugarcoat | sugar (coat | coating) | pleasantries | niceties | nonsense | small talk",
        "ACT": """(sugarcoat | sugar (coat | coating)) (IT | anything)? | beat (around | about) the bush
            | hedge | mince your? words | soften things""",
    },
    ("pace", "slow", True): {
        "QUALITY": "slow | slowly",
        "TRAIT": "leisurely | sluggish | far apart | spaced out",
        "THING": "(time | gap~ | space | pause~ | delay~) (between SHOWN | to read SHOWN?)",
        "ACT": """slow IT? down ((with | on)? OUTPUT | the pace)?
            | (slow | reduce | lower | ease up on) (the | your) pace | take your time
            | take (it | things) more? (slow | slowly)
            | (space | spread) ((SHOWN | things) (out | further apart) | out SHOWN)
            | (keep | leave | show | display | hold) (SHOWN | it) ON_SCREEN? (LONGER | for? SO long)
            | (let | make | have) SHOWN STAY LONGER? | leave (more | some) (time | space) between SHOWN
            | (leave | use | put)? (more long | bigger) (gaps | pauses) between SHOWN
            | wait LONGER between SHOWN | give me (a chance | more long) to read SHOWN?""",
        "SAYING": """(I_LIKE | can | could)? SHOWN (should | to | need to | could)? STAY LONGER
            | SHOWN (VANISH | are) (so | too) (fast | quickly | quick | soon | early | close together)
            | SHOWN VANISH before i (can | could | have | get to)? (read | finish reading | see)
                (them | it)? | SHOWN (do not | never | are not) (STAY | ON_SCREEN) for? long enough
            | i (can not | do not (have | get) enough? time to) read POPUPS (in time | (fast
                | quickly) enough | before they VANISH)?""",
    },
    ("pace", "fast", True): {
        "QUALITY": "fast | quickly | quick | speedy",
        "TRAIT": "brisk | rapid",
        "ACT": """speed IT? up (OUTPUT | the pace)? | ((pick | step) up | increase) (the | your) pace
            | hurry (it | things)? up | rush (me | things | OUTPUT)?
            | (clear | dismiss | hide | close) POPUPS (sooner | more (fast | quickly))
            | (show | send) POPUPS (so | too | more) (fast | quickly)
            | get POPUPS off (the | my) screen (sooner | more fast)
            | (let | make | have) SHOWN VANISH (sooner | (so | more) (fast | quickly))""",
        "SAYING": """SHOWN (STAY | are ON_SCREEN) for? ((so | too) long | forever)
            | SHOWN (take too long to | are too slow to) VANISH | SHOWN VANISH too slowly
            | I_LIKE? SHOWN (should | to | need to | could) VANISH (sooner | more (fast | quickly))""",
    },
    ("confirmations", "strict", True): {
        "TRAIT": "cautious | more careful | (strict | careful) (about | with | on) LEAVE",
        "THING": """confirmation (prompts | dialogs | requests | questions) | confirmations | prompts
            | (?<!no) confirmation | are you sure (prompts | questions | dialogs)""",
        "ACT": """ASK ((about | for | on)? ANYTHING)? (first | beforehand | before ACTING?)?
            | confirm (everything | (every | each) (action | step)) (with me)? first?
            | (confirm | check) (first | before ACTING) | confirm (?=more|less|so|too)""",
        "SAYING": """
            i (want | would like | prefer) to (be asked (first | before ACTING) | (confirm | approve)
                (everything | (every | each) action) first?) | always confirm""",
    },
    ("confirmations", "strict", False): {
        "ACT": """
            (go ahead and)? (do ANYTHING | act | go ahead | proceed | change ANYTHING) (without (ASK
                | check | confirm | my? LEAVE) first? | (unless | until) i (say so | confirm | approve))
            | use your own? (judgement | judgment)""",
        "SAYING": """
            only (ASK | confirm) (when | if | for | about) (it are | you)? the? (necessary | needed
                | important | essential | risky | big | must | have to | need to | it matters) (things
                | stuff)?
            | (ask me? | confirm) only (when | if) (necessary | needed | it matters | you must)
            | (no need to | stop) confirm | less ask | you do not (need | require) my LEAVE
            | I_DISLIKE to? be asked | (i do not need to | I_DISLIKE) confirm ANYTHING""",
    },
}

# A reason is about the user's patience or the assistant, so it holds nothing worth remembering.
REASON_WORDS = """
    i me my you your it they them this that these we a an the to of in on at for with so too all not
    no do can am are have had get got feel feeling been be need like want prefer hate know what mean
    up off out today tonight day morning week moment lately days time much enough long busy swamped
    tired exhausted stressed overwhelmed rush hurry rushed slammed work working meeting meetings read
    reading reader slow slowly fast keep miss missing trust annoying annoys annoy irritating
    distracting tiring exhausting boring bored weird old mood rough hard bad tough having down low
    sad anxious handle take understand follow focus concentrate try patience nerves driving crazy mad
    nuts friends funny fine ok better helps help finish see go phone why about into make mistakes
    sure safe control surprises could use laugh things small screen skim only professional adult here
    there never barely essays everything headache quick overloaded buried frazzled drained sleepy
    upset unwell struggling distracted deadline lot easier easy clear vanish disappear before
    happening learn new"""
