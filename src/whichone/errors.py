"""The errors that whichone raises on purpose."""


class WhichoneError(Exception):
    """Something that the user can put right. The message names the cause and the place."""


class InputError(WhichoneError, ValueError):
    """A scene, description, corpus or other input that cannot be used."""


class MissingExtraError(WhichoneError, ImportError):
    """A feature whose optional dependencies are not installed."""

    def __init__(self, extra: str) -> None:
        super().__init__(
            f"this needs whichone's '{extra}' extra; in a checkout, run: pip install '.[{extra}]'"
        )
