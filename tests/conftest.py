import gc
import os

import pytest
from argon2 import PasswordHasher, profiles
from hypothesis import settings

from dealer_assist.floor.staff import passwords
from dealer_assist.web.app import create_app
from tests.support import shared_work
from tests.support.client import Visitor
from tests.support.floor import Floor
from tests.support.postgres import PostgresFloor, running_cluster

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def cheap_password_hashing():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(passwords, "hasher", PasswordHasher.from_parameters(profiles.CHEAPEST))
        yield


@pytest.fixture(autouse=True, scope="session")
def cheap_casinos(tmp_path_factory):
    # The collector would otherwise walk every imported module and collected test, again and again.
    gc.freeze()
    with pytest.MonkeyPatch.context() as patch:
        shared_work.share_compiled_templates(patch, tmp_path_factory.mktemp("templates"))
        shared_work.migrate_one_empty_file(patch, tmp_path_factory.mktemp("database"))
        shared_work.compile_url_builders_when_used(patch)
        yield


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    """No command under test can reach the data folder of whoever runs the tests."""
    monkeypatch.setenv("DEALER_ASSIST_DATA", str(tmp_path / "casino"))
    monkeypatch.delenv("DEALER_ASSIST_DATABASE", raising=False)
    monkeypatch.delenv("DEALER_ASSIST_OWNER", raising=False)


@pytest.fixture(scope="session")
def cluster():
    with running_cluster() as cluster:
        yield cluster


@pytest.fixture
def postgres(cluster):
    """An empty, migrated database."""
    database = cluster.new_database()
    yield database
    cluster.drop_databases()


@pytest.fixture(params=["sqlite", "postgres"])
def either_database(request):
    return request.getfixturevalue("postgres") if request.param == "postgres" else None


@pytest.fixture
def database():
    """Where `floor` is: on SQLite, unless this is overridden to give a PostgreSQL database."""


@pytest.fixture
def floor(tmp_path, database):
    folder = tmp_path / "casino"
    floor = PostgresFloor(folder, database) if database else Floor(folder)
    yield floor
    floor.casino.close()


@pytest.fixture
def app(floor):
    app = create_app(floor.casino)
    app.testing = True
    return app


@pytest.fixture
def visit(app):
    """`visit("boss")` is a signed-in Visitor; `visit()` is one who has not signed in."""
    return lambda username=None: Visitor(app, username)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("FAIL_ON_SKIP"):
        report.outcome = "failed"
    return report
