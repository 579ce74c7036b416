"""Memory and goals."""

from collections.abc import Callable

from yukkai_tray import checks
from yukkai_tray.actions import Actions
from yukkai_tray.api import Json, confirmed
from yukkai_tray.store.memories import Memory


def memory_search(actions: Actions, words: str = "", limit: int = 20) -> Json:
    wanted = checks.text("words", words) if words != "" else ""
    found = actions.store.memories.search(wanted, checks.whole(1, 1_000_000)("limit", limit))
    return {"memories": [_described(actions, memory) for memory in found]}


def memory_forget(actions: Actions, memory_id: int, confirm: bool | Callable[[Json], bool] = False) -> Json:
    shown = _described(actions, actions.memory(memory_id))
    if forgotten := confirmed(confirm, shown):
        actions.forget(memory_id)
    return {**shown, "forgotten": forgotten}


def goals(actions: Actions) -> Json:
    return {
        "goals": [
            {"name": goal.name, "done": goal.done, "steps": [step._asdict() for step in goal.steps]}
            for goal in actions.goals().goals
        ]
    }


def _described(actions: Actions, memory: Memory) -> Json:
    described = memory._asdict()
    del described["at"]
    return {**described, "written": memory.day(actions.clock.zone()).isoformat()}
