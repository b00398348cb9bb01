"""The types that our web servers give to files."""

import mimetypes


def use_standard_file_types() -> None:
    """Windows' registry may call `.js` plain text, and a browser then runs no script. Python's own table wins."""
    for ending, file_type in mimetypes.MimeTypes().types_map[True].items():
        mimetypes.add_type(file_type, ending)
