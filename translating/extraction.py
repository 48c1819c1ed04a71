"""Finds the marked text in Python, templates and JavaScript."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent
SCRIPTS = "static/js"
_PACKAGES = ("accounts", "core", "games", "leaderboards")
# Which arguments of each call are text, and which is a context.
_MARKS = {
    **dict.fromkeys(["_", "gettext", "gettext_lazy", "gettext_noop", "Message"], (1,)),
    **dict.fromkeys(["ngettext", "ngettext_lazy", "Counted"], (1, 2)),
    **dict.fromkeys(["pgettext", "pgettext_lazy", "Term"], ((1, "c"), 2)),
    **dict.fromkeys(["npgettext", "npgettext_lazy"], ((1, "c"), 2, 3)),
}


class TwoUses(ValueError):
    """gettext knows a text by its singular alone."""


def sources(root: Path = ROOT) -> Iterator[Path]:
    patterns = (
        "templates/**/*.*",
        *(f"{name}/**/*.py" for name in _PACKAGES),
        f"{SCRIPTS}/**/*.js",
    )
    for pattern in patterns:
        yield from sorted(root.glob(pattern))


def marked_text(root: Path = ROOT) -> Catalog:
    """Every message, with the files that use it. Line numbers would change with every edit."""
    found = Catalog()
    for path in sources(root):
        name = path.relative_to(root).as_posix()
        for _, text, notes, context in _marked_in(path):
            known = found.get(text, context)
            if known and known.id != text:
                raise TwoUses(f"{name} has {text!r}, and {known.locations[0][0]} {known.id!r}.")
            found.add(text, locations=[(name, 0)], auto_comments=notes, context=context)
    return found


def _marked_in(path: Path) -> Iterator[tuple[int, str | tuple[str, ...], list[str], str | None]]:
    text = path.read_text(encoding="utf-8")
    if path.suffix not in (".py", ".js"):
        # That gives calls among filler, indented in a way that Python would not read.
        text = "\n".join(line.strip() for line in templatize(text).splitlines())
    yield from extract(
        "javascript" if path.suffix == ".js" else "python",
        BytesIO(text.encode()),
        _MARKS,
        comment_tags=["Translators:"],
        options={"jsx": False, "parse_template_string": True},
        strip_comment_tags=True,
    )
