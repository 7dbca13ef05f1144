"""The one error that users see."""

from voicecaller.printable import printable


class UserError(Exception):
    """A problem that the user can mend. The message names the cause and is fit to be spoken."""

    def __str__(self) -> str:
        return printable(super().__str__())  # It may quote a file, or a file's name.
