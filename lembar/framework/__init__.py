"""Declaring a tool and running it: options, jobs, workflows and what comes of them."""
