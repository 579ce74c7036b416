from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yukkai_tray.domain.settings import STYLE, Settings
from yukkai_tray.talk.style import MAX_WORDS, directive_in

DEFAULTS = "verbosity=normal tone=auto pace=normal confirmations=standard"
DIRECTIVES = {
    "verbosity=brief": """
        keep it short | Keep it short, I'm busy | BE BRIEF | could you be a bit more concise?
        shorter please | I prefer shorter notifications | you’re too wordy | youre way too verbose
        you talk too much | less detail please | stop rambling | get to the point | fewer words 🙏
        cut the fluff | tl;dr | don't be so long-winded | your messages are too long
        short and sweet, please | spare me the details | I don't need so much detail
        just give me the gist | make your replies shorter from now on
        would you mind keeping things brief? | verbosity: brief | talk less | too much text | brief please
        keep it short because I have no time | keep it short im in a rush | no need to explain everything
        Can you keep your notifications short? | Less talk please
        I don't have time to read all this, keep it brief | Too wordy! | one line is enough
        Make it snappy | Say less | Stop writing essays | You over-explain everything | use fewer words
        I'd rather you kept it short | Please be as brief as possible | Just the facts | cut it down a bit
        Your notifications are a bit long | be less chatty | don't go on so much
        I wish you were more concise | I like my alerts short | Keep messages to one sentence
        shorter is better | the briefings are far too detailed | don't give me so many details
        Brevity please | I only want the essentials | Try keeping it shorter | switch to brief mode
        too many words | stop with the long messages | no long explanations | keep it brief today
        Keep the notifications nice and short | please stop being so wordy
        Could you make your alerts less wordy? | I'd like less detail | shorter messages, thanks
        Stop over-explaining | You write too much | cut back on the detail | Don't be so chatty
        keep it brief, ok? | condense your messages | I just want the headlines
        be less verbose going forward | Your replies are too lengthy | Can we keep things concise?
        that's too much information | keep it short, I'm about to go into a meeting | tighten it up
        I prefer you to be brief | don't use so many words | stop waffling | no more long messages
        Less wordy, more concise | shorter pls 😅
    """,
    "verbosity=detailed": """
        be more detailed | give me more detail | more context please | I'd like longer answers
        explain more | can you go into more detail? | your alerts are too short | not enough detail
        set verbosity to high | you don't give me enough information | I want you to be more thorough
        please elaborate | tell me more | I like detailed explanations | you're too terse
        don't skip the details | I want more details | I need more information in your alerts
        Be as detailed as you can | Give me the full picture | Could you explain things in more depth?
        be verbose | Longer messages are fine | don't leave anything out | I'd like a bit more explanation
        say more | I want all the details | your replies could use more detail | details please
        be more wordy | walk me through things in detail | give me more information
        more details in your notifications please | I want longer explanations | Explain things more fully
        be more thorough from now on | can I get more detail? | I'd prefer more detailed messages
        you're not detailed enough | expand on things more | tell me more each time
    """,
    "verbosity=normal": """
        don't be so brief | normal length please | reset verbosity | go back to normal length messages
        stop being so terse | set the verbosity back to normal | you don't have to keep it short anymore
    """,
    "tone=formal": """
        be more formal | tone: formal | use a professional tone | speak formally, please
        you're too casual | Please keep it professional. | switch to a formal tone
        I'd prefer a more formal style | no slang | don't be so informal with me
        change your tone to formal | Address me formally | keep things strictly professional
        Formal tone from now on | talk to me in a formal way | I'd like you to sound more businesslike
        mind your manners | be polite and professional | make the tone more formal | please be formal
        Use a more formal tone with me | sound more professional | I want a formal tone
        Talk to me formally | your tone is too casual | keep a professional tone
    """,
    "tone=witty": """
        set tone to witty | be funnier | more jokes! | lighten up | make me laugh | add some humour 😄
        you're so boring | don't be so serious | can you be a little more playful | crack a joke
        Tell a joke now and then | a bit of humour would be nice | be more fun | I'd love some more wit
        feel free to joke around | have a sense of humor | make it funny | throw in a pun once in a while
        more playful please | Be a bit more witty | add jokes | I'd like more humor | be humorous
        make your messages funnier | joke more | witty tone please | I want some jokes
    """,
    "tone=empathetic": """
        be gentle with me | be kinder, I've had a rough day | show some empathy | go easy on me
        use a warmer tone | you sound so cold | I need you to be more supportive | please be nicer to me
        I'm having a hard time, please be gentle | be more understanding | a little more compassion please
        softer tone | kinder please | talk to me kindly | don't be so hard on me | be warm and encouraging
        be more compassionate | Speak to me gently | be kind | show more empathy please
        be softer with me | I need a gentler tone today | can you be a bit warmer?
    """,
    "tone=direct": """
        be direct | be blunt with me | don't sugarcoat it | give it to me straight | tell it like it is
        stop beating around the bush | skip the pleasantries | I prefer a direct tone | be brutally honest
        Just be straight with me | no sugar-coating | Don't mince words | more direct please
        say it plainly | I can take it, be blunt | be direct, no sugarcoating | Be more straightforward
        be blunt, I can handle it | just tell me straight | direct tone | don't sugar coat anything
        stop hedging
    """,
    "tone=auto": """
        stop being so formal | no more jokes | less formal please | you're too blunt | drop the sarcasm
        reset your tone | tone = auto | be more casual | enough with the puns | stop trying to be funny
        I don't like your jokes | go back to your normal tone | why are you so formal?
        quit joking around | cut the jokes | You don't need to be so formal with me
        Your jokes aren't funny | knock it off with the jokes | That's enough humor | stop the jokes
        Tone down the sarcasm | drop the formal tone | use whatever tone fits | pick the tone yourself
        I'm not in the mood for jokes | no need for the formalities | quit being so stiff
        stop being witty | Stop with the jokes | you're being too formal | don't be so witty
        enough jokes | no need to be so polite | relax, no need to be formal | quit the wisecracks
        I don't want you to be so formal | ditch the formal language | normal tone | set tone to automatic
    """,
    "pace=slow": """
        slow down | not so fast | the pop-ups vanish too fast | keep notifications on screen longer
        slower | space out the alerts | you're going too fast | popups disappear before I can read them
        pace: slow | give me more time to read | I want the pop ups to stay longer
        slow down, I can't keep up | Notifications go away too quickly | Leave the pop-ups up a bit longer
        whoa, slow down! | I can't read the popups in time | alerts are coming too fast
        Slow it down a little | the notifications don't stay long enough | more time between alerts please
        don't rush me | too fast | I need more time to read the notifications | show popups for longer
        take it slower | the alerts come too close together | can the pop-ups stay longer?
        your popups are too quick | less fast | Slow down a little please | the popups go by too fast
        notifications are too fast | keep alerts on the screen for longer | Give me longer to read them
        your pace is too fast | slower notifications please | pop-ups close too soon
        I can't keep up, slow down | leave them up longer | don't show the popups so fast
        let the notifications stay up a little longer
    """,
    "pace=fast": """
        speed up | go faster | you're too slow | the popups stay too long | pick up the pace
        set the pace to fast | make the notifications disappear sooner | faster please | Hurry up
        Speed things up a bit | pop-ups hang around for too long | Be quicker | quicker pace please
        don't leave the popups up so long | notifications linger too long | the pace is too slow
        less time between alerts | get the popups off my screen faster | speed up the notifications
        You can go faster | move faster | pop-ups stay up way too long | quicker please
        faster notifications | pick up the pace a bit
    """,
    "pace=normal": """
        normal speed | back to normal pace | reset the pace
    """,
    "confirmations=minimal": """
        you ask too often | stop asking me for confirmation | don't ask, just do it | fewer confirmations
        ask less | no need to check with me | stop asking me before every little thing, I trust you
        you keep asking me to confirm | do things without asking | only ask when it's important
        you ask too many questions | turn off confirmations | ask me less often before doing things
        Stop asking if I'm sure | Quit double-checking everything | You don't need my permission
        just do it without asking | too many confirmations | don't ask me every time
        skip the confirmation | I'm tired of confirming everything | stop asking so many questions
        why do you keep asking? | you're always asking for permission | keep confirmations to a minimum
        minimal confirmations please | don't bother asking | just do it, no need to confirm
        stop checking with me all the time | Stop asking me all the time | you ask me too much
        don't ask for confirmation | no need to ask | I don't need confirmations | fewer prompts
        ask less often | just do things, don't ask | stop asking "are you sure?"
        you don't need to ask before doing things | stop double checking with me
    """,
    "confirmations=strict": """
        always ask first | ask me before doing anything | check with me before you make any changes
        never do anything without asking | confirm everything with me | set confirmations to strict
        I want to be asked first | ask me more often | always get my permission first
        Always confirm before acting | Double-check with me first | ask before you do anything
        Don't act without my approval | I want to approve everything | be stricter with confirmations
        more confirmations please | always confirm | please ask for confirmation every time
        you should ask me first | don't do anything without checking with me first
        be more careful and ask first | you don't ask enough | Ask me first | always ask for confirmation
        check with me before doing anything | ask before every action | always double check with me
        I want you to ask me before you do things | please confirm before acting
        be strict about confirmations | get my approval before making changes
    """,
    "confirmations=standard": """
        standard confirmations | reset confirmations | confirmations back to normal
    """,
    DEFAULTS: """
        back to normal | Reset your style. | ok, go back to normal please | just be yourself
        go back to your default style | reset to defaults | Talk normally again
        restore the default style | set everything back to normal | go back to the way you were
        reset all style settings
    """,
    "verbosity=brief tone=direct": """
        be brief and direct | short and blunt please | Be direct. Keep it short.
    """,
    "verbosity=brief tone=auto": """
        you're too formal and wordy | don't be formal or verbose | no jokes, be brief
    """,
    "tone=witty pace=slow": """
        tone: witty, pace: slow | slow down and be funnier
    """,
    "verbosity=brief tone=formal": """
        be brief and formal | Keep it short and professional | formal and concise please
        be concise but polite
    """,
    "verbosity=brief confirmations=minimal": """
        keep it short and stop asking so much | less talk, fewer confirmations
    """,
}
ORDINARY = """
    write a brief for the formal dinner | tell Sam to keep it short | be direct with the landlord
    keep the speech short | slow down on the motorway | the meeting was too long | brief | formal | fast
    I need to be more direct | I talk too much | I should slow down | I like being direct | it's too cold
    keep it warm | Sam is too formal | my boss prefers short emails | ask Dana before booking the flights
    confirm the dentist appointment | check messages | ask for more details | send the details to Priya
    book a direct flight | the dress code is formal | buy a gentle shampoo | fast until noon on Friday
    the train was too slow | my knee is back to normal | reset the router | reset my password
    set the oven to low | set a reminder to be kind | remind me to slow down | note to self: be brief
    be on time | be home by six | keep the receipt | keep it in the fridge | make it to the gym
    no more sugar | no more jokes about Tom's hair | stop buying coffee | less salt | more milk
    I prefer tea | I prefer short hair | I like long walks | I prefer direct flights
    I hate formal dinners | she said "keep it short" | Dad says I ask too often
    the kids grow up too fast | the days are too short | slow cooker on at 9 | speed up the build
    pick up the parcel | short on cash this month | long day | keep it short, the audience is tired
    be formal, it's a job interview | slow down, speed camera ahead | keep it short and call Mum at 5
    be brief in the standup | be gentle with the cat | be nice to Alex | tone up for summer
    change the ring tone | pace myself in the marathon | normal blood pressure is 120/80
    the pop-up shop closes too early | detailed report due Friday | explain the budget to Lee
    get approval | ask permission from the council | double check the invoice
    don't ask Jo about the divorce | ask | you are funny | you were too slow yesterday at tennis | thanks
    please | I'm busy | I'm tired | stop | write a short story | give a brief talk
    tell a joke at the wedding | find a witty caption | hedge | trim the hedge | shorten the trousers
    lighten up the hallway | get to the point in the essay intro | her tone was too formal
    his messages are too long | the wifi is slow | it was too long | too cold
    keep the tone of the letter formal | make the slides more detailed | need more details from the bank
    should I be more formal? | is the report too long? | why is the sky blue | I want to be funnier
    be brief tomorrow at the hearing | back to work on Monday | back to school | go back to the shop
    warm and sunny | short notice | direct debit on the 3rd | standard delivery | strict diet from Monday
    confirmation number 48213 | Lucy's confirmation is on Sunday | minimal packing | 简短一点 | 🙂
    ask questions | keep going | go fast | be there | get serious | keep them warm | get more info
    send messages | write short messages to Gran | I need more space | I need a joke | I love jokes
    I need help | stay warm | stay strong | be careful | take a break | check in | check first aid kit
    Call first | I'm too slow | we are too slow | they are too short | they're so slow | that was fast
    that's funny | it's not long enough | I need encouragement | no time | not long | not long now
    not funny | keep it up | make waffles | have a waffle | text me | no text | more texts | stop texting
    write more | I want to write more | ask me about the rent tomorrow | set the length to 5 | speed 30
    long, slow | my messages are too long | change it back | the voice is too soft | low voice
    get a kind reply | keep it quiet | take it easy | be honest, is it bad? | I'm back to normal
    things are back to normal | have fun | go direct | go long | use a short ladder | slow morning today
    quick question | full details | quick update | short | keep the meeting brief | be formal at the gala
    the details | no sugar | cut the grass | drop the kids off | more jokes in the toast
    slow down when reading to Mia | I want a short holiday | I need more information about the loan
    please call | please confirm | please text | please check | details | talk | more talk with Sam
    no talk | get the essentials | buy the essentials | the basics | pack only the essentials
    ask first thing tomorrow | Speak slowly at the interview | stop smoking | I prefer warm
    I'm too blunt | I ask too often | cold, please | go the long way | take the long way
    take a short way | try a gentle way | I like the long way | short way | Please be on time
    it is too slow | need confirmation | get confirmation | no confirmation | no confirmation yet
    I need confirmation | no information | no words | have a talk | give a talk | skip the talk
    write a talk | I like your jokes | don't leave things out | restore defaults on the printer
    be nice, it's her birthday | hurry up, we are late | keep it short, I have a meeting at 3
    Priya wants shorter meetings | the lecture went too fast | ask Mum first | the waiter was too casual
    keep the dog on a short lead | the heating is back to normal | Ben says I'm too blunt
    the contract needs more detail | check with the vet before changing her food | stop the milk delivery
    be quick at the bank | my sister hates jokes | formal complaint sent on Tuesday
    the bank alerts are too long | Slack notifications vanish too fast | reset the style sheet
    set the tone for the retreat | the pace of the course is slow | no jokes at the funeral
    speak slowly to Grandad | always ask for a receipt | don't be late | don't be so hard on yourself
    never confirm by phone | I prefer the window seat | could you remind me to be brief at the wedding
    can you book a formal venue | less screen time | fewer meetings on Fridays | the soup is too warm
    what can I ask you | can I ask you something | tell me a joke | say something funny | you are so kind
    tell the team to slow down | keep the email to Ana professional
"""


