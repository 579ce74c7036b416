"""The inbox, and the pages beside it: reminders, history, goals and memory."""
