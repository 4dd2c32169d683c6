"""Pages that stand alone, to mail or to print: no script, no network."""

from assistant.language import _
from assistant.web.templating import render
from assistant.wizard.records.review import Review


def review_page(review: Review) -> str:
    return render("report", title=_("Wizard review"), part="wizard/review.html", review=review)
