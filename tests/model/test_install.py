import hashlib
import json
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import gguf
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from yukkai_tray import paths
from yukkai_tray.analysis.model import install
from yukkai_tray.analysis.model.download import Pin, download
from yukkai_tray.analysis.model.seal import is_broken
from yukkai_tray.errors import YukkaiError

WIDTH = 64
WEIGHTS = "model.safetensors"


def tiny_model():
    """The publisher's three files for a model of three blocks. Row n of every matrix is all n."""
    shapes = {"model.embed_tokens.weight": [4096, WIDTH], "model.norm.weight": [WIDTH]}
    for block in range(3):
        shapes |= {f"model.layers.{block}.self_attn.{part}_proj.weight": [WIDTH, WIDTH] for part in "qkvo"}
    header, data = {}, b""
    for name, shape in shapes.items():
        values = (np.indices(shape)[0].astype("<f4").view("<u4") >> 16).astype("<u2").tobytes()
        header[name] = {"dtype": "BF16", "shape": shape, "data_offsets": [len(data), len(data + values)]}
        data += values
    index = json.dumps(header).encode()
    config = {
        **dict.fromkeys(["max_position_embeddings", "hidden_size", "intermediate_size"], WIDTH),
        **dict.fromkeys(["num_attention_heads", "num_key_value_heads", "bos_token_id", "eos_token_id"], 2),
        "rms_norm_eps": 1e-5,
        "rope_theta": 1e5,
    }
    tokenizer = {"model": {"vocab": {"a": 0, "b": 1, "ab": 2}, "merges": ["a b"]}, "added_tokens": []}
    return {
        "config.json": json.dumps(config).encode(),
        "tokenizer.json": json.dumps(tokenizer).encode(),
        WEIGHTS: len(index).to_bytes(8, "little") + index + data,
    }


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, name = self.server, self.path.rpartition("/")[2]
        asked = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").removesuffix("-"))
        hub.asked.append((name, asked))
        start = asked if hub.ranges else 0
        body = hub.files[name][start:]
        self.send_response(hub.status or (206 if start else 200))
        self.send_header("Content-Type", hub.content_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: hub.cuts.pop(0)] if name == WEIGHTS and hub.cuts else body)

    def log_message(self, *arguments):
        pass


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files, self.asked, self.cuts = tiny_model(), [], []
        self.ranges, self.status, self.content_type = True, None, "application/octet-stream"

    def handle_error(self, request, address):
        """A cancelled download hangs up on purpose."""

    def starts(self):
        return [start for name, start in self.asked if name == WEIGHTS]


