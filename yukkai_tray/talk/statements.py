"""Telling a fact that is worth remembering from a request that Yukkai can't meet."""

from yukkai_tray.analysis.phrases import Text
from yukkai_tray.talk.patterns import begins, find
from yukkai_tray.talk.requests import Remember, Unknown

_ASKED = """(?:(?:remember|memori[sz]e|keep in mind|bear in mind)(?! (?:to|me|when|what|how)\\b)|note to self
    |note down|(?:make|take) a note|note(?=:| that)|fyi|for the record|(?:write|jot) (?:this |that )?down(?=:
    | that)|do not forget(?= that))(?: that| this| of)?[ ,:]*(?=\\w)"""
_OWN_DEED = """(?:i|we) (?:have |had |am (?!called)|still |just |also |always |usually |already )?(?:promised?
    |owe|left|put(?! in)|parked|lent|loaned|borrowed|hid|hidden|keep|kept|stored|told|agreed|paid|sent|met
    |gave|given|bought|ordered|booked|moved|prefer(?! to| you| be)|allergic|waiting (?:for|on)|said|returned
    |called|emailed|finished|wear|decided)|(?:still )?(?:owe|promised|lent|parked|waiting (?:for|on))"""
_VERB = """is|are|was|were|has|have|had|will|lives?|likes|loves?|hates?|prefers?|owes?|wants|needs|said|says
    |expires?|costs?|takes|opens|closes|starts|ends|goes|go out|comes|works|drinks|eats|uses|wears|leaves
    |arrives|runs|gets|keeps|lent|gave|paid|told|sent|(?<!my )(?<!the )\\w{3,}ed"""
_NO_SUBJECT = """i|you|it|that|this|there|these|those|they|both|either|all|yes|no|not|nothing|thanks?|never
    |please|if|your|notify|inform|alert|tell|show|find|give|get|make|play|book|order|send|call|text|set|turn
    |change|let|help|check|see|write|read|add|put|use|open|start|stop|look|search|report|confirm|explain
    |define|say|translate|convert|calculate|list|name|keep|take|pay|buy|do|message|reply|ask|mark|schedule
    |create|save"""
# Someone who reports trouble, or speaks to Yukkai, more likely wants something done.
_WANTS_MORE = """(?:is|are) there|you|your|me|please|help|how|what|why|whether|if|my name|i (?:need|want
    |would)|not|no longer|too|lost|stolen|broken|declined|nowhere|hacked|damaged|locked|frozen|blocked|dead
    |flat|missing|cracked|rejected|denied|wrong|low|needs? to be|light|my calendar|weather|traffic"""
# In place of a subject, a verb with its object or a whole clause: "message Tim that I am late".
_ORDER = """(?!(?:the|my|our|an?|his|her|their|\\w+'s) )\\S+ (?:the|this|an?|my|all|.*\\b(?:that|i|we|he|she
    |they))"""


def memory_in(text: Text) -> Remember | None:
    """One that is asked for in so many words."""
    asked = begins(_ASKED, text)
    return Remember(text.part(asked.end()).written) if asked else None


def statement_in(text: Text, written: str) -> Remember | Unknown | None:
    if begins(_OWN_DEED, text):
        return (
            Unknown(offer=Remember(written))
            if find("you|your|please|help|how|what|why", text)
            else Remember(written)
        )
    stated = begins(f"((?:[\\w'-]+,? ){{1,6}}?)(?:{_VERB}) \\S+|([\\w' -]{{3,30}})(?<!\\d)[:=] ?\\S+", text)
    if begins(_NO_SUBJECT, text) or not stated:
        own = begins("i (?!need|want|would|wish|wonder|can|do not)\\w+ .", text)
        return Unknown(offer=Remember(written)) if own else None
    doubtful = find(_WANTS_MORE, text) or begins(_ORDER, Text(stated[1] or stated[2]))
    return Unknown(offer=Remember(written)) if doubtful else Remember(written)
