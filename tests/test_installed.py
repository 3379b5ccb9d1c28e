"""The product as a user gets it: built from the tracked files, and run far from the checkout."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

ROOT = Path(__file__).parents[1]
SHIPPED = ("dealer_assist", "config", "migrations", "reports/game-math")


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True).stdout


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "source"
    for name in SHIPPED:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    return folder


def as_wheel(source):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", cwd=source)
    return str(next((source / "dist").glob("*.whl")))


def as_git_url(source):
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run(
        "git",
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.com",
        "commit",
        "-m",
        "All",
        cwd=source,
    )
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [as_wheel, pytest.param(as_git_url, marks=pytest.mark.slow)])
def test_an_installed_copy_holds_every_file_and_deals_reports_and_serves(tmp_path, source, package):
    shipped = {
        file.relative_to(source / name)
        if name == "dealer_assist"
        else Path(Path(name).name.replace("-", "_"), file.relative_to(source / name))
        for name in SHIPPED
        for file in (source / name).rglob("*")
        if file.is_file()
    }
    home = tmp_path / "home"
    venv.create(home)
    site = next(home.glob("lib/*/site-packages"))
    install = ("install", "--no-deps", "--no-build-isolation", "--no-index", "--target", site)
    run(sys.executable, "-m", "pip", *install, package(source), cwd=home)
    shutil.rmtree(source)
    assert [file for file in shipped if not (site / "dealer_assist" / file).exists()] == []

    # The dependencies are borrowed. A path in a .pth file brings no editable install with it.
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    command = (home / "bin" / "python", site / "bin" / "dealer-assist")
    run(*command, "demo", "--rounds", "14", "--no-serve", cwd=home)
    run(*command, "verify", cwd=home)
    run(*command, "report", "house-edge", "--out", "edge.pdf", cwd=home)
    assert (home / "edge.pdf").read_bytes().startswith(b"%PDF")
    with subprocess.Popen(
        [*command, "serve", "--port", "0"], cwd=home, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            assert b"Sign in" in build_opener(ProxyHandler({})).open(address).read()
        finally:
            server.terminate()
    assert server.returncode == os.EX_OK
