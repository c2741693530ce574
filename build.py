"""Builds the site, or builds it and serves it. An installed Lembar has the same as `lembar`."""

from lembar.cli.main import main

if __name__ == "__main__":
    main()
