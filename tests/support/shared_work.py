"""Work that a server does once, but that each test's new casino and app would do again."""

from contextlib import closing
from functools import cache
from pathlib import Path

from flask import Flask
from jinja2 import FileSystemBytecodeCache
from werkzeug.routing import Rule

from dealer_assist.ledger.database import Database


def share_compiled_templates(patch, folder):
    options = Flask.jinja_options | {"bytecode_cache": FileSystemBytecodeCache(str(folder))}
    patch.setattr(Flask, "jinja_options", options)


def compile_url_builders_when_used(patch):
    """Werkzeug compiles two functions for each route, and a test uses few of them."""
    compile_builder = Rule._compile_builder

    def when_used(rule, append_unknown=True):
        compiled = cache(lambda: compile_builder(rule, append_unknown))
        return lambda rule, /, **values: compiled()(rule, **values)

    patch.setattr(Rule, "_compile_builder", when_used)


def migrate_one_empty_file(patch, folder):
    """Every later SQLite file that is still empty gets a copy of it. Others are migrated."""
    migrate, model = Database.migrate, folder / "migrated"
    with closing(Database(model)) as database:
        migrate(database)
    migrated = model.read_bytes()

    def copy_or_migrate(database):
        file = Path(database.name)
        if database.is_postgres or (file.exists() and file.stat().st_size):
            migrate(database)
        else:
            file.write_bytes(migrated)

    patch.setattr(Database, "migrate", copy_or_migrate)