def use_recipe(monkeypatch, files):
    pins = tuple(Pin(name, len(data), hashlib.sha256(data).hexdigest()) for name, data in files.items())
    monkeypatch.setattr(install, "DEFAULT", install.Recipe("maker/Tiny", "0123456789", pins, 2, 1_000_000))


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with Hub() as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("HF_ENDPOINT", server.url + "/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(paths, "models", lambda: tmp_path / "modèles ici")
        use_recipe(monkeypatch, server.files)
        yield server
        server.shutdown()


def unwatched(stage, done, total):
    pass


def stop_halfway():
    seen = [0.0]
    with pytest.raises(YukkaiError, match="cancelled"):
        install.install(lambda stage, done, total: seen.append(done / total), lambda: seen[-1] > 0.5)


def test_installing_leaves_a_sealed_model_and_none_of_the_weights(hub):
    file = install.install(unwatched)
    assert file == install.default_file()
    assert [path for path in paths.models().rglob("*") if path.suffix != ".lock"] == [file]
    assert not is_broken(file)
    file.write_bytes(file.read_bytes().replace(b"smollm", b"smallm"))
    assert is_broken(file)


def test_the_model_has_the_first_blocks_with_rotary_rows_interleaved(hub):
    tensors = {tensor.name: tensor for tensor in gguf.GGUFReader(install.install(unwatched)).tensors}

    def first_rows(name):
        return gguf.dequantize(tensors[name].data, tensors[name].tensor_type)[:4, 0].tolist()

    assert {name.split(".")[1] for name in tensors if name.startswith("blk.")} == {"0", "1"}
    assert first_rows("blk.1.attn_q.weight") == first_rows("blk.1.attn_k.weight") == [0, 16, 1, 17]
    assert first_rows("blk.1.attn_v.weight") == [0, 1, 2, 3]


def test_each_stage_runs_to_its_total_before_the_file_appears(hub):
    seen = []
    install.install(lambda *step: seen.append((*step, install.default_file().exists())))
    last = {stage: (done == total, exists) for stage, done, total, exists in seen}
    assert list(last.items()) == [(s, (True, False)) for s in ("Downloading", "Verifying", "Building")]


def test_an_installed_model_is_not_fetched_again(hub):
    file = install.install(unwatched)
    hub.asked.clear()
    assert install.install(unwatched) == file
    assert hub.asked == []


def test_a_cancelled_download_resumes_where_it_stopped(hub):
    stop_halfway()
    assert not install.default_file().exists()
    assert install.install(unwatched).exists()
    assert hub.starts()[1] > len(hub.files[WEIGHTS]) * 0.4


@pytest.mark.parametrize("stage", ["Verifying", "Building"])
def test_cancelling_a_later_stage_keeps_the_download(hub, stage):
    seen = set()
    with pytest.raises(YukkaiError, match="cancelled"):
        install.install(lambda stage, done, total: seen.add(stage), lambda: stage in seen)
    assert not install.default_file().exists()
    assert install.install(unwatched).exists()
    assert hub.starts() == [0]


def test_a_server_that_ignores_ranges_still_gives_the_right_file(hub):
    stop_halfway()
    hub.ranges = False
    assert install.install(unwatched).exists()


@settings(
    derandomize=True,
    max_examples=15,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(cuts=st.lists(st.integers(70_000, 300_000), max_size=6))
def test_a_download_that_keeps_being_cut_off_arrives_whole(hub, tmp_path, cuts):
    file = tmp_path / WEIGHTS
    file.unlink(missing_ok=True)
    hub.cuts = list(cuts)
    download(f"{hub.url}/{WEIGHTS}", file, len(hub.files[WEIGHTS]), lambda held: None)
    assert file.read_bytes() == hub.files[WEIGHTS]


def test_a_download_that_gets_no_further_gives_up_and_keeps_its_part(hub):
    hub.cuts = [200_000, 0, 0, 0]
    with pytest.raises(YukkaiError, match="cut off"):
        install.install(unwatched)
    assert install.install(unwatched).exists()
    assert hub.starts()[-1] > 100_000


def test_a_corrupt_download_is_refused_and_fetched_afresh_next_time(hub):
    good = hub.files[WEIGHTS]
    hub.files[WEIGHTS] = good[:-1] + b"?"
    with pytest.raises(YukkaiError, match="wrong checksum"):
        install.install(unwatched)
    assert not install.default_file().exists()
    hub.files[WEIGHTS] = good
    assert install.install(unwatched).exists()


def test_no_more_is_saved_than_the_pinned_size(hub, tmp_path):
    download(f"{hub.url}/{WEIGHTS}", tmp_path / WEIGHTS, 1000, lambda held: None)
    assert (tmp_path / WEIGHTS).stat().st_size == 1000


def test_a_sign_in_page_does_not_replace_what_has_arrived(hub):
    stop_halfway()
    hub.status, hub.content_type = 200, "text/html; charset=utf-8"
    with pytest.raises(YukkaiError, match="sign in"):
        install.install(unwatched)
    hub.status, hub.content_type = None, "application/octet-stream"
    install.install(unwatched)
    assert hub.starts()[-1] == hub.starts()[-2] > 0


@pytest.mark.parametrize("status", [403, 404, 503])
def test_a_refusal_names_its_status(hub, status):
    hub.status = status
    with pytest.raises(YukkaiError, match=f"HTTP {status}"):
        install.install(unwatched)


def test_a_server_that_is_down_is_named(hub):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(YukkaiError, match=r"127\.0\.0\.1 could not be reached"):
        install.install(unwatched)


def test_an_endpoint_that_is_no_address_is_named(hub, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", "mirror")
    with pytest.raises(YukkaiError, match="HF_ENDPOINT"):
        install.install(unwatched)


def test_too_little_disk_space_is_refused_before_any_download(hub, monkeypatch, tmp_path):
    free = shutil.disk_usage(tmp_path).free
    monkeypatch.setattr(install, "DEFAULT", install.DEFAULT._replace(built_bytes=2 * free))
    with pytest.raises(YukkaiError, match="MB free"):
        install.install(unwatched)
    assert hub.asked == []


def test_a_folder_that_cannot_be_made_is_named(hub):
    paths.models().touch()
    with pytest.raises(YukkaiError, match=r"could not be saved in .*modèles"):
        install.install(unwatched)


def test_a_failed_build_leaves_no_model(hub, monkeypatch):
    hub.files[WEIGHTS] = b"not tensors"
    use_recipe(monkeypatch, hub.files)
    with pytest.raises(YukkaiError, match="The model failed"):
        install.install(unwatched)
    assert not install.default_file().exists()


def test_two_installs_at_once_share_one_download(hub):
    with ThreadPoolExecutor() as pool:
        files = list(pool.map(install.install, [unwatched] * 2))
    assert files == [install.default_file()] * 2
    assert hub.starts() == [0]


def test_an_install_that_waits_for_another_can_be_cancelled(hub):
    def meanwhile(stage, done, total):
        if stage == "Verifying" and done == total:
            with pytest.raises(YukkaiError, match="cancelled"):
                install.install(unwatched, lambda: True)

    assert install.install(meanwhile).exists()
