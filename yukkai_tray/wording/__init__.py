"""The words: facts and a style in, plain text out."""
