"""Requests that people wrote for other assistants, sorted by their corpora's own labels.

- TOPv2 (Chen et al. 2020, CC BY-SA): the English column of `Dataset/Human Annotated Data/train.tsv` in
  google-research-datasets/Hinglish-TOP-Dataset.
- SMCalFlow 2.0 (Semantic Machines et al. 2020, CC BY-SA 4.0): each dialogue's first line in
  `valid.dataflow_dialogues.jsonl.zip` of microsoft/task_oriented_dialogue_as_dataflow_synthesis.

A hash divides them into quarters. Quarter 0 is for scoring; docs/figures.md has its score when unseen.
"""

import hashlib
import json
import re
import zipfile

_TOP = {
    "reminder": "CREATE_(?:REMINDER|ALARM)",
    "question": "GET_(?:REMINDER|ALARM)",
    "unrelated": "(?!.*(?:REMINDER|ALARM|(?:CREATE|GET)_TIMER))",
}


def _top(folder):
    for line in (folder / "train.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        text, _, parse, *_ = line.split("\t")
        intent = parse.split()[0].removeprefix("[IN:")
        yield next((kind for kind, intents in _TOP.items() if re.match(intents, intent)), None), text


def _calflow(folder):
    with zipfile.ZipFile(folder / "valid.dataflow_dialogues.jsonl.zip") as archive:
        turns = [json.loads(line)["turns"][0] for line in archive.open(archive.namelist()[0])]
    for turn in turns:
        text, program = turn["user_utterance"]["original_text"], turn["lispress"]
        replies = "EventAttendance" in program and re.search(r"(?i)\b(?:accept|decline)\b", text)
        if replies or re.search("(?:Create|Update|Delete)Commit", program):
            # Yukkai can't write to a calendar, but it can remind.
            yield None if re.search("(?i)remind|alarm", text) else "calendar change", text
        elif re.search("Weather|FindPlace|Fence(?:Trivia|Navigation|Places|Gibberish)", program):
            yield "unrelated", text
        elif "FindEventWrapper" in program:
            yield "question", text


def _as_typed(text):
    """TOPv2 has spaces around its punctuation."""
    text = re.sub(r"(?<=\d) ([:/.]) (?=\d)|(?<=\w) (') (?=(?:s|t|m|d|ll|re|ve|clock)\b)", r"\1\2", text)
    return re.sub(r" ([,.?!])", r"\1", re.sub(r"\b([apAP]) \. (?=[mM]\b)", r"\1.", text))


def requests(folder, quarter):
    """The hash, the kind and the text of each."""
    for text, kind in {text.strip(): kind for kind, text in [*_top(folder), *_calflow(folder)]}.items():
        digest = hashlib.sha256(text.lower().encode())
        if kind and digest.digest()[0] % 4 == quarter:
            yield digest.hexdigest()[:8], kind, _as_typed(text)
