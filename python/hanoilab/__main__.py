"""`python -m hanoilab`."""

from ._terminal.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
