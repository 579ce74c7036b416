"""What the model reads around a sentence. A head is only good for the prompt that it was fitted with."""

PREFIX = "Note:"
SUFFIX = "\nStatus:"
MAX_TOKENS = 96
