from collections import Counter

import numpy as np
import pytest

from yukkai_tray.analysis.model.examples import Example, bundled_examples, read_examples
from yukkai_tray.analysis.model.fit import fingerprint, fit
from yukkai_tray.analysis.model.head import Head
from yukkai_tray.analysis.model.install import default_file
from yukkai_tray.analysis.model.judge import default_head
from yukkai_tray.errors import YukkaiError


def test_the_bundled_head_is_fitted_to_the_current_examples():
    current = fingerprint(bundled_examples(), default_file())
    assert Head.load(default_head()).source == current, "run: python -m yukkai_tray.analysis.model.fit"


def test_a_changed_label_changes_the_fingerprint_and_the_order_does_not():
    examples = [Example("owe", "Pay Bo", "a"), Example("done", "Paid Bo", "a")]
    relabelled = [examples[0]._replace(label="plain"), examples[1]]
    same, turned, changed = (fingerprint(e, default_file()) for e in (examples, examples[::-1], relabelled))
    assert same == turned != changed


def test_no_example_has_two_labels():
    pairs = {(example.sentence.casefold(), example.label) for example in bundled_examples()}
    assert [sentence for sentence, count in Counter(s for s, _ in pairs).items() if count > 1] == []


def test_a_fitted_head_sorts_new_vectors_and_survives_saving(tmp_path):
    rng = np.random.default_rng(1)
    centres, kinds = rng.normal(0, 1, (3, 40)), np.arange(600) % 3
    vectors = (centres[kinds] + rng.normal(0, 1, (600, 40))) * rng.uniform(0.01, 100, 40)
    vectors[:, 0] = 5  # a feature that never varies
    labels = np.array(["owe", "waiting", "plain"])[kinds]
    fit(vectors[:300], labels[:300], vectors[0]).save(tmp_path / "head")
    score, waiting = Head.load(tmp_path / "head").read(vectors[300:])
    assert (np.where(score > 0.5, waiting, 2) == kinds[300:]).mean() > 0.97


def test_examples_may_have_empty_lines_capitals_and_more_columns(tmp_path):
    file = tmp_path / "voice.tsv"
    file.write_bytes("\ufeffOwe\tPay Zoë \tterse\r\n\r\ndone\tPaid\r\n".encode())
    assert read_examples(file) == [Example("owe", "Pay Zoë", "voice"), Example("done", "Paid", "voice")]


@pytest.mark.parametrize("line", ["owes\tPay Bo", "owe Pay Bo", "owe\t", "owe"])
def test_a_bad_example_is_refused_by_its_line(tmp_path, line):
    file = tmp_path / "voice.tsv"
    file.write_text(f"done\tPaid\n{line}\n")
    with pytest.raises(YukkaiError, match="line 2"):
        read_examples(file)
