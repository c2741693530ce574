"""All on a page that is not live text, as the pictures and shapes of Word and PowerPoint."""
