"""The real default model, for every test that needs it."""

import pytest

from yukkai_tray import paths
from yukkai_tray.analysis.model.install import DEFAULT, make

# Taken before any test moves the home or the cache, so that the download happens once per computer.
_REAL_CACHE = paths.models()


@pytest.fixture(scope="session")
def model_file():
    return make(DEFAULT, _REAL_CACHE, lambda *progress: None, lambda: False)
