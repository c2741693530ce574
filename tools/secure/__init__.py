from lembar.base.messages import _

TITLE = _("Secure")
SUMMARY = _("Protect a file, and remove what must not be shared.")
