"""Whether to speak now: routing, limits, and what is learned from the answers."""
