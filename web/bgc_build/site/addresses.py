"""The files that only a site which knows its address can have."""

from urllib.parse import urlsplit
from xml.sax.saxutils import escape

from .draft import Draft


def address_files(site: Draft) -> dict[str, bytes]:
    """Give the sitemap and, for a site that is at the top of its domain, robots.txt and GitHub
    Pages' CNAME.
    """
    url = site.info.url
    if not url:
        return {}
    pages = ["", *([] if site.only_game else [f"{game.id}/" for game in site.games])]
    entries = "".join(f"<url><loc>{escape(url + page)}</loc></url>\n" for page in pages)
    files = {
        "sitemap.xml": '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{entries}</urlset>\n'
    }
    address = urlsplit(url)
    if address.path == "/":
        files["robots.txt"] = f"User-agent: *\nAllow: /\nSitemap: {url}sitemap.xml\n"
        if address.hostname and not address.hostname.endswith(".github.io"):
            files["CNAME"] = f"{address.hostname}\n"
    return {name: text.encode() for name, text in files.items()}
