"""How much of one attachment is read."""

from sayso.errors import SaysoError

MAX_BYTES = 256_000_000
MAX_MEMBERS = 20_000
MAX_LINES = 500_000


class Budget:
    """The bytes, files and lines that one attachment may unpack to."""

    def __init__(self) -> None:
        self.left = MAX_BYTES
        self.cut_off = False
        self._bytes = self._files = self._lines = 0

    @property
    def share_used(self) -> float:
        """Of whichever limit is nearest."""
        return min(1, max(self._bytes / MAX_BYTES, self._files / MAX_MEMBERS, self._lines / MAX_LINES))

    def count_files(self, files: int) -> None:
        self._files += files
        if self._files > MAX_MEMBERS:
            raise SaysoError(f"It holds more than {MAX_MEMBERS:,} files.")

    def count_lines(self, lines: int = 1) -> None:
        self._lines += lines
        if self._lines > MAX_LINES:
            raise SaysoError(f"It has more than {MAX_LINES:,} lines or records.")

    def check(self, size: int) -> None:
        self._bytes = max(self._bytes, MAX_BYTES - self.left + size)
        if size > self.left:
            raise SaysoError(f"It is, or unpacks to, more than the limit of {MAX_BYTES // 10**6} MB.")
