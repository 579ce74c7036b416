"""Start at login: an XDG autostart entry on Linux, a LaunchAgent on macOS, and the Run key on Windows."""

import configparser
import os
import plistlib
import shutil
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from xml.parsers.expat import ExpatError

import platformdirs.unix

from yukkai_tray.base.errors import YukkaiError
from yukkai_tray.base.files import write_atomically
from yukkai_tray.base.programs import command_of, is_frozen
from yukkai_tray.desktop import entries
from yukkai_tray.desktop.names import APP_ID

LOGIN_FLAG = "--login"
"""With it the app opens no window."""
HOME_FLAG = "--login-home"
"""A Run key can't set a variable, so there a frozen program is given this flag and then the home."""

_RUN = r"Software\Microsoft\Windows\CurrentVersion\Run"
# Task Manager and Settings switch an entry off here, and leave it in the Run key.
_APPROVED = r"Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run"
_LONGEST_RUN_COMMAND = 260
_START_IN_HOME = (
    "import os,sys;os.environ['YUKKAI_HOME']=sys.argv.pop();import yukkai_tray.ui.main as m;m.main()"
)


def enabled() -> bool:
    """Whether the next login starts Yukkai. An entry that can't be read starts nothing."""
    try:
        return _mechanism().enabled()
    except (OSError, ValueError, configparser.Error, ExpatError):
        return False


def set_enabled(on: bool) -> None:
    """Switching on replaces any earlier entry with one for this program and this `YUKKAI_HOME`."""
    mechanism = _mechanism()
    try:
        if on:
            mechanism.add(entries.chosen_home())
        else:
            mechanism.remove()
    except OSError as error:
        place = f" ({error.filename})" if error.filename else ""
        raise YukkaiError(f"Start at login could not be changed: {error.strerror}{place}.") from error


def _mechanism() -> "_DesktopEntry | _LaunchAgent | _RunKey":
    system = sys.platform
    if system == "win32":
        return _RunKey()
    return _LaunchAgent() if system == "darwin" else _DesktopEntry()


def _check(words: list[str]) -> None:
    for word in words:
        if entries.UNPRINTABLE.search(word):
            raise YukkaiError(f"Start at login can't hold a path with unprintable characters: {word!r}.")


class _DesktopEntry:
    """A file in the XDG autostart folder."""

    def enabled(self) -> bool:
        file = next(filter(Path.exists, self._files()), None)
        if file is None:
            return False
        entry = configparser.RawConfigParser(delimiters=["="], strict=False)
        entry.read_string(file.read_text(encoding="utf-8"))
        keys = dict(entry.items("Desktop Entry"))
        program = keys.get("tryexec", "").replace("\\\\", "\\")
        return (
            keys.get("hidden") != "true"
            and keys.get("x-gnome-autostart-enabled") != "false"
            and (not program or shutil.which(program) is not None)
        )

    def add(self, home: str | None) -> None:
        _check([*command_of("yukkai-tray"), home or ""])
        self._save(Icon=APP_ID, **entries.starting(home, LOGIN_FLAG))

    def remove(self) -> None:
        own, *system = self._files()
        if any(map(Path.exists, system)):
            self._save(Hidden="true", Exec=APP_ID)
        else:
            own.unlink(missing_ok=True)

    def _files(self) -> list[Path]:
        """The first of these that exists is the one that counts."""
        folders = platformdirs.unix.Unix().iter_config_paths()
        return [folder / "autostart" / f"{APP_ID}.desktop" for folder in folders]

    def _save(self, **keys: str) -> None:
        # The old entry may be a link to the one in the applications menu, which must stay as it is.
        write_atomically(self._files()[0], entries.entry(keys))


class _LaunchAgent:
    """A job for launchd, which reads the folder at each login, so nothing is loaded or unloaded now."""

    def enabled(self) -> bool:
        match plistlib.loads(self._file().read_bytes()):
            case {"RunAtLoad": True, "ProgramArguments": [str(program), *_]} as job:
                return not job.get("Disabled") and os.path.exists(program)
        return False

    def add(self, home: str | None) -> None:
        command = command_of("yukkai-tray")
        _check([*command, home or ""])
        if "/AppTranslocation/" in command[0]:
            raise YukkaiError("macOS runs this copy from a temporary place: move it to Applications first.")
        job = {
            "Label": APP_ID,
            "ProgramArguments": [*command, LOGIN_FLAG],
            "EnvironmentVariables": {"YUKKAI_HOME": home} if home else {},
            "RunAtLoad": True,
            "LimitLoadToSessionType": "Aqua",
            # Else launchd throttles it as background work, and ends what it started when it quits.
            "ProcessType": "Interactive",
            "AbandonProcessGroup": True,
        }
        write_atomically(self._file(), plistlib.dumps(job))

    def remove(self) -> None:
        self._file().unlink(missing_ok=True)

    def _file(self) -> Path:
        return Path.home() / "Library" / "LaunchAgents" / f"{APP_ID}.plist"


class _RunKey:
    """A value in the Run key of Windows' registry."""

    def __init__(self) -> None:
        self._registry = import_module("winreg")
        self._user = self._registry.HKEY_CURRENT_USER

    def enabled(self) -> bool:
        approval = self._value(_APPROVED)
        switched_off = isinstance(approval, bytes) and int.from_bytes(approval[:1]) % 2 == 1
        return bool(self._value(_RUN)) and not switched_off

    def add(self, home: str | None) -> None:
        program, *arguments = command_of("yukkai-tray")
        if not is_frozen():
            program = str(Path(program).with_name("pythonw.exe"))
        if home and not is_frozen():
            arguments = ["-Pc", _START_IN_HOME, LOGIN_FLAG, home]
        else:
            arguments += [LOGIN_FLAG, HOME_FLAG, home] if home else [LOGIN_FLAG]
        line = f'"{program}" {subprocess.list2cmdline(arguments)}'
        if len(line) > _LONGEST_RUN_COMMAND:
            raise YukkaiError(
                f"Windows starts no command over {_LONGEST_RUN_COMMAND} characters at login, and this one "
                f"has {len(line)}: move the program or YUKKAI_HOME to a shorter path."
            )
        self._store(_RUN, line)
        self._store(_APPROVED, None)

    def remove(self) -> None:
        self._store(_RUN, None)
        self._store(_APPROVED, None)

    def _value(self, path: str) -> object:
        with suppress(FileNotFoundError), self._registry.OpenKey(self._user, path) as key:
            return self._registry.QueryValueEx(key, APP_ID)[0]
        return None

    def _store(self, path: str, value: str | None) -> None:
        with suppress(FileNotFoundError), self._registry.CreateKey(self._user, path) as key:
            if value is None:
                self._registry.DeleteValue(key, APP_ID)
            else:
                # Unlike REG_EXPAND_SZ, this type leaves percent signs alone.
                self._registry.SetValueEx(key, APP_ID, 0, self._registry.REG_SZ, value)
