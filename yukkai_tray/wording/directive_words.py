"""The words that directives are made of.

Patterns are regular expressions over whole words: `word?` is optional, `word~` may end in s, a NAME is its
entry in GROUPS. They see text after SPELLINGS and FILLER: "a bit shorter, please" is "more short".
"""

# Each entry is the usual spelling, then the words that stand for it.
SPELLINGS = """you: u ya | your: ur yer | are: r is | please: pls plz | and: n | with: w | before: b4
    | were: was | you are: youre | you would: youd | you have: youve | i am: im | i would: id | i have: ive
    | it are: its | that are: thats | they are: theyre | there are: theres | let us: lets | it would: itd
    | ok: okay k | do not: dont doesnt didnt | are not: arent isnt | can not: cant cannot couldnt
    | less: fewer | more: greater | would not: wouldnt wont | should not: shouldnt mustnt neednt
    | give me: gimme | want to: wanna | have to: gotta | popups: popup toasts banners | messages: msgs
    | notifications: notifs | humour: humor | more short: shorter | more long: longer lengthier
    | more full: fuller richer | more wordy: wordier
    | more brief: briefer terser tighter snappier crisper leaner punchier | more chatty: chattier
    | more funny: funnier wittier sillier cheekier sassier | more kind: kinder nicer friendlier sweeter
    | more gentle: gentler | more soft: softer | more warm: warmer | more blunt: blunter straighter franker
    | more slow: slower | more fast: faster quicker speedier brisker | more strict: stricter | be: being
    | more simple: simpler | more light: lighter | more calm: calmer | joke: kidding | get: getting
    | keep: kept | trim: trimming | cut: cutting | drop: dropping | put: putting | tiptoe: tiptoeing
    | ramble: yap yapping babble babbling blather blathering"""
# Verbs that may be typed with -ing or, after "you", in the past tense: "I wish you joked more".
VERBS = """ask check confirm talk speak sound act keep try tell explain sugarcoat beat rush go send show add
    crack stay disappear vanish prompt do slow speed pester bug nag bother seek use give make write joke
    ramble waffle hedge require leave change take delete come move address remind notify tiptoe cushion soften
    include provide reply answer respond request fire space elaborate proceed communicate dance hurry
    shorten"""
PAST = "speak: spoke | write: wrote | give: gave | make: made | go: went | stop: stopped | leave: left"
FILLER = """please | kindly (?!, | to me | with me | when | and) | yukkai | (thanks | thank you) ((so
        | very) much | a lot | in advance)? | thx | ty | cheers | just | really | very | (far | way | much)
        (?=too|more|less) | maybe | perhaps | a (little | tiny | wee)? (bit | tad | touch) of? | a little
    | strictly | absolutely | unnecessarily | needlessly | a lot (?=more|less) | slightly | somewhat | kinda
    | (kind | sort) of | super | extra | extremely | totally | brutally | honestly | actually
    | seriously (?=,) | simply | possibly | even | quite | pretty | still | generally | from (now
        | here) on out? | (going | go) forward~ | in the? future | for now | right? now (?!and then) | anymore
    | any more long? (?=,) | again | instead (?!of) | by default | in general | (if | when | where) possible
    | if you (can | could | do not mind) (?=,) | for me | next time | for a change | nice and | (for
        | starting)? (today | tonight) (?=,) | every? now and then | (every)? once in a while | sometimes
    | occasionally | from time to time | lately | these days | at the moment | from this point on | henceforth
    | already | at all times | as a rule | (for a while | for the time be | until further notice | after all
        | though | too) (?=,) | truly | ((?<=pun) | (?<=joke)) or two | permanently | completely | entirely
    | considerably | altogether | whatsoever | ever (?!,) | (?<!would) (?<!i) rather (?!than)"""

