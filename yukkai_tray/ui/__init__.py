"""The tray icon, its menu and the windows. Only this package imports Qt."""
