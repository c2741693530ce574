from lembar.base.messages import _

TITLE = _("Convert")
SUMMARY = _("To and from images and text.")
