"""What is not working, in the words that the tray, the inbox and `status` show."""

from pathlib import PurePath

from yukkai_tray.analysis.model.install import default_file
from yukkai_tray.store.database import Store
from yukkai_tray.wording.times import sentence


def troubles(store: Store) -> list[str]:
    sources, faults = store.sources.all(), store.values.record("faults")
    found = [
        f"Can't read {'' if source.state == 'broken' else 'part of '}{PurePath(source.path).name}: "
        + source.problems[0].message
        for source in sources
        if source.problems
    ]
    if any(source.kind == "notes" for source in sources):
        if not default_file().exists():
            found.append("Follow-ups are off: the model is not downloaded")
        elif "model" in faults:
            found.append(f"Follow-ups are off: {faults['model']}")
    if "notifications" in faults:
        found.append(f"Notifications are not getting through: {faults['notifications']}")
    return [sentence(trouble) for trouble in found]
