"""Which addresses are logs, and which are GitHub's own. Nothing here opens a connection."""

import pytest

from sayso.github.address import Address, api_url_of
from sayso.github.hosts import Hosts
from sayso.readers.links import log_links

CLOUD, SERVER = "https://github.com", "https://git.example"
FILE = f"{CLOUD}/user-attachments/files/12/log.json"
GIST = "0123456789abcdef0123456789abcdef"


@pytest.mark.parametrize(
    ("description", "kinds"),
    [
        (f"\ufeff[log.json]({FILE})\r\n", ["upload"]),
        (f"(see {FILE}).", ["upload"]),
        (f"<details><a href='{FILE}'>log</a></details>", ["upload"]),
        (f"| log |\n|--|\n| <{FILE}> |", ["upload"]),
        (f"{CLOUD}/acme/notes/files/12/log.zip", ["upload"]),
        (f"https://gist.github.com/author/{GIST} https://gist.github.com/{GIST}#file-a", ["gist"]),
        (f"https://gist.githubusercontent.com/author/{GIST}/raw/abc/log.jsonl", ["gist"]),
        (
            "https://claude.ai/code/session_01A [Codex Task](https://chatgpt.com/codex/tasks/t_1)",
            ["session"] * 2,
        ),
        ("Transcript: https://paste.example/1", ["elsewhere"]),
        ("[Session log](https://paste.example/1)", ["elsewhere"]),
        ("https://github.com.example/user-attachments/files/12/transcript.json", ["elsewhere"]),
        ("Generated with [Claude Code](https://claude.ai/code). See https://docs.example/a.json", []),
        ("Fixes the transcript viewer: https://docs.example/viewer", []),
        (f"![shot]({CLOUD}/user-attachments/assets/1a-2b) {CLOUD}/user-attachments/files/1/a.pdf", []),
        (f"> {FILE}\n\n`{FILE}`\n\n<!-- {FILE} -->\n\n```\n{FILE}\n```", []),
    ],
)
def test_which_links_may_be_logs(description, kinds):
    assert [link.kind for link in log_links(description, CLOUD)] == kinds


@pytest.mark.parametrize(
    ("server", "url", "owned", "gets_token"),
    [
        (CLOUD, FILE, True, True),
        (CLOUD, "https://API.github.com:443/gists/1", True, True),
        (CLOUD, "https://objects.githubusercontent.com/x", True, False),
        (CLOUD, "https://productionresultssa7.blob.core.windows.net/x", True, False),
        (CLOUD, "https://other.blob.core.windows.net/x", False, False),
        (CLOUD, "http://github.com/x", False, False),
        (CLOUD, "https://github.com:8443/x", False, False),
        (CLOUD, "https://github.com.example/x", False, False),
        (CLOUD, "https://github.com@other.example/x", False, False),
        (CLOUD, "https://other.example\\.github.com/x", False, False),
        (SERVER, "https://media.git.example/x", True, False),
        (SERVER, "https://storage.example/x", True, False),
        (SERVER, "http://storage.example/x", False, False),
        (SERVER, "https://notgit.example/x", False, False),
        (SERVER, FILE, False, False),
        (SERVER, "https://objects.githubusercontent.com/x", False, False),
    ],
)
def test_which_hosts_are_githubs_own(server, url, owned, gets_token):
    hosts = Hosts(
        Address(server, api_url_of(server), "a/b"), {"SAYSO_STORAGE_HOSTS": "a.example, Storage.example"}
    )

    assert (hosts.owns(url), hosts.gets_token(url)) == (owned, gets_token)
