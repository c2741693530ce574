from lembar.base.messages import _

TITLE = _("Optimize")
SUMMARY = _("Make files smaller, or mend them.")
