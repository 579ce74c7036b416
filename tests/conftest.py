import pytest
from hypothesis import HealthCheck, settings

from tests.world import World

pytest_plugins = ["tests.model.fixtures"]

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _throwaway_home(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("YUKKAI_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture
def world(tmp_path):
    with World(tmp_path) as made:
        yield made
