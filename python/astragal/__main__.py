"""The `astragal` command."""

import signal
import sys

from astragal import _native


def main() -> int:
    """Runs the command line, and returns its exit code."""
    # Python's handler only notes a Ctrl-C, for Python code that would not run until the end.
    # SIGPIPE is already ignored, as in any Rust program, so a closed pipe is seen as an error.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command_line(["astragal", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
