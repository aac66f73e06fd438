"""Random things for signs to say."""

import random
import re
import string
from functools import cache
from pathlib import Path

from pictograms.figures import chance

SIGN_WORDS = Path(__file__).parents[2] / "vocabulary/sign_words.txt"
DICTIONARIES = {
    "american-english": 8,
    "french": 2,
    "spanish": 1,
    "ngerman": 1,
    "italian": 1,
    "portuguese": 1,
}
NUMBERED = (
    "room gate platform level floor ward lab office suite zone hall terminal line bus "
    "quai voie gleis sala"
)
LINKS = ["&", "and", "to", "of", "de", "la", "du", "-", "/", "•", "St", "Dr.", "d'", "l'"]


@cache
def _dictionary(name: str) -> list[str]:
    words = Path("/usr/share/dict", name).read_text().split()
    return [word for word in words if 1 < len(word) < 13 and word.isalpha()]


@cache
def _phrases() -> dict[str, list[str]]:
    phrases: dict[str, list[str]] = {}
    for label, rest in re.findall(r"^(\w+).* = (.*)", SIGN_WORDS.read_text(), re.MULTILINE):
        phrases.setdefault(label, []).extend(rest.replace("*", "").split(" | "))
    return phrases


def _word() -> str:
    words = _dictionary(random.choices(list(DICTIONARIES), list(DICTIONARIES.values()))[0])
    return min(random.choices(words, k=random.randint(1, 3)), key=len)


def digits(count: int) -> str:
    number = "".join(random.choices(string.digits, k=count))
    return number if chance(0.2) else number.lstrip("0") or "1"


def identifier() -> str:
    number, letter = (
        digits(random.choice([1, 1, 2, 2, 3, 3, 3, 4, 5])),
        random.choice(string.ascii_uppercase),
    )
    forms = {
        number: 14,
        letter + number: 3,
        number + random.choice([letter, letter.lower()]): 2,
        f"{digits(1)}.{digits(random.randint(2, 3))}": 1.5,
        f"{letter}{random.choice('-. ')}{number}": 1,
        f"-{digits(1)}": 0.7,
        " ".join(digits(min(len(number), 2)) for _ in range(random.choice([2, 2, 3]))): 2,
        f"{number}{random.choice(['-', '–', ' - ', '/', ', '])}{digits(len(number))}": 2,
    }
    return random.choices(list(forms), list(forms.values()))[0]


def short_identifier() -> str:
    """As on the badge of a line or a platform."""
    letters = "".join(random.choices(string.ascii_uppercase, k=random.choice([1, 1, 1, 3])))
    return letters if chance(0.3) else digits(random.choice([1, 1, 1, 2, 2, 3]))


def chinese() -> str:
    return "".join(chr(random.randint(0x4E00, 0x7FFF)) for _ in range(random.randint(2, 6)))


def meaning(label: str) -> str:
    """A phrase for the label; the first in the table are the commonest."""
    phrases = _phrases().get(label) or [name()]
    return random.choice(phrases[:2] if chance(0.4) else phrases)


def name(most_words: int = 3) -> str:
    if chance(0.06):
        return chinese()
    if chance(0.15):
        return f"{random.choice(NUMBERED.split())} {identifier()}"
    words = [
        _word()
        for _ in range(min(random.randint(1, most_words), random.randint(1, most_words + 1)))
    ]
    if len(words) > 1 and chance(0.3):
        words.insert(1, random.choice(LINKS))
    text = " ".join(words).replace("' ", "'")
    return f"({text})" if chance(0.02) else text


def sentence() -> str:
    words = [_word() if chance(0.9) else digits(2) for _ in range(random.randint(3, 7))]
    return " ".join(words).capitalize() + random.choice(["", "", ".", ",", "!", ":", "?"])


def advert() -> str:
    price = f"{digits(2)}{random.choice('.,')}{digits(2)}"
    return random.choice(
        [
            name(),
            name(),
            f"${price}",
            f"{price} €",
            f"{digits(2)}%",
            f"{digits(2)}:{digits(2)}",
            f"©20{digits(2)} {_word()}",
        ]
    )
