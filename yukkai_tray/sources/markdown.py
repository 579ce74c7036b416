"""Markdown as Obsidian has it: which lines a reader sees, and their words without the markup."""

import re
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

MAX_NESTING = 100
"""Levels of markup. A quote takes one and a list two."""

PLACEHOLDER = re.compile(r"\{\{[^{}\n]*\}\}|<%(?:(?!<%|%>).)*%>")
CODE_SPAN = r"(?<!`)(?:``(?!`)[^\n]{1,500}?``|`[^`\n]{1,500}`)"

_FRONT_MATTER = re.compile(
    r"\n*(---|\+\+\+)[ \t]*\n(?=\n*(?:#.*\n+)*[\"']?\w[\w \"'.-]*[:=])(?s:(.*?))^(?:\1|\.\.\.)[ \t]*$",
    re.MULTILINE,
)
_MAY_HAVE_CODE = re.compile(r"```|~~~|    |\t")
_HIDDEN_START = re.compile(
    rf"{CODE_SPAN}|(?P<mark>%%|<!--|<%|<(?:pre|script|style)\b)|^[ \t>]*(?P<math>\$\$)", re.MULTILINE
)
_HIDDEN_END = {
    "%%": "%%",
    "$$": "$$",
    "<!--": "-->",
    "<%": "%>",
    "<pre": "</pre>",
    "<script": "</script>",
    "<style": "</style>",
}
_MARKUP = re.compile(r"[*_`\[<&\\$]|~~|==")
_OBSIDIAN = re.compile(
    rf"(?P<code>{CODE_SPAN})"
    r"|(?P<embed>!)?\[\[(?P<target>[^\[\]|\n]*)(?:\|(?P<alias>[^\[\]\n]*))?\]\]"
    r"|(?<!\w)==(?P<marked>[^=\s][^=]*)(?<!\s)=="
    r"|\[\^[^\[\]\s]+\]:?"
    # Two prices ("$5 or $6") and variables ("$HOME/$USER") are not a formula.
    r"|(?<![\\\w$])\$\$?(?P<math>[^\s$][^$\n]*)(?<![\s/])\$\$?(?![\w$])"
)
_HTML_TAG = re.compile(
    r"</?(?:(br|div|p|li|ul|ol|td|th|tr|table|hr|details|summary|center|h\d|blockquote|iframe)"
    r"|a|b|i|u|s|em|strong|span|font|mark|sub|sup|kbd|code|img|small|ins|del)[\s/>]",
    re.IGNORECASE,
)


@cache
def parser(indented_code: bool = False) -> "MarkdownIt":
    """A parser whose `parse` stops at blocks, since most text has no inline markup to pay for."""
    blocks = _markdown_it().disable(["inline", "html_block"])
    return blocks if indented_code else blocks.disable("code")


def split_front_matter(text: str) -> tuple[str, str]:
    """The front matter, and the text with empty lines in its place."""
    found = _FRONT_MATTER.match(text)
    return (found[2], "\n" * found[0].count("\n") + text[found.end() :]) if found else ("", text)


def visible(body: str, is_markdown: bool) -> str:
    """`body` without code blocks, comments, math blocks and template scripts; lines keep their numbers.

    In plain text, indented lines are not code.
    """
    if _MAY_HAVE_CODE.search(body):
        lines = body.split("\n")
        for token in parser(indented_code=is_markdown).parse(body):
            if token.type in ("fence", "code_block") and token.map:
                start, end = token.map
                lines[start:end] = [""] * (end - start)
        body = "\n".join(lines)
    return _without_hidden(body)


def plain_text(text: str, references: dict[str, Any] | None = None) -> str:
    """The words that `text` shows, without inline markup."""
    if not _MARKUP.search(text):
        return text
    text = _OBSIDIAN.sub(_from_obsidian, text)
    if not _MARKUP.search(text):
        return text
    pieces = []
    for token in _inline_parser().parseInline(text, references)[0].children or ():
        if token.type == "html_inline" and (tag := _HTML_TAG.match(token.content)):
            pieces.append(" " if tag[1] else "")
        elif token.type != "image":
            pieces.append(token.content)
    return "".join(pieces)


def _markdown_it() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("js-default", {"html": True, "maxNesting": MAX_NESTING})


@cache
def _inline_parser() -> "MarkdownIt":
    inline = _markdown_it()
    # The cost of unclosed brackets grows with this depth, and real text needs three or four.
    inline.options["maxNesting"] = 8
    return inline


def _without_hidden(body: str) -> str:
    pieces = []
    kept = position = 0
    unclosed = set()
    while found := _HIDDEN_START.search(body, position):
        position = found.end()
        mark = found["mark"] or found["math"]
        if not mark or mark in unclosed:
            continue
        end = body.find(_HIDDEN_END[mark], position)
        if end < 0:
            # A stray mark must not hide the rest of the user's tasks.
            unclosed.add(mark)
            continue
        start, position = position - len(mark), end + len(_HIDDEN_END[mark])
        breaks = body.count("\n", start, position)
        # A script within one line is a placeholder, which marks its line as not yet written.
        if breaks or mark != "<%":
            pieces += [body[kept:start], "\n" * breaks]
            kept = position
    return "".join([*pieces, body[kept:]])


def _from_obsidian(found: re.Match[str]) -> str:
    if found["target"] is not None and not found["embed"]:
        target = found["target"].partition("#^")[0].replace("#", " ").strip()
        return found["alias"] or target
    if found["math"]:
        return f"`{found['math']}`"
    if found["marked"]:
        return _OBSIDIAN.sub(_from_obsidian, found["marked"])
    return found["code"] or ""
