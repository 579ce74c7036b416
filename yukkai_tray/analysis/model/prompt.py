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
