from lembar.base.messages import _

TITLE = _("Layout")
SUMMARY = _("Change the size and arrangement of pages.")
