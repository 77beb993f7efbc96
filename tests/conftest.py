import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=30, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def data():
    """The folder of real data."""
    if not os.environ.get("ISOFUNC_DATA"):
        pytest.skip("ISOFUNC_DATA is not set")
    return Path(os.environ["ISOFUNC_DATA"]).resolve()
