import sys

from .step import run

if __name__ == "__main__":
    sys.exit(run())
