class CellError(Exception):
    """Something that the user can mend, and so gets one line and no traceback."""
