"""Everything that Yukkai keeps, in one SQLite file that the tray and the command line share."""
