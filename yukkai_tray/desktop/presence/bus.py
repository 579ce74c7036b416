"""Questions to D-Bus services that are already running."""

import time
from contextlib import suppress
from typing import Any, Literal, NamedTuple

import jeepney  # type: ignore[import-untyped]
from jeepney.io.blocking import open_dbus_connection  # type: ignore[import-untyped]

from yukkai_tray.desktop.presence.probes import PROBE_SECONDS


class Question(NamedTuple):
    service: str
    path: str
    interface: str
    member: str
    kind: Literal["method", "property"]
    signature: str
    """The answer's type. One of another type comes from a namesake that means something else."""


def ask(bus: Literal["SESSION", "SYSTEM"], questions: list[Question]) -> dict[Question, Any]:
    """The answers that came in time. All are sent first, so a hung service delays no other."""
    deadline = time.monotonic() + PROBE_SECONDS
    answers = {}
    with open_dbus_connection(bus, auth_timeout=PROBE_SECONDS) as connection, suppress(TimeoutError):
        waiting = {next(connection.outgoing_serial): question for question in questions}
        for serial, question in waiting.items():
            connection.send(_call(question), serial=serial)
        while waiting:
            reply = connection.receive(timeout=max(0.0, deadline - time.monotonic()))
            asked = waiting.pop(reply.header.fields.get(jeepney.HeaderFields.reply_serial), None)
            if asked and (value := _value(reply, asked.signature)) is not None:
                answers[asked] = value
    return answers


def _call(question: Question) -> jeepney.Message:
    address = jeepney.DBusAddress(question.path, question.service, question.interface)
    if question.kind == "property":
        call = jeepney.Properties(address).get(question.member)
    else:
        call = jeepney.new_method_call(address, question.member)
    call.header.flags |= jeepney.MessageFlag.no_auto_start
    return call


def _value(reply: jeepney.Message, expected: str) -> Any:
    if reply.header.message_type is not jeepney.MessageType.method_return or not reply.body:
        return None
    signature, value = reply.header.fields[jeepney.HeaderFields.signature], reply.body[0]
    if signature == "v":
        signature, value = value
    return value if signature == expected else None
