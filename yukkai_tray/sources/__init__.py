"""The user's files, read into events, tasks and notes."""
