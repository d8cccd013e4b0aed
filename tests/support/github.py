"""A stand-in on loopback for the parts of GitHub that publishing uses."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

REPOSITORY = "some-one/some-repository"
RELEASES = f"/repos/{REPOSITORY}/releases"
TOKEN = "test-token"


class FakeGitHub(ThreadingHTTPServer):
    """Lists ``releases`` one to a page, and serves ``files``: a path to bytes or to a status."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.site = f"{self.url}/live/"
        self.releases, self.files = [], {}
        self.env = {
            "GITHUB_API_URL": self.url,
            "GITHUB_REPOSITORY": REPOSITORY,
            "GITHUB_TOKEN": TOKEN,
        }
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def release(self, tag, archive=None, **fields):
        """Make a release, and return its record."""
        number = len(self.releases)
        upload = f"{self.url}/uploads/{number}{{?name,label}}"
        record = {"tag_name": tag, "draft": False, "assets": [], "upload_url": upload, **fields}
        self.releases.append(record)
        if archive is not None:
            self.attach(number, "site.zip", archive)
        return record

    def attach(self, number, name, data):
        """Attach a file to the release with this index."""
        self.files[f"/storage/{number}"] = data
        digest = f"sha256:{hashlib.sha256(data).hexdigest()}"
        asset = {"name": name, "state": "uploaded", "digest": digest}
        self.releases[number]["assets"].append({**asset, "url": f"{self.url}/assets/{number}"})


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        github, url = self.server, urlsplit(self.path)
        if url.path in github.files:
            file = github.files[url.path]
            self.answer(*((file,) if isinstance(file, int) else (200, file)))
        elif url.path == RELEASES:
            page = int(parse_qs(url.query).get("page", [1])[0])
            link = {"Link": f'<{github.url}{RELEASES}?page={page + 1}>; rel="next"'}
            body = json.dumps(github.releases[page - 1 : page]).encode()
            self.answer(200, body, **(link if page < len(github.releases) else {}))
        elif "/assets/" in url.path and self.headers["Accept"] == "application/octet-stream":
            self.answer(302, Location=url.path.replace("assets", "storage"))
        else:
            self.answer(404)

    def do_POST(self):
        url = urlsplit(self.path)
        data = self.rfile.read(int(self.headers["Content-Length"]))
        if self.headers["Authorization"] != f"Bearer {TOKEN}":
            return self.answer(401)
        number = int(url.path.removeprefix("/uploads/"))
        self.server.attach(number, parse_qs(url.query)["name"][0], data)
        return self.answer(201)

    def answer(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in {"Content-Length": str(len(body)), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def contents(folder):
    """Every file that Pages would serve from a folder, with its bytes."""
    files = {path.relative_to(folder): path for path in folder.rglob("[!.]*") if path.is_file()}
    return {name: path.read_bytes() for name, path in files.items()}
