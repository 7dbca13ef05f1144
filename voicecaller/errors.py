"""The one error that users see."""


class UserError(Exception):
    """A problem that the user can mend. The message names the cause and is fit to be spoken."""
