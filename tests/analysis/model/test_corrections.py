import os
import subprocess
import sys

import pytest

from yukkai_tray.analysis.model.judge import Judge, ModelError, refit

WRONG = "Need to water the plants"
ALIKE = [
    "Need to water the office plants",
    "Still need to water the plants",
    "need to water the plants today",
]
OTHERS = [
    "Need to send Halima the floor plans",
    "Still owe Deniz an answer about the cabin",
    "Waiting for the garage to ring me about the clutch.",
]


@pytest.fixture(scope="module")
def before(model_file):
    sentences = [WRONG, *ALIKE, *OTHERS]
    with Judge(model_file) as judge:
        verdicts = dict(zip(sentences, judge.judge(sentences), strict=True))
    assert all(verdict.level != "no" for verdict in verdicts.values())
    return verdicts


@pytest.fixture
def head(tmp_path, before):
    refit(None, [before[WRONG].features], tmp_path / "new folder" / "head.npz")
    return tmp_path / "new folder" / "head.npz"


def test_a_corrected_sentence_and_its_kin_go_and_the_others_stay(model_file, head, before):
    with Judge(model_file, head=head) as judge:
        assert [verdict.level for verdict in judge.judge([WRONG, *ALIKE])] == ["no"] * 4
        # An answer moves the scores of other sentences a little, and must change nothing else.
        assert [(it.level, it.waiting, it.done) for it in judge.judge(OTHERS)] == [
            ("sure", before[it].waiting, before[it].done) for it in OTHERS
        ]


def test_rescoring_agrees_with_judging_and_needs_no_model(model_file, head, before, tmp_path):
    with Judge(model_file, head=head) as judge, Judge(tmp_path / "absent.gguf", head=head) as without:
        assert without.rescore([verdict.features for verdict in before.values()]) == judge.judge([*before])


def test_owing_is_unlike_waiting_for_the_same_thing(model_file, head):
    with Judge(model_file, head=head) as judge:
        pair = [
            "I told Renata I'd send her the photos and I haven't",
            "Renata said she'd send me the photos and she hasn't",
        ]
        refit(None, [judge.judge(pair)[0].features], head)
        assert [verdict.follow_up for verdict in judge.judge(pair)] == [False, True]


def test_corrections_from_another_model_are_passed_over(model_file, head, before):
    refit(None, [before[WRONG].features[:1000], bytes(969), b""], head)
    with Judge(model_file, head=head) as judge:
        assert judge.rescore([before[WRONG].features]) == [before[WRONG]]


def test_corrections_leave_the_identity_alone(model_file, head):
    assert Judge(model_file, head=head).identity == Judge(model_file).identity


def test_a_running_judge_follows_a_correction_that_is_taken_back(model_file, head, before):
    with Judge(model_file, head=head) as judge:
        assert judge.rescore([before[WRONG].features])[0].level == "no"
        refit(head, [], head)
        assert judge.rescore([before[WRONG].features]) == [before[WRONG]]


@pytest.mark.skipif(os.name != "posix", reason="uses POSIX modes")
def test_a_personal_head_is_private_and_alone_in_its_folder(head):
    assert head.stat().st_mode & 0o777 == 0o600
    assert list(head.parent.iterdir()) == [head]


def test_refitting_loads_no_numpy(tmp_path):
    script = (
        "import pathlib, sys; from yukkai_tray.analysis.model.judge import refit;"
        "refit(None, [], pathlib.Path(sys.argv[1])); print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path / "head"], text=True) == "False\n"


def test_a_damaged_base_is_named_and_the_personal_head_is_kept(tmp_path, head):
    kept = head.read_bytes()
    (tmp_path / "base.npz").write_bytes(kept[:5000])
    with pytest.raises(ModelError, match=r"base\.npz"):
        refit(tmp_path / "base.npz", [], head)
    assert head.read_bytes() == kept
