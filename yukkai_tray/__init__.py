"""Yukkai Tray: an assistant that reads your calendars, tasks and notes on your own computer."""

from yukkai_tray.errors import YukkaiError

__all__ = ["YukkaiError"]
