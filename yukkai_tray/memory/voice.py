"""Letting a chat model word the check-ins and the briefing's opening, where the user asks for that."""

from pathlib import Path

from yukkai_tray.memory.judging import model_in_use
from yukkai_tray.store.database import Store
from yukkai_tray.wording.facts import facts_of
from yukkai_tray.wording.times import Present


def chat_file(store: Store) -> Path | None:
    model = model_in_use(store) if store.values.settings().model_wording else None
    return model.chat_file if model else None


def reworded(store: Store, draft: str) -> str:
    """The draft itself, unless the model's version passes the check of its facts."""
    from yukkai_tray.wording.rewording import reword

    file = chat_file(store)
    return reword(file, draft, [], store.values.settings().tone) if file else draft


def word_check_ins(store: Store, present: Present) -> None:
    for alert in store.alerts.pending():
        if alert.unworded:
            text = reworded(store, facts_of(alert, store.values.settings(), present).core)
            with store.transaction():
                # Its facts may have changed while the model was writing.
                if (
                    (current := store.alerts.get(alert.id))
                    and current.detail == alert.detail
                    and current.unworded
                ):
                    store.alerts.change([alert.id], worded=text)
