"""The Python that runs in the browser: wheels, tools and standard library, as bytecode."""
