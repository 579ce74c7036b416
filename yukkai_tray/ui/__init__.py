"""The tray icon, its menu and the windows. Only this package imports Qt."""

import builtins
from importlib import import_module

# PySide hooks every later import, to read and keep that module's source. That takes 9 MB, and serves only
# `from __feature__ import …` and `import *`, which Yukkai doesn't use.
_plain_import = builtins.__import__
import_module("PySide6.QtCore")
builtins.__import__ = _plain_import
