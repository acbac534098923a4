class InputError(Exception):
    """Something the user can put right.

    The message is shown as it is, so it is translated, and names the cause and the cure.
    """
