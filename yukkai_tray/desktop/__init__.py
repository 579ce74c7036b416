"""One small adapter for each service of the operating system."""
