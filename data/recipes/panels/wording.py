"""Random things for signs to say, in any script."""

import random
import re
import string
import unicodedata
from functools import cache
from pathlib import Path

from pictograms.figures import chance

SIGN_WORDS = Path(__file__).parents[2] / "vocabulary/sign_words.txt"
# For each script that is read: its letters, and its word lists under /usr/share with their shares.
SCRIPTS: dict[str, tuple[str, dict[str, float]]] = {
    "latin": (
        "[a-zA-ZÀ-ž]",
        {"dict/american-english": 16, "dict/french": 4, "dict/spanish": 2, "dict/ngerman": 2}
        | {"dict/italian": 2, "dict/portuguese": 2, "dict/polish": 0.6, "dict/swedish": 0.6}
        | {"hunspell/cs_CZ.dic": 0.5, "hunspell/tr_TR.dic": 0.5},
    ),
    "cyrillic": ("[Ѐ-ӿ]", {"hunspell/ru_RU.dic": 4, "hunspell/uk_UA.dic": 1}),
    "greek": ("[Ά-ώ]", {"hunspell/el_GR.dic": 1}),
    "hangul": ("[가-힣]", {"hunspell/ko.dic": 1}),
    "arabic": ("[ء-ي]", {"hunspell/ar.dic": 1}),
}
ENCODINGS = {"dict/swedish": "latin-1", "hunspell/el_GR.dic": "iso8859-7"}
HAN = "[ぁ-ヿ一-鿿]"
# The first and last letters of scripts that are only told from the others.
OTHERS = ["กฮ", "กฮ", "कह", "कह", "את", "את", "கஹ", "কহ", "Աֆ", "ሀፗ", "កអ", "ကအ", "కహ", "કહ"]
NUMBERED = {
    "latin": "room rooms rooms gate gates platform level floor ward lab office suite zone hall "
    "terminal line bus quai voie gleis sala portões",
    "cyrillic": "зал кабинет этаж путь платформа выход палата",
    "greek": "πύλη αίθουσα όροφος",
    "hangul": "출구 승강장 게이트 호선 층",
    "arabic": "بوابة غرفة طابق رصيف مخرج",
}
LINKS = ["&", "and", "to", "of", "de", "la", "du", "-", "/", "•", "St", "Dr.", "d'", "l'"]


def any_script() -> str:
    return random.choices([*SCRIPTS, "han", "other"], [72, 6, 1.5, 7, 5, 5, 3.5])[0]


@cache
def _dictionary(script: str, name: str) -> list[str]:
    text = Path("/usr/share", name).read_text(ENCODINGS.get(name, "utf-8"))
    return re.findall(
        f"^({SCRIPTS[script][0]}{{1,12}})(?=/|$)", unicodedata.normalize("NFC", text), re.MULTILINE
    )


@cache
def _phrases(label: str, script: str) -> list[str]:
    rules = re.findall(rf"^{label}\b.* = (.*)", SIGN_WORDS.read_text(), re.MULTILINE)
    letter = SCRIPTS[script][0] if script in SCRIPTS else HAN if script == "han" else "$"
    return [
        each
        for each in " | ".join(rules).replace("*", "").split(" | ")
        if re.match(letter, each) and each
    ]


@cache
def _destinations() -> list[str]:
    lines = SIGN_WORDS.with_name("destinations.txt").read_text().splitlines()
    names = (name for line in lines if line[:1] != "#" for name in re.split(" [=|] ", line))
    return [name for name in names if re.fullmatch("[a-zà-ž' -]+", name)]


@cache
def _common_han() -> str:
    """The everyday characters: GB 2312's first level, and those of Big5 with the fewest strokes."""
    return "".join(
        bytes([row, cell]).decode(encoding)
        for encoding, rows in (("gb2312", range(0xB0, 0xD7)), ("big5", range(0xA4, 0xB8)))
        for row in rows
        for cell in range(0xA1, 0xFF)
    )


def _unread_word(script: str) -> str:
    if script == "han" and chance(0.7):
        return "".join(random.choices(_common_han(), k=random.choice([1, 2, 2, 2, 3, 4, 5, 6])))
    ends = random.choice(OTHERS if script == "other" else ["ぁん", "ァン"])
    first, last = ends[0], ends[1]
    codes = range(ord(first), ord(last) + 1)
    letters = [chr(code) for code in random.choices(codes, k=random.randint(2, 6))]
    if "क" <= first <= "ก":  # Vowels go above, below and beside these.
        vowels = range(0xE32, 0xE3A) if first == "ก" else range(ord(first) + 41, ord(first) + 46)
        letters = [each + chr(random.choice(vowels)) * chance(0.5) for each in letters]
    return "".join(c for c in "".join(letters) if unicodedata.category(c) != "Cn") or first


