"""Writing a file so that it is either whole or untouched."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4


def check_writable(path: Path) -> None:
    """Raise now, before any long work, what writing this file would raise."""

    def refusal(code: int, place: Path = path) -> OSError:
        return OSError(code, os.strerror(code), str(place))

    if path.is_dir():
        raise refusal(errno.EISDIR)
    if not path.parent.is_dir():
        raise refusal(errno.ENOENT, path.parent)
    if path.exists() and not os.access(path, os.W_OK):
        raise refusal(errno.EACCES)
    if not _is_stream(path) and not os.access(_target(path).parent, os.W_OK):
        raise refusal(errno.EACCES)


def _is_stream(path: Path) -> bool:
    """A pipe, a device or a name such as /dev/stdout, which must be written to and not replaced."""
    return path.exists() and (not path.is_file() or str(path.parent) in ("/dev", "/dev/fd"))


def _target(path: Path) -> Path:
    return Path(os.path.realpath(path))


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream whose content takes the place of `path` if the block ends without an error.

    A symbolic link is followed, and a file that is replaced keeps its permissions.
    """
    check_writable(path)
    if _is_stream(path):
        with path.open("ab") as stream:
            yield stream
        return
    target = _target(path)
    draft = target.with_name(f".{uuid4().hex}.part")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        # The user knows the file by its own name, not by the draft's.
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        if draft.exists():
            draft.unlink()


def write_text(path: Path, text: str) -> None:
    with replacing(path) as stream:
        stream.write(text.encode())
