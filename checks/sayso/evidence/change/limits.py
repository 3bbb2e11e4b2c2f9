"""How much of a change is read. What lies past a limit is named in the report, and never taken as fine."""

from sayso.errors import SaysoError
from sayso.words import code

MAX_FILES = 50_000  # In one diff. Past this there is no verdict.
MAX_FILE_BYTES = 5_000_000
MAX_FILE_LINES = 200_000
# Over both versions of all changed files.
MAX_DIFF_BYTES = 64_000_000
MAX_DIFF_LINES = 2_000_000
# The source files that are searched for stubs, lost flags and the like, and their changed lines' characters.
MAX_SEARCHED_FILES = 10_000
MAX_SEARCHED = 5_000_000
MAX_PARSED_FILE = 2_000_000  # Characters.
MAX_NESTING = 500  # Levels of a syntax tree. Each step up from a node walks down from the root.
MAX_RESCANNED = 5_000_000  # Characters to the end of a file, summed over its comments that are not closed.
# Over all the files that are parsed. Memory and time follow the nodes more closely than the characters.
MAX_PARSED = 10_000_000
MAX_NODES = 1_200_000
MAX_COMPARED_NODES = 600_000  # For one claim that code is the same, which visits every node.
MAX_LEXING_SECONDS = 5  # Of processor time, over all the files in languages that have no grammar.
# Characters of workflows, Makefiles and runners' settings: in one version of one, and in all.
MAX_SETTINGS_FILE = 600_000
MAX_SETTINGS = 3_600_000
MAX_STEPS = 5_000  # The changed steps in all of those.
MAX_LISTS = 200  # Of what to leave out, in one of those.
MAX_FOLLOWED = 1_000  # Unchanged modules on each side, read to tell what is public.
MAX_DECLARATIONS = 15_000  # On each side, over the files whose API is read.
MAX_BREAKS = 500  # Differences between the two sides' APIs.
MAX_OUTPUT_BYTES = 64_000_000  # Of a search of the tree or of the commits.


class NotParsed(SaysoError):
    """A file is past a limit on parsing. `why` is a clause that follows its name."""

    def __init__(self, path: str, why: str) -> None:
        super().__init__(f"{code(path)} {why}.")
        self.path = path
        self.why = why


def not_searched() -> str:
    most = f"{MAX_SEARCHED_FILES:,} source files or {MAX_SEARCHED:,} changed characters"
    return f"is past the {most} that are searched in all"


def too_long(most: int) -> str:
    return f"is over {most:,} characters, which is too long to parse"
