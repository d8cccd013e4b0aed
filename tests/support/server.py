"""A folder served on loopback under a sub-path, as GitHub Pages serves a project's site."""

import gzip
import threading
from contextlib import contextmanager
from functools import lru_cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SUB_PATH = "/some-repository/"
COMPRESSED = {".html", ".css", ".js", ".json", ".svg"}

compress = lru_cache(maxsize=256)(partial(gzip.compress, compresslevel=6))


class Handler(SimpleHTTPRequestHandler):
    """Serves nothing outside the sub-path, gzips text, and answers a miss with 404.html."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def translate_path(self, path):
        if not path.startswith(self.server.sub_path):
            return str(Path(self.directory, "outside the sub-path"))
        return super().translate_path(path.removeprefix(self.server.sub_path[:-1]))

    def do_GET(self):
        file, status = Path(self.translate_path(self.path)), 200
        if not file.exists() and self.path.startswith(self.server.sub_path):
            file, status = Path(self.directory, "404.html"), 404
        if file.suffix not in COMPRESSED or not file.is_file():
            return super().do_GET()
        body = file.read_bytes()
        self.send_response(status)
        self.send_header("Content-Type", self.guess_type(file))
        if "gzip" in self.headers.get("Accept-Encoding", ""):
            body = compress(body)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def served(folder, sub_path=SUB_PATH):
    """Serve ``folder``, and give its address, which ends in a slash."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.sub_path = sub_path
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{sub_path}"
        finally:
            server.shutdown()
