"""Scores the follow-up finder beside a keyword pattern and a yes/no prompt, in one run.

python tests/benchmarks/follow_ups.py             on the held-out sentences
python tests/benchmarks/follow_ups.py --examples  on each file of examples, by a head fitted to the others
"""

import argparse
import random
import re
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from yukkai_tray.analysis.model.examples import LABELS, bundled_examples, read_examples
from yukkai_tray.analysis.model.fit import fit
from yukkai_tray.analysis.model.install import DEFAULT, Installation, install
from yukkai_tray.analysis.model.judge import Judge

HELD_OUT = Path(__file__).parents[1] / "model" / "held_out"
BATCH = 64
SHOTS = ("owe", "done", "plain", "waiting", "other", "owe", "reference", "waiting")
KEYWORDS = re.compile(
    r"\b(owes?|promised?|waiting|awaiting|follow[- ]up|get back to|needs? to|have to|must|chase|remind"
    r"|to-?do|said I(['’]d| would)|I(['’]ll| will)|(haven|hasn)['’]?t|yet|still)\b",
    re.IGNORECASE,
)
NOUNS = "agenda boiler claim deposit estimate fence grant hotel order permit quote refund report visa"


def unwatched(stage, done, total):
    pass


def in_batches(judge, sentences):
    return [v for at in range(0, len(sentences), BATCH) for v in judge.judge(sentences[at : at + BATCH])]


def by_keywords(sentences):
    return [bool(KEYWORDS.search(sentence)) for sentence in sentences]


def prompted():
    """All 32 blocks, asked yes or no. Its examples stay in the cache, as the head's prefix does."""
    import llama_cpp

    recipe = DEFAULT._replace(blocks=32, built_bytes=2 * DEFAULT.built_bytes)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        file = Installation(recipe, Path(folder), unwatched, lambda: False).run()
        model = llama_cpp.Llama(str(file), n_ctx=1024, verbose=False)
    examples, chooser = bundled_examples(), random.Random(1)

    def tokens(text):
        return model.tokenize(text.encode(), add_bos=False)

    def question(sentence):
        return f"Note: {sentence}\nOpen follow-up:"

    opening = "Does the writer still owe someone something, or wait for something from someone?\n\n"
    for label in SHOTS:
        shot = chooser.choice([example for example in examples if example.label == label])
        opening += f"{question(shot.sentence)} {'yes' if shot.follow_up else 'no'}\n\n"
    model.eval(tokens(opening))
    kept, [yes], [no] = model.n_tokens, tokens(" yes"), tokens(" no")

    def ask(sentence):
        model.n_tokens = kept
        model.eval(tokens(question(sentence)))
        logits = llama_cpp.llama_get_logits_ith(model.ctx, -1)
        return logits[yes] > logits[no]

    return lambda sentences: [ask(sentence) for sentence in sentences]


def scores(found, examples):
    found, truth = np.array(found), np.array([example.follow_up for example in examples])
    right = (found & truth).sum()
    return (
        f"precision {right / max(1, found.sum()):.3f}  recall {right / max(1, truth.sum()):.3f}  "
        f"F1 {2 * right / max(1, found.sum() + truth.sum()):.3f}"
    )


def print_labels(found, waiting, examples):
    labels, found, waiting = np.array([e.label for e in examples]), np.array(found), np.array(waiting)
    counts = (f"{name} {found[labels == name].sum()}/{(labels == name).sum()}" for name in LABELS)
    print("Found, by label:", ", ".join(counts))
    right = found & np.array([example.follow_up for example in examples])
    print(f"Owing told from waiting: {(waiting == (labels == 'waiting'))[right].sum()}/{right.sum()}")


def held_out(judge):
    examples = read_examples(HELD_OUT / "follow_ups.tsv")
    sentences = [example.sentence for example in examples]
    vault = [line for line in (HELD_OUT / "vault.txt").read_text("utf-8").splitlines() if line.strip()]
    chooser = random.Random(1)
    salad = [" ".join(chooser.choices(NOUNS.split(), k=10)).capitalize() + "." for _ in range(100)]
    verdicts, seconds = {}, {}

    def by_head(sentences):
        verdicts.update(zip(sentences, in_batches(judge, sentences), strict=True))
        return [verdicts[sentence].follow_up for sentence in sentences]

    print(f"{len(examples)} sentences, {sum(example.follow_up for example in examples)} of them follow-ups")
    for name, method in {"keywords": by_keywords, "prompt": prompted(), "head": by_head}.items():
        method(["Loading is not timed."])
        start = time.perf_counter()
        found = method(sentences)
        seconds[name] = (time.perf_counter() - start) / len(sentences)
        print(
            f"{name:9}{scores(found, examples)}  reference {sum(method(vault))}/{len(vault)}  "
            f"word salad {sum(method(salad))}/{len(salad)}  {seconds[name] * 1000:.1f} ms a sentence",
            flush=True,
        )
    print_labels(found, [verdicts[sentence].waiting for sentence in sentences], examples)
    print(f"The head is {seconds['prompt'] / seconds['head']:.1f} times as fast as the prompt")
    if sys.platform == "linux":
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{judge.pid}/status").read_text())
        print(f"Peak memory of the model's process: {int(peak[1]) * 1024 / 1e6:.0f} MB")


def cross_validate(judge):
    examples = bundled_examples()
    verdicts = in_batches(judge, [example.sentence for example in examples])
    vectors = np.stack([np.frombuffer(verdict.features, "<f2") for verdict in verdicts])
    labels, groups = np.array([e.label for e in examples]), np.array([e.group for e in examples])
    score, waiting = np.zeros(len(examples)), np.zeros(len(examples), bool)
    for group in sorted(set(groups)):
        left_out = groups == group
        head = fit(vectors[~left_out], labels[~left_out], probe=vectors[0])
        score[left_out], waiting[left_out] = head.read(vectors[left_out])
    found = score >= head.threshold
    print(f"{len(examples)} examples in {len(set(groups))} files: {scores(found, examples)}")
    print_labels(found, waiting, examples)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--examples", action="store_true")
    run = cross_validate if parser.parse_args().examples else held_out
    with Judge(install(unwatched), idle_seconds=3600) as judge:
        run(judge)
