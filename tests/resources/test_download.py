import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from irofeat.resources import PinnedRepository, _download, get_data_home

CONTENT = b"oh great\n"
PATH = "data/tweets.txt"
SOURCE = PinnedRepository(
    "corpus", "owner/name", "abc123", {PATH: hashlib.sha256(CONTENT).hexdigest()}
)


class Handler(SimpleHTTPRequestHandler):
    """Hangs up halfway through the file, once for each item of ``drops``."""

    drops = []

    def copyfile(self, source, outputfile):
        outputfile.write(source.read(self.drops.pop() if self.drops else -1))


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The file that a loopback server offers as SOURCE's."""
    root = tmp_path / "server"
    file = root / "owner/name/abc123" / PATH
    file.parent.mkdir(parents=True)
    file.write_bytes(CONTENT)
    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=root)) as server:
        monkeypatch.setattr(_download, "_HOST", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr("time.sleep", lambda seconds: None)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield file
        server.shutdown()


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home/corpus").mkdir(parents=True)
    return tmp_path / "home"


def test_downloads_once(served, tmp_path):
    path = SOURCE.fetch(PATH, tmp_path / "new")
    served.unlink()
    assert path == SOURCE.fetch(PATH, tmp_path / "new") == tmp_path / "new/corpus/tweets.txt"
    assert path.read_bytes() == CONTENT


def test_tries_again_after_a_dropped_connection(served, home, monkeypatch):
    monkeypatch.setattr(Handler, "drops", [3] * 5)
    with pytest.raises(OSError, match="Could not download"):
        SOURCE.fetch(PATH, home)
    assert SOURCE.fetch(PATH, home).read_bytes() == CONTENT
    assert not Handler.drops


def test_uses_a_file_placed_by_hand(served, home):
    served.unlink()
    (home / "corpus/tweets.txt").write_bytes(CONTENT)
    assert SOURCE.fetch(PATH, home).read_bytes() == CONTENT


def test_replaces_a_damaged_copy(served, home):
    (home / "corpus/tweets.txt").write_bytes(CONTENT[:3])
    assert SOURCE.fetch(PATH, home).read_bytes() == CONTENT


def test_names_a_damaged_copy_that_it_cannot_replace(served, home):
    served.unlink()
    (home / "corpus/tweets.txt").write_bytes(CONTENT[:3])
    with pytest.raises(OSError, match=r"tweets\.txt is not the expected file"):
        SOURCE.fetch(PATH, home)


@pytest.mark.parametrize(
    "spoil",
    [lambda file: file.unlink(), lambda file: file.write_bytes(b"oh")],
    ids=["missing", "corrupt"],
)
def test_failure_leaves_nothing_and_says_what_to_do(served, home, spoil):
    spoil(served)
    with pytest.raises(OSError, match="Could not download") as error:
        SOURCE.fetch(PATH, home)
    assert f"{_download._HOST}/owner/name/abc123/{PATH}" in str(error.value)
    assert str(home / "corpus" / "tweets.txt") in str(error.value)
    assert list((home / "corpus").iterdir()) == []


def test_argument_beats_environment_beats_default(tmp_path, monkeypatch):
    monkeypatch.setenv("IROFEAT_DATA", str(tmp_path / "variable"))
    assert get_data_home(tmp_path / "argument") == tmp_path / "argument"
    assert get_data_home() == tmp_path / "variable"
    monkeypatch.delenv("IROFEAT_DATA")
    assert "irofeat" in get_data_home().parts


@pytest.mark.parametrize(("folder_mode", "file_mode"), [(0o755, 0o644), (0o700, 0o600)])
def test_a_download_is_as_readable_as_its_folder(served, home, folder_mode, file_mode):
    (home / "corpus").chmod(folder_mode)
    assert SOURCE.fetch(PATH, home).stat().st_mode & 0o777 == file_mode
