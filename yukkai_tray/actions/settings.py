"""Settings and style."""

from collections.abc import Mapping
from contextlib import suppress

from yukkai_tray.actions.base import Base
from yukkai_tray.base import validation
from yukkai_tray.domain.settings import PRESETS, STYLE, Settings


class SettingsActions(Base):
    """The verbs that change settings."""

    def configure(self, changes: Mapping[str, object], preset: str | None = None) -> Settings:
        if preset is not None:
            changes = {**PRESETS[validation.one_of(tuple(PRESETS))("preset", preset)], **changes}
        with self.store.transaction():
            settings = self.choose(changes)
        if changes:
            self.store.safeguard()
        return settings

    def choose(self, changes: Mapping[str, object]) -> Settings:
        """Call it in a transaction."""
        settings = self.settings().changed(changes)
        self.store.values.chosen.merge({name: getattr(settings, name) for name in changes})
        if settings.memory and changes.keys() & {*STYLE, "memory"}:
            self._mirror_style(settings)
        if changes.get("memory") is False:
            # Now and not at the next cycle, so that the next backup holds no copy either.
            self.store.memories.clear_copies()
            self.store.values.revise()
        return settings

    def _mirror_style(self, settings: Settings) -> None:
        import getpass

        user = "user"
        # An account need not have a name, as in a container.
        with suppress(KeyError, OSError):
            user = getpass.getuser()
        profile = ", ".join(f"{name}: {getattr(settings, name)}" for name in STYLE)
        self.store.memories.keep_style(f"voice_profile:{user}", profile, self.clock.now())
