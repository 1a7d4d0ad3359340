"""The command line of tools/validate."""

import argparse
from pathlib import Path

from . import ROOT
from .cases import CASES


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tools/validate",
        description="Runs cases and compares them with their references. Exits with 1 on a miss.",
        epilog=f"Cases: {', '.join(case.name for case in CASES)}.")
    parser.add_argument("words", nargs="*", metavar="CASE",
                        help="a case, or the first word of several; all if none is given")
    parser.add_argument("--data", type=Path, metavar="DIR", help="the folder of reference files")
    parser.add_argument("--out", type=Path, metavar="DIR",
                        help="where results are kept (out/validation, or out/validation-coarse)")
    parser.add_argument("--coarse", action="store_true",
                        help="quick versions with wider bars, which need no reference files")
    parser.add_argument("--set", action="append", default=[], metavar="PATH=VALUE",
                        help="passed to every run, after the case's own settings")
    parser.add_argument("--device", metavar="INDEX|NAME", help="passed to every run")
    parser.add_argument("--publish", action="store_true",
                        help="put these cases' rows and plots into docs/")
    parser.add_argument("--kept", action="store_true",
                        help="run nothing, and take the results that are kept")
    return parser


def parse() -> argparse.Namespace:
    """The options, with `cases` as the cases chosen and `changes` as a record has them."""
    parser = make_parser()
    options = parser.parse_intermixed_args()
    offered = [case for case in CASES if case.has_coarse or not options.coarse]
    for word in options.words:
        if not any(case.answers_to(word) for case in offered):
            parser.error(f"there is no {'coarse ' if options.coarse else ''}case {word}; "
                         f"choose from {', '.join(case.name for case in offered)}")
    if options.data and not options.data.is_dir():
        parser.error(f"--data: {options.data} is not a folder")
    options.cases = [case for case in offered
                     if not options.words or any(map(case.answers_to, options.words))]
    options.changes = (["coarse"] if options.coarse else []) + options.set
    options.out = options.out or ROOT / "out" / f"validation{'-coarse' if options.coarse else ''}"
    return options
