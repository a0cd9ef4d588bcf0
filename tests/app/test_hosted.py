"""The app from a host of the test's own: it outlasts the host, and follows its new versions."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import browsers
import pytest
from player import ROOT


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        # Its dates are too coarse for a page that changes within the second.
        del self.headers["If-Modified-Since"]
        if self.server.is_failing:
            self.send_error(503)
        else:
            super().do_GET()

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")  # So that only a service worker can keep it.
        super().end_headers()

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    is_failing = False

    def __init__(self, root):
        super().__init__(("localhost", 0), partial(Handler, directory=root))
        self.folder = root / "sandtable"
        self.folder.mkdir()
        self.address = f"http://localhost:{self.server_port}/sandtable/"
        shutil.copy(ROOT / "build/sandtable-offline.js", self.folder)
        self.publish("first")
        threading.Thread(target=self.serve_forever).start()

    def publish(self, version):
        page = (ROOT / "build/sandtable.html").read_text()
        (self.folder / "index.html").write_text(page.replace("<body>", f'<body id="{version}">', 1))

    def stop(self):
        self.shutdown()
        self.server_close()


@pytest.fixture
def host(app_in_each_browser, tmp_path):
    app, host = app_in_each_browser, Host(tmp_path)
    with browsers.reaching_localhost(app.driver):
        yield host
        host.stop()
        app.driver.get("about:blank")


def visit(app, host):
    """Gives the version that it gets, once that has worked out some odds."""
    app.load(host.address + "?from=chat#duel")
    app.odds()
    return app.one("body").get_attribute("id")


def test_a_hosted_page_outlasts_its_host_and_follows_its_versions(app_in_each_browser, host):
    app = app_in_each_browser
    assert visit(app, host) == "first"
    app.sees("It works offline", "footer")
    host.is_failing = True
    assert visit(app, host) == "first"
    host.is_failing = False

    (host.folder / "other.html").write_text("<main>Another page</main>")
    app.load(host.address + "other.html")
    app.sees("Another page")

    host.publish("second")
    app.until(lambda: visit(app, host) == "second")
    host.stop()
    assert visit(app, host) == "second"
    app.sees("It works offline", "footer")


def test_a_page_hosted_alone_is_not_called_offline_and_saves_its_file(app_in_each_browser, host):
    app = app_in_each_browser
    (host.folder / "sandtable-offline.js").unlink()
    visit(app, host)
    app.make_heavy()
    saved = app.download("Save the app as a file")
    assert "It works offline" not in app.text("footer")
    host.stop()
    assert saved.name == "sandtable.html"
    app.load(saved.as_uri())
    assert app.odds()["d20"] == "41.5%"
    assert len(app.all("header")) == 1
    app.sees("It works offline", "footer")
