"""Takes gsql's flags, and runs the script on the stand-in."""

import argparse
import sys
from pathlib import Path

from support.standin import StandIn


def main() -> int:
    parser = argparse.ArgumentParser(add_help=False)
    parser.add_argument("server", type=Path)
    parser.add_argument("tree", type=Path)
    parser.add_argument("-f", type=Path, required=True)
    for flag in ("-h", "-p", "-d", "-U"):
        parser.add_argument(flag, required=True)
    for flag in ("-q", "-A", "-t"):
        parser.add_argument(flag, action="store_true")
    args = parser.parse_args()
    dws = StandIn(args.server)
    dws.tree = args.tree
    try:
        sys.stdout.write(dws.run(args.f.read_text()))
    except RuntimeError as error:
        print(error, file=sys.stderr)
        return 3
    return 0


if __name__ == "__main__":
    sys.exit(main())
