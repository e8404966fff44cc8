"""Writers of a ledger take turns, whoever they are, and leave no file behind."""

import errno
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from scorekeep.model.problems import unreadable
from scorekeep.storage.atomic import cannot_write

_PATIENCE = 60  # seconds
_NO_LOCKS = (errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP, errno.ENOTSUP, errno.EINVAL)


@contextmanager
def locked(ledger: Path, only_while: Callable[[], bool] = lambda: True) -> Iterator[None]:
    """Lock the ledger's folder. The ledger itself will not do, since each save replaces it.

    It gives up waiting, with a refusal, once `only_while` is false.
    """
    folder = Path(os.path.realpath(ledger)).parent
    with ExitStack() as stack:
        try:
            stack.enter_context(_lock(folder, only_while))
        except TimeoutError:
            cause = f"Another scorekeep has been writing here for {_PATIENCE} seconds."
            remedy = "Let it finish or close it, and try again."
            raise unreadable("locked", cause, remedy).at(file=str(ledger)) from None
        except OSError as error:
            if error.errno in _NO_LOCKS:
                cause = "This folder cannot be locked, as on Android's shared storage."
                remedy = "Keep the games in another folder, by setting SCOREKEEP_HOME."
                raise unreadable("unwritable", cause, remedy).at(file=str(folder)) from None
            raise cannot_write(ledger, error) from None
        yield


if sys.platform == "win32":
    from filelock import FileLock

    def _lock(folder: Path, only_while: Callable[[], bool]) -> FileLock:
        # Windows cannot lock a folder, but it can safely delete a lock file after use.
        os.stat(folder)  # filelock would create a folder that is missing
        return FileLock(folder / ".scorekeep-lock", timeout=_PATIENCE)

else:
    import fcntl

    @contextmanager
    def _lock(folder: Path, only_while: Callable[[], bool]) -> Iterator[None]:
        descriptor = os.open(folder, os.O_RDONLY)
        deadline = time.monotonic() + _PATIENCE
        try:
            while not _try_lock(descriptor):
                if time.monotonic() > deadline or not only_while():
                    raise TimeoutError
                time.sleep(0.004)
            yield
        finally:
            os.close(descriptor)

    def _try_lock(descriptor: int) -> bool:
        with suppress(BlockingIOError):
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
        return False
