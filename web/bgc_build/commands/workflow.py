"""The GitHub Pages workflow for a new repository of games."""

import ipaddress
import json
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit

TEMPLATE = Path(__file__).parents[1] / "starter" / "pages.yml"
WORKFLOW = Path(".github", "workflows", "pages.yml")
_IGNORED = ".venv/\n__pycache__/\ndist/\n"
_PRIVATE_ENDINGS = ".local", ".localhost", ".lan", ".internal"
_SET_SOURCE = """
This copy of BGC did not come from a public git URL, so the workflow cannot know where to get it.
Under Settings > Secrets and variables > Actions > Variables, set BGC_SOURCE to git+ and that URL:
  git+https://HOST/OWNER/REPOSITORY"""


def write(repository: Path, games: Path) -> str:
    """Write the workflow, and say what its owner has still to do. An existing file stays."""
    if not (repository / ".gitignore").exists():
        (repository / ".gitignore").write_text(_IGNORED, encoding="utf-8")
    path = repository / WORKFLOW
    if path.exists():
        return ""
    source = public_source(_origin())
    text = TEMPLATE.read_text(encoding="utf-8")
    text = text.replace("{{source}}", _quoted(source) if source else "${{ vars.BGC_SOURCE }}")
    text = text.replace("{{games}}", _quoted(games.relative_to(repository).as_posix()))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return (
        f"Wrote {WORKFLOW}. To publish, push {repository} to GitHub\n"
        "and choose Settings > Pages > Source > GitHub Actions." + ("" if source else _SET_SOURCE)
    )


def public_source(direct_url: str) -> str | None:
    """Give what pip needs to install this very commit elsewhere, from a direct_url.json."""
    try:
        origin = json.loads(direct_url)
        url, vcs = urlsplit(origin["url"]), origin["vcs_info"]
        public = vcs["vcs"] == "git" and url.scheme == "https" and "@" not in url.netloc
        return f"git+{url.geturl()}@{vcs['commit_id']}" if public and _is_public(url.hostname or "") else None
    except (ValueError, KeyError, TypeError):
        return None


def _is_public(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith(_PRIVATE_ENDINGS)


def _origin() -> str:
    try:
        return metadata.distribution("bgc").read_text("direct_url.json") or ""
    except metadata.PackageNotFoundError:
        return ""


def _quoted(text: str) -> str:
    """Quote a text for YAML, in which a JSON string is valid too."""
    return json.dumps(text, ensure_ascii=False)
