import pytest

from support.engines import Lake
from support.standin import StandIn


@pytest.fixture(scope="session")
def running_lake(tmp_path_factory):
    lake = Lake(tmp_path_factory.mktemp("lake"))
    yield lake
    lake.close()


@pytest.fixture
def lake(running_lake):
    running_lake.reset()
    return running_lake


@pytest.fixture(scope="session")
def running_shanghai_lake(tmp_path_factory):
    lake = Lake(tmp_path_factory.mktemp("shanghai"), "Asia/Shanghai")
    yield lake
    lake.close()


@pytest.fixture
def shanghai_lake(running_shanghai_lake):
    """A lake whose JVMs are not in UTC."""
    running_shanghai_lake.reset()
    return running_shanghai_lake


@pytest.fixture(scope="session")
def running_standin():
    standin = StandIn()
    yield standin
    standin.close()


@pytest.fixture
def dws(running_standin):
    running_standin.reset()
    return running_standin
