"""The macOS Keychain, with prompts only when they are wanted."""

import ctypes

from keyring.backends.macOS import Keyring

_SECURITY = "/System/Library/Frameworks/Security.framework/Security"


class Keychain(Keyring):
    def __init__(self, prompt: bool) -> None:
        self._prompt = prompt

    def get_password(self, service: str, username: str) -> str | None:
        self._allow_prompts()
        secret: str | None = super().get_password(service, username)
        return secret

    def set_password(self, service: str, username: str, password: str) -> None:
        self._allow_prompts()
        super().set_password(service, username, password)

    def _allow_prompts(self) -> None:
        # The switch is the whole process's, so each call sets it afresh.
        ctypes.CDLL(_SECURITY).SecKeychainSetUserInteractionAllowed(ctypes.c_bool(self._prompt))
