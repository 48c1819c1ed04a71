"""Visitors who read one language or another."""

import re

from django.test import Client

KING_OF_HEARTS = {
    "en-gb": "King of hearts",
    "de": "Herz-König",
    "es": "Rey de corazones",
    "fr": "Roi de cœur",
    "ja": "ハートのキング",
}


def browser_in(accepted):
    return Client(headers={"Accept-Language": accepted})


def language_of_page(response):
    """What the page and its headers both say."""
    [declared] = re.findall(r'<html lang="([^"]+)"', response.text)
    assert response["Content-Language"] == declared.lower()
    return declared.lower()
