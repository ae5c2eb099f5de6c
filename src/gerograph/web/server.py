"""Serves the explorer on loopback, to this machine's own pages alone."""

import signal
import sys

from flask import Flask, Response, abort, render_template, request
from waitress.server import create_server
from werkzeug.exceptions import HTTPException

from gerograph.cells import cell
from gerograph.errors import GerographError
from gerograph.web import candidates, console, gene, lists, search
from gerograph.web.notices import forget_notices, taken_notices
from gerograph.web.state import State
from gerograph.workspace import Workspace

LOOPBACK = "127.0.0.1"
MOST_UPLOAD_BYTES = 5_000_000
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'self'; frame-ancestors 'none'; "
    "base-uri 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def create_app(workspace: Workspace, *, is_on_server: bool = False) -> Flask:
    """`is_on_server` says that the workspace keeps its graph on the user's own Neo4j."""
    workspace.manifest()
    app = Flask(__name__)
    app.config.update(
        TRUSTED_HOSTS=[LOOPBACK, "localhost"],  # or a site could point its own name at loopback
        MAX_CONTENT_LENGTH=MOST_UPLOAD_BYTES,
        MAX_FORM_MEMORY_SIZE=MOST_UPLOAD_BYTES,
    )
    app.extensions["gerograph"] = State(workspace, is_on_server=is_on_server)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.add_template_filter(cell)
    app.add_template_filter("{:,}".format, "thousands")
    app.add_template_global(taken_notices)
    for pages in (candidates, gene, search, lists, console):
        app.register_blueprint(pages.pages)
    app.before_request(_refuse_other_sites)
    app.before_request(forget_notices)
    app.after_request(_with_headers)
    app.register_error_handler(GerographError, _mistake)
    app.register_error_handler(OSError, _mistake)  # such as a full disk
    app.register_error_handler(HTTPException, _refusal)
    return app


def _refuse_other_sites() -> None:
    """Another site may link to a page, but may not fetch one or send a form."""
    own = f"{request.scheme}://{request.host}"
    is_foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    is_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    if request.headers.get("Origin", own) != own or (is_foreign and not is_link):
        abort(403, "Only the explorer's own pages may ask this.")


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _mistake(error: GerographError | OSError) -> tuple[str, int]:
    return render_template("mistake.html", error=error), 400


def _refusal(error: HTTPException) -> Response:
    return Response(f"{error.name}. {error.description}\n", error.code, mimetype="text/plain")


class Explorer:
    def __init__(self, app: Flask, port: int) -> None:
        try:
            self._server = create_server(
                app,
                host=LOOPBACK,
                port=port,
                threads=8,
                max_request_body_size=2 * MOST_UPLOAD_BYTES,
            )
        except OSError as error:
            raise GerographError(
                f"Port {port}: {error.strerror}. Choose another with --port."
            ) from None
        self.address = f"http://{LOOPBACK}:{vars(self._server)['effective_port']}/"

    def run(self) -> None:
        """Until interrupted or terminated."""
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        self._server.run()
