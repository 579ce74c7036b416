"""From what the sources hold to findings: exact detectors, and the model in its own process."""
