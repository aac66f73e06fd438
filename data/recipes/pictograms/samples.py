"""Draws the sample signs in data/samples/signs, from fonts that training never sees."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from .lettering import FONTS

EMOJI = {
    "men_toilet": "🚹",
    "women_toilet": "🚺",
    "accessibility": "♿",
    "no_smoking": "🚭",
    "none": "🛄",
}
WORDS = {"exit": ("EXIT", "white", "green"), "wifi": ("Wi-Fi", "black", "white")}


def main() -> None:
    folder = Path(__file__).parents[2] / "samples" / "signs"
    emoji = ImageFont.truetype(FONTS / "truetype/noto/NotoColorEmoji.ttf", 109)
    letters = ImageFont.truetype(FONTS / "truetype/noto/NotoSans-Bold.ttf", 52)
    for label in [*EMOJI, *WORDS]:
        text, ink, paper = WORDS.get(label) or (EMOJI[label], "black", "linen")
        image = Image.new("RGB", (160, 160), paper)
        font = emoji if label in EMOJI else letters
        ImageDraw.Draw(image).text((80, 80), text, ink, font, "mm", embedded_color=True)
        image.save(folder / f"{label}.jpg", quality=85)


if __name__ == "__main__":
    main()
