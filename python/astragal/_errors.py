"""The exceptions. Their text is the command line's message."""


class AstragalError(Exception):
    """Anything that Astragal refuses or fails to do. What is not known of the place is `None`."""

    # Pickles and tracebacks then use the public name.
    __module__ = "astragal"

    key: str | None = None
    """The dotted path of the rule at fault."""
    file: str | None = None
    """The file at fault."""
    line: int | None = None
    """The line of that file, from 1."""
    game: int | None = None
    """The number of the game that failed."""


class InputError(AstragalError, ValueError):
    """Bad arguments, rules or input files: the command line's exit code 2."""

    __module__ = "astragal"


class RunError(AstragalError, RuntimeError):
    """A failure while running: the command line's exit code 1."""

    __module__ = "astragal"
