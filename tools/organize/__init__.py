from lembar.base.messages import _

TITLE = _("Organize")
SUMMARY = _("Put pages in the order that you want.")