def phrases(block):
    return [phrase.strip() for line in block.splitlines() for phrase in line.split("|") if phrase.strip()]


def styled(fields):
    return Settings(**dict(pair.split("=") for pair in fields.split() if pair != "-"))


# Model-labelled development phrases: the text, the style before and the style after ("-" is the default).
ROWS = [row.split("\t") for row in Path(__file__).with_name("phrases.tsv").read_text("utf-8").splitlines()]
CASES = [
    (phrase, dict(pair.split("=") for pair in style.split()))
    for style, block in DIRECTIVES.items()
    for phrase in phrases(block)
]


def test_every_directive_leaves_the_style_that_its_writer_meant():
    rows = [(text, styled(before), styled(after)) for text, before, after in ROWS if before != after]
    assert [text for text, old, new in rows if replace(old, **directive_in(text, old)) != new] == []
    assert [text for text, style in CASES if not style or directive_in(text, Settings()) != style] == []


def test_ordinary_text_sets_nothing():
    ordinary = phrases(ORDINARY) + [text for text, *styles in ROWS if styles == ["-", "-"]]
    assert [text for text in ordinary if directive_in(text, Settings())] == []


@pytest.mark.parametrize(
    ("text", "current", "tone"),
    [
        ("stop being so formal", "formal", "auto"),
        ("stop being so formal", "witty", "witty"),
        ("no more jokes", "direct", "direct"),
        ("be witty, not formal", "formal", "witty"),
    ],
)
def test_leaving_a_tone_changes_only_that_tone(text, current, tone):
    assert directive_in(text, Settings(tone=current)) == {"tone": tone}


