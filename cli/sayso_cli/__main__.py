"""Where the `sayso` command starts."""

import atexit
import gc
import os
import sys


def main() -> None:
    # Nearly all that a run allocates lives until it ends, so looking for garbage would find little.
    gc.set_threshold(200_000)
    status: list[int] = []
    atexit.register(_leave, status)  # The first to be registered runs last.
    try:
        _run()
    except SystemExit as leaving:
        status += [leaving.code] if isinstance(leaving.code, int) else []
        raise


def _run() -> None:
    # An agent waits for this on every tool call, so it must not load click.
    if sys.argv[1:2] == ["hook"] and not {"-h", "--help"} & {*sys.argv}:
        from sayso_cli.hooks.serve import serve

        serve(" ".join(sys.argv[2:]))
    else:
        from sayso_cli.main import main as command_line

        command_line(prog_name="sayso")


def _leave(status: list[int]) -> None:
    """Spares the wait while Python frees every module and syntax tree."""
    gc.freeze()
    try:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
    except (OSError, ValueError):
        return  # Python's own exit deals with it.
    if status:
        os._exit(status[0])


if __name__ == "__main__":
    main()
