"""What every workflow script enters through."""

import errno
import logging
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path

from threadpoolctl import threadpool_limits

from isofunc.errors import InputError
from isofunc.recovery import JOBS, hold

logger = logging.getLogger("isofunc")
NEARLY_FULL = 1 << 16


@contextmanager
def job(log: str, threads: int) -> Iterator[None]:
    """Send output to the rule's log, keep to its threads, and spare the user needless tracebacks."""
    hold(JOBS)
    limit_numba(threads)
    try:
        with logged(Path(log)), threadpool_limits(threads):
            yield
    except Exception as error:
        if disk_is_full(error, Path(log).parent):
            sys.exit(f"\nisofunc: the disk is full ({Path.cwd()}). Free some space and run again.\n")
        if isinstance(error, InputError):
            sys.exit(f"\nisofunc: {error}\n")
        raise


@contextmanager
def logged(log: Path) -> Iterator[None]:
    with (
        log.open("w", buffering=1, encoding="utf-8") as stream,
        redirect_stdout(stream),
        redirect_stderr(stream),
    ):
        logging.basicConfig(stream=stream, format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
        logger.setLevel(logging.INFO)
        try:
            yield
        except InputError as error:
            logger.error("%s", error)
            raise
        except Exception:
            logger.exception("The job failed.")
            raise


def limit_numba(threads: int) -> None:
    """numba reads its variable once, on import, and objects if it changes afterwards."""
    if numba := sys.modules.get("numba"):
        numba.set_num_threads(min(threads, numba.config.NUMBA_NUM_THREADS))
    else:
        os.environ["NUMBA_NUM_THREADS"] = str(threads)


def disk_is_full(error: Exception, folder: Path) -> bool:
    """numpy and outside programs report a short write without its cause, so the disk is asked too."""
    reported = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    return reported or shutil.disk_usage(folder).free < NEARLY_FULL
