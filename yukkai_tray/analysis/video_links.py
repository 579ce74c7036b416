"""Finding an event's video call.

Anyone can send an invitation, and a click on a reminder opens this link unseen. So only https
addresses of known services count.
"""

import html
import re

from yukkai_tray.sources.items import Event

_SERVICES = (
    r"(?:[\w-]+\.)*zoom(?:gov\.com|\.us|\.com)/(?:j|my|w|s|wc)/",
    r"meet\.google\.com/",
    r"teams\.(?:microsoft|live)\.com/(?:l/meetup-join|meet)/",
    r"[\w-]+(?:\.my)?\.webex\.com/(?:meet/|join/|[\w-]+/j\.php)",
    r"meet\.jit\.si/",
    r"(?:[\w-]+\.)?whereby\.com/",
    r"(?:meet\.goto\.com|global\.gotomeeting\.com/join)/",
    r"facetime\.apple\.com/join",
    r"app\.slack\.com/huddle/",
    r"chime\.aws/",
)
_LINK = re.compile(rf"https://(?:{'|'.join(_SERVICES)})[^\s<>\"'\\]+", re.IGNORECASE | re.ASCII)


def video_link(event: Event) -> str:
    for text in (*event.links, event.location, event.description):
        if match := _LINK.search(text):
            return match[0].replace(html.escape("&"), "&").rstrip(".,;)]")
    return ""
