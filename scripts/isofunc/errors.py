"""The one error that is meant for users."""


class InputError(Exception):
    """A mistake that the user can mend. The message names the file, the row or key, and the mend."""
