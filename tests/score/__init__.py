"""The scoreboard: how well a folder of real PDFs is read. Run it with `make score ARGS=FOLDER`."""
