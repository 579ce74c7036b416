"""Settings, sources and the model."""

from collections.abc import Callable
from dataclasses import asdict

from yukkai_tray.actions import Actions
from yukkai_tray.api import Json
from yukkai_tray.clock import day_of
from yukkai_tray.store.sources import Source


def configure(actions: Actions, /, preset: str | None = None, **changes: object) -> Json:
    settings = asdict(actions.configure(changes, preset))
    return {name: list(value) if isinstance(value, tuple) else value for name, value in settings.items()}


def source_add(actions: Actions, path: str, kind: str | None = None) -> Json:
    from yukkai_tray.gathering import read_sources

    added = actions.add_source(path, kind)
    now, zone = actions.present()
    read = read_sources(actions.store, actions.loop().library, day_of(now, zone), now)
    return _described(next(source for source in read if source.path == added.path))


def source_list(actions: Actions) -> Json:
    return {"sources": [_described(source) for source in actions.store.sources.all()]}


def source_remove(actions: Actions, path: str) -> Json:
    actions.remove_source(path)
    return source_list(actions)


def model_download(actions: Actions, progress: Callable[[str, int, int], None] = lambda *_: None) -> Json:
    actions.download_model(progress)
    return model_status(actions)


def model_status(actions: Actions) -> Json:
    from yukkai_tray.analysis.model.install import DEFAULT, default_file

    file = default_file()
    return {
        "name": DEFAULT.repository,
        "path": str(file),
        "installed": file.exists(),
        "problem": actions.store.values.record("faults").get("model") if file.exists() else None,
    }


def _described(source: Source) -> Json:
    return {
        "path": source.path,
        "kind": source.kind,
        "state": source.state,
        "items": source.items,
        "problems": [{"path": problem.path, "message": problem.message} for problem in source.problems],
    }
