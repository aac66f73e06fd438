"""Input past a limit is refused under a cap on memory and processor time."""

import resource

import pytest

MIB = 1 << 20
XML_BOMB = (
    '<!DOCTYPE a [<!ENTITY e0 "bed">'
    + "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(12))
    + "]><annotation><object><name>&e12;</name></object></annotation>"
)
YAML_BOMB = "header: &a0 [x]\n" + "".join(
    f"k{i}: &a{i + 1} [{f'*a{i}, ' * 10}]\n" for i in range(12)
)
CASES = {
    "line": (lambda: '{"objects": []}\n{"objects": [' + " " * 17 * MIB, "limit of 16 MiB"),
    "value": (lambda: '{"id": "' + "a" * 17 * MIB, "limit of 16 MiB"),
    "message": (lambda: "header:\n" + f"- {'a' * 999}\n" * 17_000, "limit of 16 MiB"),
    "JSON nesting": (lambda: '{"objects": ' + "[" * MIB, "limit of 64 levels"),
    "YAML nesting": (lambda: "header: " + "[" * MIB, "limit of 64 levels"),
    "YAML values": (lambda: "header: [" + "a," * MIB, "limit of 1000000 values"),
    "YAML aliases": (lambda: YAML_BOMB, "aliases (*name) are not expanded"),
    "XML entities": (lambda: XML_BOMB, "entities, which are not expanded"),
    "XML tags": (lambda: "<annotation>" + "<" * 20 * MIB, "limit of 20000000 tags"),
    "name": (lambda: f"image,object\na,{'b' * 1025}", "the limit is 1024"),
    "count": (lambda: '{"objects": {"bed": 1000001}}', "from 0 to 1000000"),
    "objects": (lambda: "0 0 0 0 0\n" * 200_000, "limit of 100000 objects"),
    "columns": (lambda: "image,object\n" + "a," * 4 * MIB, "limit of 100000 columns"),
    "open quote": (lambda: 'image,object\n"' + f"{'a' * 999}\n" * 17_000, "never closed"),
}


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (512 * MIB, 512 * MIB))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


def convert(placegraph, text, status):
    (placegraph.folder / "input").write_text(text)
    return placegraph("convert", "input", "--labels", "coco80", status=status, preexec_fn=cap)


@pytest.mark.parametrize("case", CASES)
def test_past_a_limit(placegraph, case):
    text, message = CASES[case]
    assert message in convert(placegraph, text(), status=1).stderr


def test_a_large_xml_file_is_refused_unread(placegraph):
    with open(placegraph.folder / "large.xml", "w") as file:
        file.write("<annotations>\n")
        file.truncate(4096 * MIB)
    assert "limit of 256 MiB" in placegraph("convert", "large.xml", status=1, preexec_fn=cap).stderr


def test_what_is_not_needed_is_not_limited(placegraph):
    photo = f'{{"imageData": "{"A" * 20 * MIB}", "shapes": [{{"label": "bed"}}]}}'
    nest = "<a>" * 200_000 + "</a>" * 200_000
    deep = f"<annotation>{nest}<object><name>bed</name></object></annotation>"
    for text in (photo, deep):
        assert '"objects":{"bed":1}' in convert(placegraph, text, status=0).stdout
