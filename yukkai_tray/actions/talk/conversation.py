"""One line of a conversation: understand it, carry it out, and note what the next line may refer to."""

from datetime import datetime, timedelta

from msgspec import Struct

from yukkai_tray.actions.talk import answers, reminding, ruling
from yukkai_tray.actions.talk.steps import Step, Turn
from yukkai_tray.actions.telling import Intent, TellActions, Told, Understood
from yukkai_tray.base.errors import YukkaiError
from yukkai_tray.domain.settings import STYLE
from yukkai_tray.store.values import Value
from yukkai_tray.talk.moments import Now
from yukkai_tray.talk.requests import (
    Ask,
    Change,
    Configure,
    NewRule,
    Quiet,
    Remember,
    Remind,
    Request,
    Snooze,
    TakeBack,
    Unknown,
)
from yukkai_tray.talk.understanding import answered, declines, understand
from yukkai_tray.wording.replies import CAN, CAN_NOT, quoted
from yukkai_tray.wording.schedules import in_full
from yukkai_tray.wording.times import sentence

LAPSE = timedelta(minutes=10)
_INTENTS: dict[type, Intent] = {
    Remind: "remind",
    Ask: "ask",
    NewRule: "rule",
    Configure: "rule",
    Quiet: "rule",
}


class _Thread(Struct, frozen=True, omit_defaults=True):
    """What the last line left open. It is stored, since each `yukkai tell` is a process of its own."""

    at: datetime | None = None
    waits: Request | None = None
    it: int | None = None


def understood(actions: TellActions, text: str) -> Understood:
    step = _step(*_read(actions, text))
    return Understood(step.intent, step.text)


def tell(actions: TellActions, text: str, *, refresh: bool) -> Told:
    request, turn = _read(actions, text)
    last = actions.last_action()
    if refresh and (
        isinstance(request, Ask | NewRule) or (isinstance(request, Remind) and request.when.before)
    ):
        actions.loop().refresh()
    step = _step(request, turn)
    try:
        step = step.then() if step.then else step
    except YukkaiError as error:
        step = _refused(step.intent, error)
    it = step.reminder.id if step.reminder else turn.it if step.waits or step.intent == "ask" else None
    with actions.store.unless_full():
        if step.waits or it:
            _stored(actions).set(_Thread(turn.now.moment, step.waits, it))
        else:
            _stored(actions).clear()
    newest = actions.last_action()
    undo = newest if newest and newest.id > (last.id if last else 0) else None
    style = request.changes if isinstance(request, Configure) and step.intent == "style" else {}
    remembered = step.intent == "remember" and bool(undo)
    return Told(
        step.text, step.rows, undo, step.reminder, step.intent, step.waits is not None, style, remembered
    )


def _stored(actions: TellActions) -> Value[_Thread]:
    return actions.store.conversation(_Thread, _Thread())


def _read(actions: TellActions, text: str) -> tuple[Request | None, Turn]:
    """No request stands for a no to Yukkai's question."""
    now, thread = Now(*actions.present(), actions.settings()), _stored(actions).get()
    if not (thread.at and abs(now.moment - thread.at) < LAPSE):
        thread = _Thread()
    turn = Turn(actions, now, thread.it)
    if thread.waits and declines(text):
        return None, turn
    return (thread.waits and answered(thread.waits, text, now)) or understand(text, now), turn


def _step(request: Request | None, turn: Turn) -> Step:
    try:
        match request:
            case Remind():
                return reminding.remind(request, turn)
            case Change():
                return reminding.change(request, turn)
            case Snooze():
                return reminding.snooze(request, turn)
            case Ask():
                return answers.answer(request, turn)
            case NewRule():
                return ruling.new_rule(request, turn)
            case Configure():
                return ruling.configure(request, turn, style=request.changes.keys() <= STYLE.keys())
            case Quiet():
                return ruling.quiet(request, turn)
            case Remember():
                return _remember(request, turn)
            case TakeBack():
                return _take_back(turn)
            case Unknown():
                return _offer(request, turn)
    except YukkaiError as error:
        return _refused(_INTENTS.get(type(request), "cancel"), error)
    return Step("cancel", "All right. Nothing has changed.")


def _refused(intent: Intent, error: YukkaiError) -> Step:
    return Step(intent, f"{error} Nothing has changed.")


def _remember(request: Remember, turn: Turn) -> Step:
    actions, words = turn.actions, quoted(request.text.removesuffix("."))
    if not turn.now.settings.memory:
        return Step("remember", "Not saved, because memory is switched off.")

    def save() -> Step:
        with actions.undoable(f"Remembered {words}"):
            actions.store.memories.tell(request.text, turn.now.moment)
        actions.store.safeguard()
        return Step("remember", f"Saved as a memory: {words}. No reminder is set.")

    return Step("remember", f"A fact to remember: {words}.", then=save)


def _take_back(turn: Turn) -> Step:
    if not (action := turn.actions.offered_undo()):
        return Step("cancel", "There is nothing to undo.")
    if action.file:
        return Step(
            "cancel", "That would change your file. Use its Undo button or `yukkai undo`, which ask first."
        )

    def undo() -> Step:
        turn.actions.undo(action)
        return Step("cancel", sentence(f"Undone: {action.text}"))

    return Step("cancel", sentence(f"Undo: {action.text}"), then=undo)


def _offer(request: Unknown, turn: Turn) -> Step:
    offer, limit = request.offer, CAN_NOT[request.limit]
    if isinstance(offer, Remind) and not offer.when.fault:
        state = limit if request.limit else "Nothing is set yet."
        return Step("unknown", f"{state} Shall I set {reminding.offered(offer, turn)}?", waits=request)
    if isinstance(offer, Quiet) and offer.until:
        return Step("unknown", f"Shall I be quiet until {in_full(offer.until, turn.present)}?", waits=request)
    if isinstance(offer, Remember) and turn.now.settings.memory:
        return Step(
            "unknown", "I can't act on that, so nothing has changed. Shall I remember it?", waits=request
        )
    can = f" {CAN}" * (not request.limit)
    return Step("unknown", f"{limit} Nothing has changed.{can} Say “help” for examples.")