GROUPS = {
    "MESSAGES": """notifications | popups | alerts | messages | reminders | replies | answers | responses
        | briefings | updates | summaries | explanations | nudges | notices | sentences | wording""",
    "OUTPUT": """all? of? (the | your | these | those)? MESSAGES | (what | everything) you (say | write) | my
            (notifications | alerts | reminders | briefings | popups) | (the | your | my) morning? briefing
        | your (answer | reply | response | message | text~ | write | words | output | communication~) | (each
            | every) (notification | popups | alert | message | reminder | reply | answer | response)""",
    "POPUPS": """all? (the | your | my | these | those | each | every)? (notification~ | popups | alert~
            | reminder~)""",
    # What only a sentence about the assistant would mention.
    "OWN": """your | yourself (?=be | sound) | (QUALITY | TRAIT) VOICE? from you | TALKING | notifications
        | popups | alerts | (each | every) (alert | notification) | NOTIFY me (?!of | about) | MESSAGES to me
        | what you (tell me | say) | (?<=to) QUALITY MESSAGES | you (to | were)? (be | sound) | you were
        | (QUALITY | TRAIT | FAULT | THING | VOICE) (with | towards) me | between us | (tone | manner
            | wording | register | style) | (respond | communicate) with""",
    "NOTIFY": "(talk | speak | write | reply | respond | communicate) (to | with) | address | notify",
    "TALKING": """(when | whenever | while | in? (how | the way)) (you (SPEAK | remind me? | message me
            | (tell | notify | alert | nudge | ping | warn | update) me | send me? MESSAGES) | NOTIFY me) ((of
            | about)? ANYTHING)?""",
    "NEGATION": "not | never | no | nothing | stop | quit | refrain | cease | hate | dislike | tired | sick",
    "REDUCTION": """less | without | enough | drop | skip | lose | ditch | avoid | spare | remove | reduce
        | disable | off | down | out | dispense | decrease | lower | cut | ease | minimum | minimise
        | minimize | limit | omit | scrap | rid | (dial | scale | hold | rein | pull) back""",
    "SHOWN": "POPUPS | OUTPUT | them | they",
    "VOICE": """tone | style | voice | language | english | manner | mode | wording | personality | pace
        | pacing | register""",
    "IT": "it | things | everything | them | stuff | OUTPUT | YOUR_VOICE",
    "YOUR_VOICE": "your VOICE | the (tone | style | pace | pacing | wording)",
    "SO": "so | too | as | that | this | overly | all | such",
    "MORE": "more | less",
    "OFTEN": "often | much | frequently | many times",
    "ALWAYS": "always | constantly | all the time | (every | each) single? time",
    "TO_ME": """(with | to | on | at | towards | for | around) me | (in | with | on | for | about) OUTPUT
        | TALKING | in your? tone | ALWAYS | at all | as (possible | you can) | than (that | this | usual)
        | about it | before ACTING | first | from you | (with | about) (everything | things) | (to | of
            | towards) my feelings | and nothing (else | more) | to read""",
    "SPEAK": """(talk | speak | write | answer | reply | respond | communicate | word things | say (it
            | things)) ((to | with) me)? | (address | treat) me | (phrase | word) (things | OUTPUT)""",
    "BE": "be | sound | act | stay | become | remain",
    "GIVE": """give me? | show me? | send me (?!the) | use | add | include | provide | bring back? | throw in
        | go into | inject | (sprinkle | chuck | toss | slip) in | sprinkle | aim for | hit me with
        | maintain""",
    "I_LIKE": """i (?!(like | love | enjoy | appreciate) your) (would | do | should)? (prefer | like | want
            | need | love | appreciate | enjoy | welcome) | i would not mind | i would rather (have | get
            | see) | (can | could | may) (i | we) (have | get) | i (could (use | do with) | only (want
            | need)) | (how | what) about | let us have""",
    "I_DISLIKE": """i (do not | would not) (like | want | need | care for | enjoy | appreciate) | i (hate
            | dislike | can not stand | can do without) | i am (tired | sick | fed up) (of | with) | i am not
            (in the mood for | a fan of) | i could do without | i have had enough of | i would rather not
            (have | get)""",
    "REQUEST": """(can | could | would | will) (you | we) (mind | be able to)? | do you (mind | think you can)
        | do you think you could | you (can | could | may | should | must | need to | have to | ought to)
        | I_LIKE (for? you to | it? (if | when) you (could | would)?) | i (wish | would rather
            | would prefer) that? you (would | could)? | try (to | and)? | let us | (it would be (nice | great
            | good | better) if | any chance | how about | why do not) you could? | do (?=be | try | feel
            | keep | make | use | ACT) | feel free to | you are (allowed | welcome | free) to | do not
            (be afraid | hesitate) to | it are (ok | fine) to | go back to (?=be | ACT) | make sure you
        | (make | be) sure to (?=ACT) | always | start | are it possible to""",
    "REFUSAL": """do not ever? (keep | try to | bother)? | never | not to? | no more (?=be) | (stop | quit
            | avoid | refrain from) (try to)? | (?<=can) skip | you? (do not | no more long) (need | have) to
        | (there are)? no need to | you (should | need | must) not | i (would (rather | prefer) | wish) you
            (do | would) not | I_DISLIKE (you to? | it? when you | how you | that you) | why (do
            | must) you ALWAYS? (have to | keep)?""",
    "ANYTHING": """anything | things | stuff | something | everything | it | that | action~ | change~ | (every
            | each | any) (single | little | small)? (thing | action | step | change) | the? (small | little
            | minor | routine | trivial | simple) (things | stuff | actions | changes) | all (actions
            | changes) | (everything | anything) you do""",
    "ACTING": """you? ((do | change | make | take | delete | run | touch) any? ANYTHING? | act | go ahead
            | proceed) | ANYTHING""",
    "LEAVE": """confirmation~ | permission | approval | (my | an | (?<=my)) ok | consent | go ahead | sign off
        | say so""",
    "ASK": """ask me? ((for? my? LEAVE) | whether i am sure | to (confirm | approve) | if i am sure
            | are you sure | (less | (so | too) many) (questions | confirmations) | for (less | (so
            | too) many) LEAVE)? | (double? check in? | confirm) ANYTHING? with me | double check | (get
            | need | wait for | seek) (my LEAVE | LEAVE from me) | require my? LEAVE | request my LEAVE
        | (make | let | have) me (confirm | approve) | consult me | prompt me (for LEAVE | to confirm)?
        | (pester | bug | nag | bother) me (for | with) LEAVE | run ANYTHING (by | past) me""",
    "STAY": "(stay~ | last~ | linger~ | remain~ | hang~ | stick~ | sit~ | show~) ON_SCREEN?",
    "ON_SCREEN": "up | around | open | visible | there | up? on (the | my)? screen | on",
    "VANISH": """are? (vanish | vanishes | disappear~ | fade~ | close~ | (go | goes) (away | by | past)?)
        | (flash | fly) by | are gone | are? come (in | up | at me)? | pop up | appear | arrive | clear
        | move""",
    "LONGER": """for? (a? more long (time | period)? | a while (more long)? | a? (few
            | couple of?) more seconds)""",
    "RARELY": """it are? (important | necessary | needed | essential | risky | serious | critical | matters)
        | necessary | needed | essential | you (must | have to | need to | are unsure) | the? (important
            | essential | risky | big | major | critical) (things | stuff | actions | changes | ones
            | decisions)?""",
    # Adjectives that say nothing here by themselves, but may stand beside one that does.
    "MILD": "more? (light | simple | fancy | clear | calm | clean | steady | easy | real | sharp)",
    "SNIPPET": """(one | a | a single | two | a few | a couple of? | one or two | 1 | 2) short? (line~
            | sentence~ | words) (or (two | less) | max | each)? | the bare? (essentials | basics
            | minimum)""",
    "NORMAL": """normal | normally | default~ | usual | standard | regular | original | auto | automatic
        | neutral | medium | moderate | ordinary | average | balanced""",
    "RESET": "reset | restore | revert | return | clear | forget | undo",
    "BACK": """(go | get | switch | change | set | put | come)? back to | (return | revert | reset) to
        | resume""",
    "SET": "set | change | switch | put | make | turn | use | keep | update | turn on | enable",
}
FIELDS = {
    "verbosity": """verbosity | wordiness | (message | notification | reply | answer)? length | detail level?
        | (level | amount) of detail""",
    "tone": "tone (of voice)? | voice | personality",
    "pace": "(popups | notification~ | alert)? (pace | pacing | speed | timing)",
    "confirmations": "(level of)? confirmation~ (level | prompts)? | ask",
}

