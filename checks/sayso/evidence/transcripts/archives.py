"""The files inside an attachment, within one limit on their total size."""

from __future__ import annotations

import gzip
import io
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO, Any

from sayso.errors import SaysoError
from sayso.evidence.transcripts.budget import Budget

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_MAX_DEPTH = 2  # A workflow artifact is a zip file, and the log in it may be compressed.
_CHUNK = 1 << 20
_ZIP_ENTRY = b"PK\x01\x02"
_GZIP, _ZSTD, _ZIP = b"\x1f\x8b", b"\x28\xb5\x2f\xfd", (b"PK\x03\x04", b"PK\x05\x06")


class _Metered(io.RawIOBase):
    def __init__(self, stream: IO[bytes], budget: Budget) -> None:
        self._stream = stream
        self._budget = budget

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        chunk = self._stream.read(len(buffer))
        self._budget.check(len(chunk))
        self._budget.left -= len(chunk)
        buffer[: len(chunk)] = chunk
        return len(chunk)


Members = Iterator[tuple[str, "io.BufferedReader[Any]"]]


def members(name: str, stream: IO[bytes], budget: Budget, depth: int = 0) -> Members:
    """Each file with its name. Archives are told by their content, and their names never reach the disk."""
    reader = io.BufferedReader(_Metered(stream, budget), _CHUNK)
    magic = reader.peek(4)[:4]
    if not magic.startswith((_GZIP, _ZSTD, *_ZIP)):
        yield name, reader
        return
    if depth == _MAX_DEPTH:
        raise SaysoError(f"It holds archives more than {_MAX_DEPTH} deep.")

    unpack = _unzip if magic in _ZIP else _decompress
    with tempfile.TemporaryFile() as spool:
        try:
            yield from unpack(name, reader, spool, budget, depth + 1)
        except (zipfile.BadZipFile, zlib.error, zstd.ZstdError, RuntimeError) as error:
            raise SaysoError(f"The archive is damaged or encrypted ({error}).") from error


def _decompress(
    name: str, packed: io.BufferedReader[Any], spool: IO[bytes], budget: Budget, depth: int
) -> Members:
    # A file's own word on its size proves nothing, so it is unpacked before any of it is parsed.
    is_gzip = packed.peek(2).startswith(_GZIP)
    with gzip.GzipFile(fileobj=packed) if is_gzip else zstd.ZstdFile(packed) as unpacked:
        try:
            while chunk := unpacked.read1(_CHUNK):
                budget.check(spool.tell() + len(chunk))
                spool.write(chunk)
        except EOFError:
            budget.cut_off = True
    spool.seek(0)
    yield from members(name, spool, budget, depth)


def _unzip(name: str, packed: IO[bytes], spool: IO[bytes], budget: Budget, depth: int) -> Members:
    while chunk := packed.read(_CHUNK):
        # `ZipFile` builds its whole index before it could be asked how long that is.
        budget.count_files(chunk.count(_ZIP_ENTRY))
        spool.write(chunk)
    with zipfile.ZipFile(spool) as archive:
        files = [file for file in archive.infolist() if not file.is_dir()]
        budget.check(sum(file.file_size for file in files))
        # The other methods unpack a whole read at once, however large it turns out to be.
        if any(file.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for file in files):
            raise SaysoError("It is a zip file with a compression method other than deflate.")
        for file in sorted(files, key=lambda file: file.filename):
            with archive.open(file) as member:
                yield from members(f"{name}/{file.filename}", member, budget, depth)
