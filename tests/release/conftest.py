"""Installs each package of dist/ outside the checkout, where no compiler is on the path."""
import http.server
import json
import shutil
import sys
import tarfile
import threading

import pytest
from outside import DIST, ROOT, Place, package


@pytest.fixture(scope="session")
def tools(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tools")
    for name in "node npm sh tar gzip curl sha256sum uname mktemp qemu-aarch64".split():
        (folder / name).symlink_to(shutil.which(name))
    return folder


@pytest.fixture
def place(tmp_path, tools):
    shutil.copytree(ROOT / "configs", tmp_path / "my games")
    return Place(tmp_path / "my games", tools)


@pytest.fixture(scope="session")
def installed(tmp_path_factory, tools):
    """The words that start each package's command."""
    folder = tmp_path_factory.mktemp("installed")
    outside = Place(folder, tools)
    for processor in "x86_64", "aarch64":
        with tarfile.open(package(f"*-linux-{processor}.tar.gz")) as archive:
            archive.extractall(folder / processor)
    outside.run("npm", "install", "--global", "--offline", "--prefix", "npm", package("*.tgz"))
    outside.run(sys.executable, "-m", "venv", "--system-site-packages", "venv")
    outside.run("venv/bin/pip", "install", "--no-index",
                package(f"*-cp3{sys.version_info.minor}-*.whl"))
    return {"x86_64": [next(folder.glob("x86_64/*/sandtable"))],
            "aarch64": ["qemu-aarch64", next(folder.glob("aarch64/*/sandtable"))],
            "npm": [folder / "npm/bin/sandtable"],
            "wheel": [folder / "venv/bin/sandtable"]}


class Forge(http.server.BaseHTTPRequestHandler):
    """Stands in for a site with releases, and for its API of comments."""

    def answer(self, body, status=200):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def do_GET(self):
        self.server.asked.append(self.path)
        folder, name = self.path.rsplit("/", 1)
        if folder == "/repos/us/rules/issues/7":
            page = int(name.split("&page=")[1])
            self.answer(self.server.comments[100 * (page - 1):100 * page])
        elif folder.startswith("/them/sandtable/releases/download/v") and (DIST / name).exists():
            self.answer((DIST / name).read_bytes() + self.server.damage * name.endswith(".gz"))
        else:
            self.answer({}, 404)

    def do_POST(self):
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        comments = self.server.comments
        if self.headers["Authorization"] != "Bearer writer":
            return self.answer({}, 403)
        if self.command == "PATCH":
            comments[int(self.path.removeprefix("/repos/us/rules/issues/comments/"))].update(sent)
        else:
            comments.append({"id": len(comments), **sent})
        self.answer({})

    do_PATCH = do_POST

    def log_message(self, *_):
        pass


@pytest.fixture
def forge():
    with http.server.HTTPServer(("127.0.0.1", 0), Forge) as server:
        server.asked, server.comments, server.damage = [], [], b""
        server.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield server
        server.shutdown()
