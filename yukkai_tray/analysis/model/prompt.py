"""What the model reads around a sentence. A head is only good for the prompt that it was fitted with."""

# The model's own answer is never read. The examples turn its states towards the question.
PREFIX = """\
Each note is marked open if I still owe something or am waiting for something.
Note: Have to return the ladder to Sam => open
Note: Paid the vet => done
Note: Ana owes Ben a reply => someone else
Note: No word from the bank yet => waiting
Note: Might learn Greek => idea
Note: Tin melts easily => fact
Note:"""
SUFFIX = " =>"
MAX_TOKENS = 96

# A head keeps this sentence's vector, to know the model that it was fitted to.
PROBE = "Promised the neighbours a copy of the survey by Friday."


def depth_in(blocks: int) -> int:
    """How many blocks read the prompt. Meaning is plainest a little past the middle."""
    return max(1, round(blocks * 18 / 32))
