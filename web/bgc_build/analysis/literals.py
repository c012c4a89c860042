"""Rewrites a script of level data, so that Python can compile it in little memory.

Python's parser takes about 300 bytes for each byte of a list of numbers, which for a 2 MB script is more than
a phone gives a tab. So each run of constant items becomes a text that is compiled apart:

    [1, 2, 3, hero]   ->   [*eval("[1, 2, 3]"), hero]
    {1: "a", 2: "b"}  ->   {**eval("{1: 'a', 2: 'b'}")}

The values and the line numbers stay as they were.
"""

import re
from dataclasses import dataclass

MIN_RUN_BYTES, MAX_RUN_BYTES = 100, 20_000
EVAL = "__import__('builtins').eval"
"""The game may have a function of its own called eval."""

_TOKEN = re.compile(
    r"""
    (?P<open>[\[({]) | (?P<close>[\])}]) | (?P<comma>,) | (?P<colon>:) | (?P<comment>\#.*)
    | (?P<constant>-?\d[\w.]* | (?:True|False|None)\b)
    | (?P<prefix>[A-Za-z]{0,2})(?P<string>\"{3}(?:\\[\s\S]|[^\\])*?\"{3} | '{3}(?:\\[\s\S]|[^\\])*?'{3}
        | "(?:\\[\s\S]|[^\\"\n])*+" | '(?:\\[\s\S]|[^\\'\n])*+')
    | \w+ | \S
    """,
    re.VERBOSE,
)


@dataclass
class _Bracket:
    """An open bracket, and the item in it that is being read."""

    opener: str
    item_start: int
    is_constant: bool = True
    item_is_constant: bool = True
    item_is_empty: bool = True
    has_comma: bool = False
    is_dict: bool = False
    run: tuple[int, int] | None = None
    """The span of the constant items that have not yet been replaced."""


def with_compact_literals(text: str) -> str:
    """Give the same program, with its long runs of constants in texts."""
    edits: list[tuple[int, int, str]] = []
    stack = [_Bracket("", 0)]

    def end_run(bracket: _Bracket, after: str = "") -> None:
        start, end = bracket.run or (0, 0)
        bracket.run = None
        if end - start >= MIN_RUN_BYTES:
            # This run takes in those of the brackets inside it. Those of the next item may have come already.
            later = []
            while edits and edits[-1][0] >= start:
                later.append(edits.pop())
            run = text[start:end]
            call = f"**{EVAL}({f'{{{run}}}'!a})" if bracket.is_dict else f"*{EVAL}({f'[{run}]'!a})"
            edits.append((start, end, call + after + "\n" * run.count("\n")))
            edits.extend(edit for edit in reversed(later) if edit[0] >= end)

    def end_item(bracket: _Bracket, end: int) -> None:
        if bracket.item_is_constant and end - bracket.item_start <= MAX_RUN_BYTES:
            if bracket.run and end - bracket.run[0] > MAX_RUN_BYTES:
                end_run(bracket)
            bracket.run = (bracket.run[0] if bracket.run else bracket.item_start, end)
        else:
            end_run(bracket)
        bracket.item_start, bracket.item_is_constant, bracket.item_is_empty = end + 1, True, True

    for token in _TOKEN.finditer(text):
        kind, top = token.lastgroup, stack[-1]
        is_f_string = kind == "string" and "f" in token["prefix"].lower()
        if is_f_string and token[0].count("{") != token[0].count("}"):
            # It has quotes inside its braces, so where its strings end cannot be told from here on.
            return text
        if kind == "open":
            top.item_is_empty = False
            stack.append(_Bracket(token[0], token.end()))
        elif len(stack) == 1 or kind == "comment":
            continue
        elif kind == "comma":
            top.has_comma = True
            end_item(top, token.start())
        elif kind == "close":
            if top.has_comma and not top.item_is_empty:
                end_item(top, token.start())
            # A tuple needs a comma, and the run may have taken them all.
            end_run(top, "," if top.run and top.run[1] == token.start() else "")
            if not stack.pop().is_constant:
                stack[-1].is_constant = stack[-1].item_is_constant = False
        elif kind == "colon" and top.opener == "{" and top.item_is_constant:
            top.is_dict = True
        else:
            top.item_is_empty = False
            if kind not in ("constant", "string") or is_f_string:
                top.is_constant = top.item_is_constant = False

    ends = [0, *(end for _, end, _ in edits)]
    return (
        "".join(text[end:start] + new for end, (start, _, new) in zip(ends, edits, strict=False))
        + text[ends[-1] :]
    )
