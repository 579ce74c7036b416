"""Answers to what the user tells Yukkai."""

from collections.abc import Mapping

from yukkai_tray.wording.times import listing


def reply_to(style: Mapping[str, str], remembered: bool) -> str:
    if style:
        return f"Done: {listing([f'{name} is now {value}' for name, value in style.items()])}."
    return "Saved as a memory." if remembered else "Not saved, because memory is switched off."
