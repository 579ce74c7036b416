"""A file's bytes as text, and that text without what no reader sees."""

import re

from yukkai_tray.errors import YukkaiError

_UNSEEN = re.compile(
    r"\x1b\[[\d;?]*[A-Za-z]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)"
    # Joined files have byte-order marks inside, and JSON can spell half of a character.
    r"|[\x00-\x08\x0e-\x1b\u200b\ufeff\ud800-\udfff]+"
    # Windows puts direction marks around the numbers of a copied date.
    r"|[\u200e\u200f](?:(?=\d)|(?<=\d.))"
)


def decoded(data: bytes) -> str:
    """Raises YukkaiError unless it is UTF-8 text."""
    # Letters between zero bytes, as UTF-16 has them, are valid UTF-8 but no text. A stray zero is harmless.
    if spaced := re.search(rb"\0[^\0]\0", data):
        fault = spaced.start()
    else:
        try:
            return data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            fault = error.start
    line = data.count(b"\n", 0, fault) + 1
    raise YukkaiError(f"line {line} is not UTF-8 text: save the file as UTF-8")


def printable(text: str) -> str:
    """With one kind of line end, and without a terminal's codes and invisible marks."""
    return _UNSEEN.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
