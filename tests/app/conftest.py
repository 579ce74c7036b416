import pytest

from tests.app.user import User
from tests.desktop.session import Desktop


@pytest.fixture
def user():
    with Desktop() as desktop:
        yield User(desktop)
