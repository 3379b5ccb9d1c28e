"""Alembic's scripts: the only maker of the schema."""