# Each cue is (field, value, whether it speaks for that value): {kind: pattern}.
# A QUALITY is a manner wherever it stands, a TRAIT only when said of the assistant ("keep it warm" is about
# soup), a FAULT a complaint in itself. A THING is a noun, an ACT a verb phrase, a SAYING a whole clause.
CUES: dict[tuple[str, str, bool], dict[str, str]] = {
    ("verbosity", "brief", True): {
        "QUALITY": """(short | brief) and (sweet | simple | to the point) | short | brief | briefly
            | (?<=more) shortly | concise | concisely | succinct | succinctly | terse | snappy | pithy
            | compact | to the point | economical (?=with your)""",
        "TRAIT": "curt | sparse | thin | minimal | crisp | tight | lean | punchy | bite sized",
        "THING": """brevity | one liners | the? (short | quick) version~ | the (gist | key points
                | bottom line) | conciseness""",
        "ACT": """(limit | keep | trim | cut | boil | pare | restrict | cap) (IT | yourself) down? (to | under
                | at) SNIPPET | make OUTPUT SNIPPET | (shorten | trim | condense | tighten | abbreviate) IT
                (up | down)? | (cut | trim | pare) IT (down | back | in half) | (give it to me | say it
                | tell me) in SNIPPET | use as few words as (possible | you can) | get straight to it | (get
                | stick | come | cut) (straight | right)? to the (point (more (fast | quickly))? | chase
                | essentials | basics | facts) | keep IT (simple | tight | minimal | quick | to a minimum)
            | make it quick | only? (give | tell | show) me only? the (gist | essentials | basics | headlines
                | highlights | bottom line | key points | facts)""",
        "SAYING": """tl dr | tldr | (I_LIKE | only)? the (gist | essentials | headlines | highlights | facts
                | key points) only? | short and sweet | straight? to the point | SNIPPET (per (alert
                | notification | message | reminder))? (are (enough | plenty) | only | max | will do)
            | less are more | you (over explain | overexplain | ramble | waffle) ANYTHING? | OUTPUT (are
                | read) like? essays | OUTPUT are (long | detailed | more long than (they need to be
                | necessary | i (need | like)))""",
    },
    ("verbosity", "detailed", True): {
        "QUALITY": """detailed | verbose | long (?!to read SHOWN) | thorough | thoroughly | in depth
            | descriptive | elaborate | informative | comprehensive | in (more | full | great)? detail""",
        "TRAIT": "full | specific | expansive | complete",
        "FAULT": """wordy | verbose | long winded | longwinded | lengthy | chatty | talkative | rambly
            | waffly""",
        "THING": """detail~ | context | explanation~ | (?<!no) (info | information | words) | depth
            | verbosity | ((?<=much) | (?<=less)) (text | talk) | fluff | filler | chatter | chit chat
            | essays | walls of text | ramble | padding | (full | whole) (detail~ | picture | story) | (long
                | full) version | wordiness | (?<=more) background | specifics | whole paragraph~ | length
                (?=of your) | (message | notification | reply | answer) length""",
        "ACT": """(over? explain | overexplain | (walk | talk) me through) (things | everything | stuff
                | yourself | your reasoning)? (more? (fully | thoroughly) | in (more | full)? (detail | depth)
                | in full)? | elaborate | ramble on? | waffle on? | go on (and on | (?=so|too)) | spell
                (things | it | everything) out | (expand on? | flesh out) (OUTPUT | things) | (talk | say
                | tell me) (?=more|less|so|too|as|enough|a lot) | write (?=so|too) | tell me (everything | the
                (whole | full) story) | (go | dig) deeper""",
    },
    ("verbosity", "detailed", False): {
        "ACT": "leave (anything | the? details) out | (hold back | skimp) on the? detail~"
    },
    ("tone", "formal", True): {
        "QUALITY": "formal | formally | professional | professionally | businesslike | business like",
        "TRAIT": "polite | politely | proper | respectful | courteous | official | corporate | polished",
        "FAULT": "stiff | stuffy | stilted | uptight | pompous | posh",
        "THING": "formality | formalities | professionalism | corporate speak",
        "ACT": "mind your manners | (talk | speak) (to me)? like a professional",
        "SAYING": "go formal | I_LIKE to be (addressed | spoken to) more? (formally | professionally)",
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
        "THING": """jokes | humour | wit | pun~ | quips | banter | sarcasm | wisecracks | comedy act?
            | sense of humour | a joke (?=in OUTPUT | into OUTPUT) | witty (remarks | comments | one liners)
            | levity | sass | snark | playfulness | gags | wordplay | silliness""",
        "ACT": """joke around? (with me)? | (crack | make | tell) (some | more | a few)? (jokes | puns
                | quips) | (crack | make | tell | add | (throw | slip | chuck | toss) in) (a | the (odd
                | occasional)) joke | make me (laugh | smile) | lighten (up | the mood | YOUR_VOICE)
                (with some? humour)? | have (a sense of humour | some fun with (it | OUTPUT)) | be a comedian
            | keep (it | things) (light | fun)""",
        "SAYING": "you are no fun | (go | get) (witty | funny | playful)",
    },
    ("tone", "witty", False): {"TRAIT": "serious", "FAULT": "boring | dull | dry | bland | humourless"},
    ("tone", "empathetic", True): {
        "QUALITY": """empathetic | empathic | sympathetic | compassionate | supportive | encouraging | gentle
            | caring | friendly | reassuring | comforting | empathetically""",
        "TRAIT": """kind | kindly | nice | warm | warmly | gently | soft | softly | understanding
            | considerate | sensitive | sweet (?=with me | to me) | tender | soothing | patient (?=with me
                | and)""",
        "FAULT": "touchy feely | mushy | sappy | soppy | gushy | patronising | patronizing",
        "THING": """empathy | compassion | sympathy | warmth | kindness | encouragement | pep talks
            | (?<=more) (understanding | patience)""",
        "ACT": """(go | be | take it) (easy | easier | more? gentle) on me | soften (YOUR_VOICE | OUTPUT)
            | coddle me | coddling me""",
    },
    ("tone", "empathetic", False): {
        "TRAIT": "cold",
        "FAULT": "robotic | heartless | impersonal | uncaring | hard on me",
    },
    ("tone", "direct", True): {
        "QUALITY": "direct | blunt | bluntly | straightforward | no nonsense | matter of fact | candid",
        "TRAIT": """frank | frankly | straight up? | real (?=with me) | directly | plain | plainly | upfront
            | up front | honest | assertive""",
        "FAULT": "harsh | rude | abrupt | brusque | bossy",
        "THING": "straight talk | directness | bluntness",
        "ACT": """(give it to me | tell me | say it | tell it to me) (straight | bluntly | plainly) | (tell
                | say) (it | me) (like | how | as) it are""",
    },
    ("tone", "direct", False): {
        "FAULT": "vague | wishy washy | indirect",
        "THING": "sugarcoat | sugar (coat | coating) | pleasantries | niceties | nonsense | small talk",
        "ACT": """(sugarcoat | sugar (coat | coating)) (IT | anything (you (say | tell me))?)? | beat (around
                | about) the bush | hedge | mince your? words | (soften | cushion) (things | the blow
                | everything) | (tiptoe | dance) around (things | me) | (?<=stop) tiptoe around
            | dress things up | pull (any | your)? punches | spare my feelings""",
    },
    ("pace", "slow", True): {
        "QUALITY": "slow | slowly",
        "TRAIT": "leisurely | sluggish | far apart | spaced out",
        "THING": """(time | gap~ | space | pause~ | delay~) (between SHOWN | to read (SHOWN | things)?
                | SHOWN STAY)""",
        "ACT": """slow IT? down ((with | on)? OUTPUT | the pace)? | (slow | reduce | lower | ease up on) (the
                | your) pace | (?<=need to) go slow | take your time | take (it | things) more? (slow
                | slowly) | (space | spread) ((SHOWN | things) (out | further apart) | out SHOWN) | (keep
                | leave | show | display | hold) (SHOWN | it) ON_SCREEN? (LONGER | for? SO long) | (let | make
                | have) SHOWN STAY LONGER? | leave (more | some) (time | space) between SHOWN | (leave | use
                | put)? (more long | bigger) (gaps | pauses) between SHOWN | wait (LONGER
                | SO long) between SHOWN | give me (a chance | LONGER) to read SHOWN?""",
        "SAYING": """I_LIKE LONGER to read SHOWN | (I_LIKE | can | could)? SHOWN (should | to | need to
                | could)? STAY LONGER | SHOWN (VANISH | are) (so | too) (fast | quickly | quick | soon | early
                | close together) | SHOWN VANISH before i (can | could | have | get to | (have had? | get)
                (time | a chance) to)? (read | finish reading | see) (them | it)? | SHOWN (do not | never
                | are not) (STAY | ON_SCREEN) for? long enough | i (can not | do not (have
                | get) enough? time to) read POPUPS (in time | (fast | quickly) enough
                | before they VANISH)?""",
    },
    ("pace", "fast", True): {
        "QUALITY": "(?<!act) fast | (?<!act) quickly | quick | speedy",
        "TRAIT": "brisk | rapid | swift | swiftly",
        "ACT": """speed IT? up (OUTPUT | YOUR_VOICE)? | ((pick | step) up | increase) (the | your) pace
            | quicken YOUR_VOICE | hurry (it | things)? up | hurry me | (?<=stop) hurry | rush (me | things
                | OUTPUT)? | (clear | dismiss | hide | close | get rid of) POPUPS (sooner | (more | so) (fast
                | quickly | soon)) | (show | send | fire | throw) POPUPS (at me)? (so | too | more) (fast
                | quickly) | (show | display | keep | leave) POPUPS ON_SCREEN? for (a more short time
                | less time) | (shorten | reduce | cut) the (gap~ | time | pause~ | delay~) between SHOWN
            | get POPUPS off (the | my) screen (sooner | more fast) | (let | make | have) SHOWN VANISH (sooner
                | (so | more) (fast | quickly))""",
        "SAYING": """SHOWN (STAY | are ON_SCREEN) for? ((so | too) long | forever) | SHOWN (take (too long
                | forever | ages) to | are too slow to) VANISH | SHOWN VANISH too slowly | (I_LIKE | can
                | could)? SHOWN (should | to | need to | could)? VANISH (sooner | more (fast | quickly))""",
    },
    ("confirmations", "strict", True): {
        "TRAIT": "cautious | more careful | (strict | careful) (about | with | on) LEAVE",
        "THING": """confirmation (prompts | dialogs | requests | questions) | confirmations | prompts
            | (?<!no) confirmation | are you sure (prompts | questions | dialogs | popups)?""",
        "ACT": """ASK ((about | for | on)? ANYTHING)? (first | beforehand | before ACTING?)? | confirm
                (everything | (every | each) single? (action | step | thing | change)) (with me)? first?
            | (confirm | check) (first | before ACTING) | confirm (?=more|less|so|too)""",
        "SAYING": """i (want | would like | prefer) to (be (asked | consulted) (first | before ACTING)
                | (confirm | approve) (everything (you do)? | (every | each) (action | change | step)) first?)
            | always confirm | I_LIKE a? confirmation (for | before | on) ANYTHING | do nothing (without (ASK
                | my LEAVE) | (unless | until) i (confirm | approve))""",
    },
    ("confirmations", "strict", False): {
        "ACT": """(go ahead and)? ((do | change | touch | make | take | delete) any? ANYTHING | act | go ahead
                | proceed | get on with it) ((without | before) (ASK | check | confirm | my? LEAVE) first?
                | (unless | until) i (say so | confirm | approve)) | use your own? (judgement | judgment)""",
        "SAYING": """REQUEST* (only (ASK | confirm) first? | (ASK | confirm) first? only) (when | if | for
                | about | before | on)? RARELY | do not (ASK | confirm) (unless | except (for | when)) RARELY
            | (ASK | confirm) as (little | rarely) as (possible | you can) | (no need to | stop) confirm
            | less (ask | confirm) | you do not (need | require) my LEAVE | (I_DISLIKE to?
                | i would rather not) be asked (to confirm ANYTHING?)? TO_ME? | (i do not need to
                | I_DISLIKE to?) (confirm | approve) ANYTHING""",
    },
}
# Words that name no topic: a clause made of these and one cue can only be about the assistant.
PLAIN_VERBS = """be sound act stay become remain give show send use add include provide bring throw inject
    sprinkle talk speak write answer reply respond communicate say tell address treat phrase word keep make
    put have go deliver display present move take adopt maintain switch change stick default aim explain
    remind notify alert mix work slip pack employ offer set get try do feel let allow increase raise boost
    turn liven spice come leave start continue drop skip lose ditch avoid spare remove reduce disable dispense
    decrease lower cut ease minimise minimize limit omit scrap dial scale hold rein pull tone stop quit
    refrain cease never"""
