"""The address from which Colab downloads the students' zip."""

from urllib.parse import SplitResult, quote, urlsplit

from ...errors import UserError

LOOPBACK = ("localhost", "127.0.0.1", "::1")
PUNCTUATION = "%/:?#[]@!$&'()*+,;="  # what an address may hold as it is


def zip_address(given: str) -> str:
    """The zip's own address, or that of its folder, which ends with a slash."""
    parts = _checked(given)
    if not parts.query and (parts.path.endswith("/") or not parts.path):
        parts = parts._replace(path=f"{parts.path.rstrip('/')}/students.zip")
    return quote(parts.geturl(), safe=PUNCTUATION)


def zip_on_site(given: str) -> str:
    """The zip's address on a site whose front page is at the given address."""
    parts = _checked(given)
    if parts.query:
        raise UserError(f"Give the address of the site's folder, with no ?{parts.query} after it.")
    folder = parts.path.removesuffix("/index.html").rstrip("/")
    return zip_address(parts._replace(path=f"{folder}/downloads/").geturl())


def _checked(given: str) -> SplitResult:
    """Students run what the address gives, so nobody on the way must be able to change it."""
    try:
        parts = urlsplit(given.strip())
        is_valid = bool(parts.hostname) and parts.port != 0 and given.strip().isprintable()
    except ValueError:
        is_valid = False
    if not is_valid or parts.scheme not in ("http", "https"):
        raise UserError(f"{given!r} is not a web address. It must start with https://.")
    if parts.scheme == "http" and parts.hostname not in LOOPBACK:
        raise UserError(
            f"Students run the code that {given} gives, so it must start with https://."
        )
    if parts.username is not None:
        raise UserError("Every student can read the address, so it must hold no name or password.")
    return parts._replace(fragment="")
