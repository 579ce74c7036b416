"""iCalendar files. `reader.read_calendar` is the way in.

`blocks` cuts a file into components, `skim` picks those that could touch the window, `entries`
parses them, `series` expands them, and `events` and `todos` make the items.
"""
