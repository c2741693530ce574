"""The files that static hosts and crawlers look for."""

from collections.abc import Iterable
from datetime import timedelta
from xml.sax.saxutils import escape

from .settings import BuildSettings

# `worker-src 'self'` is for the service worker alone. A policy in a page binds only the workers
# that start from a blob, so every worker that holds documents starts from one.
CONTENT_SECURITY_POLICY = "; ".join(
    [
        "default-src 'self'",
        "script-src 'self' 'wasm-unsafe-eval'",
        "worker-src 'self' blob:",
        "img-src 'self' blob: data:",
        "object-src 'none'",
        "form-action 'none'",
        "base-uri 'none'",
    ]
)
SECURITY_HEADERS = {
    "Content-Security-Policy": f"{CONTENT_SECURITY_POLICY}; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Permissions-Policy": "camera=(self), microphone=(), geolocation=(), payment=(), usb=()",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
SECURITY_TXT_LIFETIME = timedelta(days=360)


def hosting_files(routes: Iterable[str], settings: BuildSettings) -> dict[str, str]:
    files = {
        ".nojekyll": "",
        "_headers": _headers(settings.base_path),
        ".well-known/security.txt": _security_txt(settings),
        "robots.txt": "User-agent: *\nAllow: /\n",
    }
    if settings.base_url:  # A sitemap may hold absolute addresses only.
        files["sitemap.xml"] = _sitemap(settings.link(route) for route in routes)
        files["robots.txt"] += f"\nSitemap: {settings.link('sitemap.xml')}\n"
    return files


def _headers(base_path: str) -> str:
    lines = [
        f"{base_path}*",
        *(f"  {name}: {value}" for name, value in SECURITY_HEADERS.items()),
        f"{base_path}assets/*",
        "  Cache-Control: public, max-age=31536000, immutable",
        f"{base_path}sw.js",
        "  Cache-Control: no-cache",
    ]
    return "\n".join(lines) + "\n"


def _security_txt(settings: BuildSettings) -> str:
    expires = settings.time + SECURITY_TXT_LIFETIME
    lines = [f"Contact: {settings.contact}", f"Expires: {expires:%Y-%m-%d}T00:00:00Z"]
    if settings.link("").startswith("https:"):  # RFC 9116 allows no other web address.
        lines += [
            f"Policy: {settings.link('security/')}",
            f"Canonical: {settings.link('.well-known/security.txt')}",
        ]
    return "\n".join(lines) + "\n"


def _sitemap(urls: Iterable[str]) -> str:
    entries = "".join(f"  <url><loc>{escape(url)}</loc></url>\n" for url in urls)
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{entries}</urlset>\n'
    )
