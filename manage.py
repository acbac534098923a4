#!/usr/bin/env python
from lexreview.cli import main

if __name__ == "__main__":
    main()
