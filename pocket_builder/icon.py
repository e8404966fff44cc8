"""The home screen's icon: a card with a spade, on felt."""

import io

from PIL import Image, ImageDraw

FELT = "#14573a"
_INK = "#1d2321"


def icon(size: int) -> bytes:
    # It is drawn large and then shrunk, which smooths its edges. Phones crop the outer fifth.
    image = Image.new("RGB", (1000, 1000), FELT)
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((280, 200, 720, 800), radius=50, fill="white")
    draw.polygon([(500, 320), (375, 478), (500, 560), (625, 478)], fill=_INK)
    for left in (358, 492):
        draw.ellipse((left, 450, left + 150, 600), fill=_INK)
    draw.polygon([(500, 530), (452, 670), (548, 670)], fill=_INK)
    file = io.BytesIO()
    image.resize((size, size), Image.Resampling.LANCZOS).save(file, "PNG", optimize=True)
    return file.getvalue()
