"""The Secret Service (GNOME Keyring, KWallet, KeePassXC), with prompts only when they are wanted."""

import socket
from contextlib import suppress
from typing import Any

import secretstorage
from keyring.backends.SecretService import Keyring
from keyring.errors import KeyringLocked, NoKeyringError


class SecretService(Keyring):
    def __init__(self, prompt: bool) -> None:
        self._prompt, self._hung_up = prompt, False
        self._connections: list[Any] = []

    def get_preferred_collection(self) -> secretstorage.Collection:
        try:
            connection = secretstorage.dbus_init()
            self._connections.append(connection)
            if self._hung_up:
                raise TimeoutError
            # Where there is no default collection yet, making one takes a prompt.
            find = secretstorage.get_default_collection if self._prompt else secretstorage.Collection
            collection = find(connection)
        except secretstorage.PromptDismissedException as error:
            raise KeyringLocked from error
        except (secretstorage.SecretStorageException, OSError) as error:
            raise NoKeyringError from error
        self.unlock(collection)
        return collection

    def unlock(self, item: secretstorage.Collection | secretstorage.Item) -> None:
        if self._prompt and item.is_locked():
            item.unlock()
        if item.is_locked():
            raise KeyringLocked

    def hang_up(self) -> None:
        """Wakes a thread that waits for an answer, and takes down its prompt."""
        self._hung_up = True
        for connection in self._connections:
            with suppress(OSError):
                connection.sock.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        """Only from the thread that made the calls: one that is waiting would never be woken."""
        for connection in self._connections:
            connection.close()