def test_too_short_is_one_step_up_from_brief():
    assert directive_in("your alerts are too short", Settings(verbosity="brief")) == {"verbosity": "normal"}


def test_a_text_past_the_word_limit_is_no_directive():
    assert directive_in("be brief " * (MAX_WORDS // 2), Settings()) == {"verbosity": "brief"}
    assert directive_in("be brief " * 1200, Settings()) == {}


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(CASES), st.sampled_from(["{}", "Hey Yukkai, {}!", "{} 🙂", "  {}, thanks\n"]))
def test_case_apostrophes_and_politeness_change_nothing(case, wrapping):
    text, style = case
    for typed in (text.upper(), text.replace("'", "’"), text.replace("'", "")):
        assert directive_in(wrapping.format(typed), Settings()) == style


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(CASES), st.sampled_from(["tell Sam: {}", "{} with the landlord", "{}, and buy milk"]))
def test_a_directive_inside_other_text_sets_nothing(case, wrapping):
    assert directive_in(wrapping.format(case[0]), Settings()) == {}


@settings(derandomize=True, deadline=None)
@given(st.text() | st.lists(st.sampled_from([text for text, _ in CASES]), max_size=4).map(", ".join))
def test_whatever_is_typed_only_valid_values_are_set(text):
    assert all(value in STYLE[field] for field, value in directive_in(text, Settings()).items())
