"""Whether the user is there and may be disturbed, as far as the desktop can say."""

import sys

from yukkai_tray.desktop.presence.probes import Presence

__all__ = ["Presence", "system_presence"]


def system_presence() -> Presence:
    """Nothing is opened or asked before `signals()`."""
    if sys.platform == "win32":
        from yukkai_tray.desktop.presence.windows import PROBES
    elif sys.platform == "darwin":
        from yukkai_tray.desktop.presence.macos import PROBES
    else:
        from yukkai_tray.desktop.presence.linux import PROBES
    return Presence(PROBES)
