from lembar.base.messages import _

TITLE = _("Edit")
SUMMARY = _("Stamp, sign, fill in and label.")
