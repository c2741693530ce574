"""Work on pixels. The inner loops are the C in `c/`, which is compiled for each host."""
