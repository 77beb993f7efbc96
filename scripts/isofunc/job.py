"""What every workflow script enters through."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path

from threadpoolctl import threadpool_limits

from isofunc.errors import InputError


@contextmanager
def job(log: str, threads: int) -> Iterator[None]:
    """Send output to the rule's log, keep to its threads, and end on a user's mistake without a traceback."""
    os.environ["NUMBA_NUM_THREADS"] = str(threads)
    if numba := sys.modules.get("numba"):
        os.environ["NUMBA_NUM_THREADS"] = str(numba.config.NUMBA_NUM_THREADS)
        numba.set_num_threads(min(threads, numba.config.NUMBA_NUM_THREADS))
    with Path(log).open("w", buffering=1, encoding="utf-8") as stream:
        logging.basicConfig(stream=stream, format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
        logger = logging.getLogger("isofunc")
        logger.setLevel(logging.INFO)
        try:
            with redirect_stdout(stream), redirect_stderr(stream), threadpool_limits(threads):
                yield
        except InputError as error:
            logger.error("%s", error)
            sys.exit(f"\nisofunc: {error}\n")
        except Exception:
            logger.exception("The job failed.")
            raise
