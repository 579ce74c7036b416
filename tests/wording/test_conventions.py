import os
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = """
from datetime import UTC, datetime
from yukkai_tray.wording.conventions import use_the_user_s_locale
from yukkai_tray.wording.times import Present
use_the_user_s_locale()
print(Present(datetime(2027, 3, 1, tzinfo=UTC), UTC).at(datetime(2027, 3, 10, 14, 5)))
"""


@pytest.mark.skipif(not Path("/usr/share/i18n/locales").exists(), reason="no locale sources to build from")
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("en_US", "on Wed Mar 10 at 2:05 PM"),
        ("en_GB", "on Wed 10 Mar at 14:05"),
        ("de_DE", "on Mi 10 Mär at 14:05"),
    ],
)
def test_times_and_dates_follow_the_locale(tmp_path, name, expected):
    subprocess.run(["localedef", "-i", name, "-f", "UTF-8", tmp_path / f"{name}.UTF-8"], check=True)
    env = os.environ | {"LOCPATH": str(tmp_path), "LC_ALL": f"{name}.UTF-8"}
    assert subprocess.check_output([sys.executable, "-c", SCRIPT], env=env, text=True).strip() == expected
