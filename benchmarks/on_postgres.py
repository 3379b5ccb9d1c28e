"""A casino moved into a throwaway PostgreSQL cluster that is as durable as a real one."""

from contextlib import closing, contextmanager

from dealer_assist.floor.casino import DATABASE_FILE, URL_FILE, open_database
from dealer_assist.ledger.database import Database, copy_rows
from tests.support.postgres import run_as, running_cluster, typed

# PostgreSQL's defaults, where the tests' cluster departs from them.
_SETTINGS = {"fsync": "on", "full_page_writes": "on", "autovacuum": "on", "shared_buffers": "128MB"}


@contextmanager
def on_postgres(folder):
    with running_cluster() as cluster:
        database = cluster.new_database()
        with (
            closing(open_database(folder)) as source,
            closing(Database(database.server)) as target,
            source.reading() as rows,
            target.writing() as empty,
        ):
            copy_rows(rows, empty)
        (folder / DATABASE_FILE).unlink()
        (folder / URL_FILE).write_text(typed(database.server))
        run_as(database.superuser, "VACUUM ANALYZE")
        for name, value in _SETTINGS.items():
            run_as(database.superuser, f"ALTER SYSTEM SET {name} = '{value}'")
        cluster.stop("fast")
        cluster.start()
        yield