def word(script: str) -> str:
    if script not in SCRIPTS:
        return _unread_word(script)
    lists = SCRIPTS[script][1]
    words = _dictionary(script, random.choices(list(lists), list(lists.values()))[0])
    chosen = min(random.choices(words, k=random.randint(1, 3)), key=len)
    return "ال" + chosen[:5] if script == "arabic" and chance(0.3) else chosen


def digits(count: int) -> str:
    number = "".join(random.choices(string.digits, k=count))
    return number if chance(0.2) else number.lstrip("0") or "1"


def basement() -> str:
    return random.choice("-–−") + random.choice("1112234")


def identifier(script: str = "latin") -> str:
    number = digits(random.choice([1, 1, 2, 2, 3, 3, 3, 4, 5]))
    letter = random.choice("БГДЖЛПФШЭЮЯ" if script == "cyrillic" else string.ascii_uppercase)
    if script == "arabic" and chance(0.6):
        zero = 0x660 if chance(0.85) else 0x6F0
        return "".join(chr(zero + int(digit)) for digit in number)
    wing, link = digits(1) + random.choice("-."), random.choice(["-", "–", " - ", "/", ", ", "~"])
    forms = {
        number: 14,
        letter + number: 3,
        number + random.choice([letter, letter.lower()]): 2,
        wing + digits(random.randint(2, 3)): 2.5,
        f"{letter}{random.choice('-. ')}{number}": 1.5,
        basement(): 2.5,
        " ".join(digits(min(len(number), 2)) for _ in range(random.choice([2, 2, 3]))): 2,
        f"{number}{link}{digits(len(number))}": 3,
        f"{wing}{number[:3]}{random.choice([link, ' to '])}{wing}{digits(len(number[:3]))}": 1,
    }
    return random.choices(list(forms), list(forms.values()))[0]


def short_identifier() -> str:
    """As on the badge of a line or a platform."""
    letters = "".join(random.choices(string.ascii_uppercase, k=random.choice([1, 1, 1, 3])))
    return letters if chance(0.3) else digits(random.choice([1, 1, 1, 2, 2, 3]))


def meaning(label: str, script: str = "latin") -> str:
    """A phrase for the label; the first in the table are the commonest."""
    phrases = _phrases(label, script) or [name(script)]
    return random.choice(phrases[:2] if chance(0.4) else phrases)


def name(script: str = "latin", most_words: int = 3) -> str:
    if script == "hangul" and chance(0.1):
        counter = random.choice(["번 ", "번", ""])
        return digits(1) + counter + random.choice(NUMBERED[script].split())
    if script == "latin" and chance(0.1):
        return random.choice(_destinations())
    if script in NUMBERED and chance(0.15):
        return f"{random.choice(NUMBERED[script].split())} {identifier(script)}"
    count = min(random.randint(1, most_words), random.randint(1, most_words + 1))
    words = [word(script) for _ in range(1 if script == "han" else count)]
    if script == "latin" and count > 1 and chance(0.3):
        words.insert(1, random.choice(LINKS))
    elif script != "latin" and chance(0.25):
        other = random.choice([word("latin"), meaning("exit"), digits(random.randint(1, 2))])
        words.insert(random.choice([0, len(words)]), other)
    text = " ".join(words).replace("' ", "'")
    return f"({text})" if script == "latin" and chance(0.02) else text


def sentence(script: str = "latin") -> str:
    words = [word(script) if chance(0.9) else digits(2) for _ in range(random.randint(3, 7))]
    end = random.choice(["", "", ".", ",", "!", ":", "?"]) if script == "latin" else ""
    return " ".join(words).capitalize() + end


def advert() -> str:
    price = f"{digits(2)}{random.choice('.,')}{digits(2)}"
    others = [f"${price}", f"{price} €", f"{digits(2)}%", f"{digits(2)}:{digits(2)}"]
    return random.choice([name(), name(), *others, f"©20{digits(2)} {word('latin')}"])
