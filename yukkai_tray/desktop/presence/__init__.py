"""Whether the user is there and may be disturbed, as far as the desktop can say."""

from yukkai_tray.desktop.presence.probes import Presence

__all__ = ["Presence", "system_presence"]


def system_presence() -> Presence:
    """Nothing is opened or asked before `signals()`."""
    from yukkai_tray.desktop.presence.linux import PROBES

    return Presence(PROBES)
