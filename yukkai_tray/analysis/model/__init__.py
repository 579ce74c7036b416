"""The local model, which finds open follow-ups in the sentences of notes."""