PLAIN_WORDS = """i me my you your yourself it them that this these those what there us a an the some any all
    each every few lot lots plenty of in into to at with for from on up over through about between towards as
    so than if when whenever while how are am were would could should can will must may might need needs want
    prefer like love wish rather appreciate appreciated expect grateful happy happier glad safer better best
    nice good great fine ok welcome helpful help suit suits find think seem seems sounds more less much many
    too enough not no nothing without off down out back rid minimum hate dislike tired sick only always
    possible such overly little time times occasional odd usual things stuff everything anything way approach
    words level amount side remarks comments english free sure first often given style voice language manner
    mode wording personality pace pacing register notification message reminder response notifications popups
    alerts messages reminders replies answers responses briefings briefing updates summaries explanations
    nudges notices sentences phrasing delivery communication read ahead"""
# A reason is about the user's patience or the assistant, so it needs only these and PLAIN_WORDS.
REASON_WORDS = """they we do have had get got feel feeling been be know mean today tonight day morning week
    moment lately days long busy swamped exhausted stressed overwhelmed rush hurry rushed slammed work working
    meeting meetings reading reader slow slowly fast keep miss missing trust annoying annoys annoy irritating
    distracting tiring exhausting boring bored weird old mood rough hard bad tough having low sad anxious
    handle take understand follow focus concentrate try patience nerves driving crazy mad nuts friends funny
    helps finish see go phone why make mistakes safe control surprises use laugh small screen skim
    professional adult here never barely essays headache quick overloaded buried frazzled drained sleepy upset
    unwell struggling distracted deadline easier easy clear vanish disappear before happening lectures class
    exams kids shift duty commuting travelling ill flustered learn new fragile beg hold feelings enjoy joke
    plain speak"""
