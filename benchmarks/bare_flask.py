"""The least that a durable POST can do: one row into SQLite, behind the same web server."""

import sqlite3
import sys

from flask import Flask, request
from waitress.server import create_server

from dealer_assist.web.server import WAITRESS_SETTINGS


def main(file):
    database = sqlite3.connect(file, isolation_level=None, check_same_thread=False)
    database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE posts (body BLOB)"
    )
    app = Flask(__name__)

    @app.post("/")
    def insert():
        return {"id": database.execute("INSERT INTO posts VALUES (?)", [request.data]).lastrowid}

    server = create_server(app, host="127.0.0.1", port=0, **WAITRESS_SETTINGS)
    print(f"http://127.0.0.1:{server.effective_port}/", flush=True)
    server.run()


if __name__ == "__main__":
    main(sys.argv[1])
