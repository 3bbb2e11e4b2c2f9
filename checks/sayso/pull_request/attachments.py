"""The agents' logs that a pull request has on GitHub. They are fetched here, and read elsewhere."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatchcase
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from sayso.evidence.transcripts.attachment import Attachment, Unreadable
from sayso.evidence.transcripts.committed import MAX_CHECKPOINTS, checkpoint_refs
from sayso.git import Git
from sayso.github.actions import artifacts, download_artifact
from sayso.github.client import Repository
from sayso.github.data import Pull
from sayso.github.download import DownloadError, Downloads
from sayso.github.gists import gist_files
from sayso.github.refusals import GitHubError
from sayso.pull_request.clone import Clone
from sayso.readers.links import Link, log_links, session_links

ARTIFACTS = ("*transcript*", "*agent-log*", "*agent-session*", "*claude*execution*", "*claude*output*")
MAX_FILES = 30

_OUT_OF_REACH = {
    "session": "it is a page of the agent's own service, which has no API that Sayso can use",
    "elsewhere": "Sayso downloads only this GitHub's attachments, gists and artifacts",
}
_PRIVATE = ". GitHub does not let a workflow or an App open a private repository's attachments"

# A name, and how to get the file or why there is no way.
_Offer = tuple[str, Callable[[], Path] | str]


@contextmanager
def attachments(
    git: Git, repository: Repository, pull: Pull, base: str, artifact_names: Sequence[str] = ARTIFACTS
) -> Iterator[Iterator[Attachment | Unreadable]]:
    """The logs that `pull` links or its workflows uploaded, each downloaded when the iterator reaches it.

    `git` must have the commits from `base` to the head. Inside the block it also has the refs of the Entire
    checkpoints that they name. Nothing is left afterwards.
    """
    refs = list(checkpoint_refs(git, base, pull.head.sha).values())[-MAX_CHECKPOINTS:]
    with TemporaryDirectory(prefix="sayso-") as folder, Clone(git, repository, pull).borrowing(set(refs)):
        downloads = Downloads(repository, Path(folder))
        links = _links(git, pull, base, repository.address.server_url)
        linked = (offer for link in links for offer in _linked(downloads, link))
        yield _fetched(chain(linked, _uploaded(downloads, repository, pull, artifact_names)))


def _links(git: Git, pull: Pull, base: str, server_url: str) -> Iterator[Link]:
    messages = git.text("log", "--no-show-signature", "--format=%B", f"{base}..{pull.head.sha}", "--")
    found = [*log_links(pull.body or "", server_url), *session_links(messages)]
    yield from {(link.kind, link.url): link for link in found}.values()


def _linked(downloads: Downloads, link: Link) -> Iterator[_Offer]:
    if link.kind == "upload":
        yield link.name, partial(_fetch_upload, downloads, link.url)
    elif link.kind == "gist":
        try:
            files = gist_files(downloads, link.name)
        except DownloadError as error:
            yield link.url, str(error)
        else:
            for name, file in files.items():
                yield f"gist {link.name[:7]}/{name}", partial(downloads.fetch, file.raw_url)
    else:
        yield link.name, _OUT_OF_REACH[link.kind]


def _fetch_upload(downloads: Downloads, url: str) -> Path:
    try:
        return downloads.fetch(url)
    except DownloadError as error:
        raise DownloadError(f"{error}{_PRIVATE if error.status == 404 else ''}") from error


def _uploaded(
    downloads: Downloads, repository: Repository, pull: Pull, names: Sequence[str]
) -> Iterator[_Offer]:
    try:
        found = artifacts(repository, pull.head.sha) if names else []
    except GitHubError as error:
        if not error.forbidden:  # Leaving out `actions: read` turns artifacts off.
            yield "workflow artifacts", str(error).rstrip(".")
        return
    for _, artifact in found:
        name = re.sub(r"[_ ]", "-", artifact.name.lower())
        if any(fnmatchcase(name, glob) or fnmatchcase(artifact.name, glob) for glob in names):
            yield f"artifact {artifact.name}", partial(download_artifact, downloads, artifact)


def _fetched(offers: Iterator[_Offer]) -> Iterator[Attachment | Unreadable]:
    for number, (name, fetch) in enumerate(offers):
        if number == MAX_FILES:
            yield _unreadable(name, f"it and any after it are past the limit of {MAX_FILES} links and files")
            return
        yield _unreadable(name, fetch) if isinstance(fetch, str) else _download(name, fetch)


def _download(name: str, fetch: Callable[[], Path]) -> Attachment | Unreadable:
    try:
        path = fetch()
    except DownloadError as error:
        return _unreadable(name, str(error))
    return Attachment(name, lambda: path.open("rb"))


def _unreadable(name: str, why: str) -> Unreadable:
    return Unreadable(name, f"{why[0].upper()}{why[1:]}.")
