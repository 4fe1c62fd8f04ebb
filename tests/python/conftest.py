import pytest

import mote


@pytest.fixture(autouse=True, scope="session")
def default_limits() -> None:
    mote.use_adapter(default_limits=True)
