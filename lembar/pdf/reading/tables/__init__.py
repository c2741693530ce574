"""Tables: `finding` says where one is, by rules, tags or alignment. `grid` gives its cells."""
