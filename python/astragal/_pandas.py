"""pandas is an extra, so it is imported when it is first needed."""

from importlib.util import find_spec


def require_pandas() -> None:
    """Says how to install pandas, if it is missing."""
    if find_spec("pandas") is None:
        raise ModuleNotFoundError("this needs pandas: pip install pandas", name="pandas")
