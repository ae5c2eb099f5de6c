import pytest
from distributed import LocalCluster


def on_loopback(workers, **options):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",  # where the scheduler answers health checks
        scheduler_kwargs={"dashboard": False},
        **options,
    )


@pytest.fixture(scope="package")
def cluster():
    """Two real worker processes. One that is killed is replaced."""
    with on_loopback(2) as started:
        yield started


@pytest.fixture
def empty_cluster():
    """Workers that are added to it are threads, which start at once."""
    with on_loopback(0, processes=False, protocol="tcp://") as started:
        yield started
