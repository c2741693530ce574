"""What every tool stands on: declaring, opening, writing, outcomes and the host."""
