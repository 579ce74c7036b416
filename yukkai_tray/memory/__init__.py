"""What Yukkai remembers: the sentences of notes, and how tasks and events changed over time."""
