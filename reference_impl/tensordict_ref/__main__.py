import sys

from ._dropin.launch import main

if __name__ == "__main__":
    main(sys.argv[1:])
