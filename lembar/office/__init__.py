"""Office files (ECMA-376): Word, Excel and PowerPoint."""
