"""The picture beside a shared link. It is drawn from the date alone, so it can spoil nothing.

Everyone shares one cached copy, so it has no words in any language.
"""

from datetime import date
from functools import lru_cache
from io import BytesIO

from django.contrib.staticfiles import finders
from PIL import Image, ImageDraw, ImageFont, ImageOps

SIZE = (1200, 630)
FELT, FELT_DEEP, IVORY, BRASS, BACK = "#1c6484", "#0a2636", "#fffaf0", "#f0c868", "#8f2230"
_CARD = (230, 322)


@lru_cache(maxsize=32)
def preview_image(day: date) -> bytes:
    image = _table().copy()
    draw = ImageDraw.Draw(image)
    draw.text((80, 185), "FreeCell", BRASS, _font("fraunces/600", 120))
    draw.text((80, 335), day.isoformat(), IVORY, _font("fraunces/600", 84))
    png = BytesIO()
    image.save(png, "PNG")
    return png.getvalue()


@lru_cache(maxsize=1)
def _table() -> Image.Image:
    image = ImageOps.colorize(Image.radial_gradient("L").resize(SIZE), FELT, FELT_DEEP)
    back = _card_back()
    for angle, x, y in ((16, 860, 325), (1, 940, 300), (-14, 1020, 325)):
        card = back.rotate(angle, Image.Resampling.BICUBIC, expand=True).reduce(2)
        image.paste(card, (x - card.width // 2, y - card.height // 2), card)
    return image


def _card_back() -> Image.Image:
    """At twice its size, as Pillow draws shapes without smoothing their edges."""
    width, height = (2 * length for length in _CARD)
    card = Image.new("RGBA", (width, height))
    draw = ImageDraw.Draw(card)
    draw.rounded_rectangle((0, 0, width - 1, height - 1), 42, IVORY, FELT_DEEP, 2)
    draw.rounded_rectangle((24, 24, width - 24, height - 24), 24, BACK)
    draw.rounded_rectangle((44, 44, width - 44, height - 44), 12, outline=BRASS, width=4)
    x, y = width // 2, height // 2
    for reach, fill in ((150, None), (105, None), (60, BRASS)):
        corners = [(x, y - reach * 1.4), (x + reach, y), (x, y + reach * 1.4), (x - reach, y)]
        draw.polygon(corners, fill, BRASS, 4)
    return card


def _font(name: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(finders.find(f"vendor/{name}.woff2")), size)
