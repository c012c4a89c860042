"""The smallest site that can start the runtime, served from memory on loopback."""

import gzip
import io
import json
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import bgc_build

JS = Path(bgc_build.__file__).parents[1] / "bgc_page/js"
PAGE_SCRIPTS = [path for folder in ("loader", "language", "offline") for path in (JS / folder).glob("*.js")]
PAGE = """<!doctype html><link rel="icon" href="data:,"><canvas id="canvas"></canvas>
<script type="application/json" id="phrases">{{"messages": {{}}}}</script>
<script type="module">
import {{ startPython }} from "./runtime.js";
const options = {options};
window.startup = options.startup;
window.progress = [];
const sizes = options.startup.map((role) => options.files[role].size);
const total = sizes.reduce((sum, size) => sum + size, options.bundle.size);
let received = 0;
window.started = startPython({{
  ...options,
  canvas: document.querySelector("canvas"),
  onProgress(bytes) {{
    received += bytes;
    progress.push(received / total);
  }},
  onFatal: (error) => {{ window.fatal = String(error); }},
  onMissing: (details) => {{ window.missing = `${{details}}`; }},
}}).then((python) => {{ window.python = python; return "started"; }}, (error) => error.message);
</script>"""
FIRST_FRAME = "document.dispatchEvent(new Event('bgc:ready'))"


def game_bundle(files, tar_format=tarfile.PAX_FORMAT):
    output = io.BytesIO()
    with tarfile.open(fileobj=output, mode="w", format=tar_format) as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(f"assets/{name}")
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return gzip.compress(output.getvalue())


class Server:
    """Serves archives as text/plain. `faults` maps a file's name to its own handler."""

    def __init__(self, files, tls=None):
        self.files, self.faults, self.requests = files, {}, []
        self.closing = threading.Event()
        server = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                name = urlsplit(self.path).path.rpartition("/")[2]
                server.requests.append(name)
                if name in server.faults:
                    server.faults[name](self, server.files[name])
                elif name in server.files:
                    self.reply(server.files[name])
                else:
                    self.send_error(404)

            def reply(self, body, headers=None):
                types = {".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm"}
                self.send_response(200)
                usual = {
                    "Content-Type": types.get(Path(urlsplit(self.path).path).suffix, "text/plain"),
                    "Content-Length": len(body),
                    "Access-Control-Allow-Origin": "*",
                    "Cache-Control": "max-age=600",
                }
                for name, value in (usual | (headers or {})).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_):
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        # A browser that leaves in the middle of a download is no fault of the test's.
        self._http.handle_error = lambda *_: None
        if tls:
            self._http.socket = tls.wrap_socket(self._http.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._http.server_port}/"
        threading.Thread(target=self._http.serve_forever, args=(0.02,), daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._http.shutdown()
        self._http.server_close()


def tiny_site(runtime, startup, bundle):
    """Each role is served under its own name, with its file's last suffix."""
    files = {role + path.suffix: path.read_bytes() for role, path in runtime.files.items()}
    files["bundle.gz"] = bundle
    downloads = {Path(name).stem: {"url": name, "size": len(data)} for name, data in files.items()}
    options = {"bundle": downloads.pop("bundle"), "files": downloads, "startup": startup}
    files["index.html"] = PAGE.format(options=json.dumps(options)).encode()
    return Server({path.name: path.read_bytes() for path in PAGE_SCRIPTS} | files)
