"""Changes that keep a file's container whole, so that they reach the reader behind it."""

import copy
import io
import json
import re
import zipfile
from contextlib import suppress

from lxml import etree

AWKWARD = [
    *("", " ", "0", "1", "2", "3", "-1", "-0", "0.5", "1,5", "½", "00", "99", "100", "101"),
    *("9999", "10001", "4294967296", "9" * 20, "9" * 400, "9" * 4400, "1e308", "1e999", "1e-320"),
    *("999999999", "9" * 15, "1e99", "-1e99", "1e-99", "99999", "-0.5", "0.25", "0.0001"),
    *("nan", "inf", "-inf", "²", "①", "٣", "1_0", "+", "-", ".", ",", ";", '"', "*", "=", "1/0"),
    *("İ", "ß", "ſ", "\u2028", "\x85", "\xa0", "\u0301", "\t", "\n", "\r", "\0", "😀", "<", "&"),
    *("true", "null", "bye", "0000-00-00", "2027-02-30", "9999-12-31", "1-0", "0-0", "9-9"),
]
_JSON_VALUES = [
    None,
    True,
    False,
    0,
    1,
    -1,
    0.5,
    101,
    10**14,
    1e308,
    10**400,
    float("nan"),
    "\ud800",
]
_TOKEN = re.compile(r"\d+(?:[.,]\d+)?|[^\W\d]+|[^\w\s]")


class Mutator:
    """Each method takes a file and returns it with one change. `raw` is libFuzzer's own."""

    def __init__(self, random, words, raw):
        self.random, self.words, self.raw = random, words, raw

    def mutate(self, data):
        if self.random.random() < 0.03:
            return self.raw(data)
        if data.startswith(b"PK"):
            change = self.workbook
        elif self.random.random() < 0.25:
            change = self.text
        else:
            change = {b"<": self.markup, b"{": self.json, b"[": self.json}.get(
                data.lstrip(b"\xef\xbb\xbf \r\n")[:1], self.text
            )
        with suppress(Exception):  # the container is broken already
            return change(data)
        return self.raw(data)

    def value(self, old, neighbours):
        """Something to put in the place of a piece of text."""
        roll = self.random.random()
        if roll < 0.2 and old.isascii() and old.isdigit():
            return str(int(old[:9]) + self.random.choice((-2, -1, 1, 2)))
        if roll < 0.22:
            return old[:8] * 2000
        return self.random.choice(self.random.choice((AWKWARD, self.words, neighbours or AWKWARD)))

    def retype(self, text):
        """Replace one word, number or sign, often keeping the columns after it in place."""
        tokens = list(_TOKEN.finditer(text))
        if not tokens:
            return self.value(text, [])
        token = self.random.choice(tokens)
        new, start = self.value(token[0], [one[0] for one in tokens]), token.start()
        if self.random.random() < 0.5:
            new = new.rjust(len(token[0]))
            start = max(token.end() - len(new), 0)
        return text[:start] + new + text[token.end() :]

    def rearrange(self, items):
        """Drop, repeat, swap or cut off some of a list's items, in place."""
        one, other = (self.random.randrange(len(items)) for _ in range(2))
        match self.random.randrange(6):
            case 0 | 1:
                del items[one]
            case 2:
                items.insert(other, copy.deepcopy(items[one]))
            case 3:
                items[one], items[other] = items[other], items[one]
            case 4:
                del items[one:other]
            case 5:
                del items[one:]

    def text(self, data):
        roll = self.random.random()
        if roll < 0.35:
            return self.raw(data)
        lines = data.decode(errors="surrogateescape").split("\n")
        at = self.random.randrange(len(lines))
        if roll < 0.5:
            self.rearrange(lines)
        elif roll < 0.6:
            separator = max(",;\t| ", key=lines[at].count)
            cells = lines[at].split(separator)
            self.rearrange(cells)
            lines[at] = separator.join(cells)
        else:
            lines[at] = self.retype(lines[at])
        return "\n".join(lines).encode(errors="surrogateescape")

    def json(self, data):
        top = [json.loads(data)]
        places = [(top, 0)]
        for holder, key in places:
            if isinstance(inner := holder[key], dict | list):
                keys = inner if isinstance(inner, dict) else range(len(inner))
                places += ((inner, each) for each in keys)
        filled = [(holder, key) for holder, key in places if holder[key] is not None]
        holder, key = self.random.choice(self.random.choice((places, filled)))
        old, roll = holder[key], self.random.random()
        if isinstance(old, list) and old and roll < 0.7:
            self.rearrange(old)
        elif roll < 0.15:
            del holder[key]
        elif roll < 0.5:
            holder[key] = copy.deepcopy(self.random.choice([h[k] for h, k in places if k == key]))
        elif roll < 0.75:
            holder[key] = self.random.choice([*_JSON_VALUES, [], {}, [old], {"id": old}])
        elif isinstance(old, int):
            holder[key] = old + self.random.choice((-2, -1, 1, 2))
        else:
            holder[key] = self.retype(old if isinstance(old, str) else "")
        return json.dumps(top[0]).encode()

    def markup(self, data):
        html = b"<table" in data and b"<td" in data
        root = etree.fromstring(data, etree.HTMLParser(encoding="utf-8") if html else None)
        elements = list(root.iter(etree.Element))
        element, roll = self.random.choice(elements), self.random.random()
        if roll < 0.25:
            children = list(parent := self.random.choice([one for one in elements if len(one)]))
            self.rearrange(children)
            parent[:] = children
        elif roll < 0.3:
            element.append(copy.deepcopy(self.random.choice(elements)))
        elif roll < 0.35:
            element.tag = self.random.choice(elements).tag
        elif roll < 0.65 and element.attrib:
            self.attribute(element, elements)
        else:
            worded = [one for one in elements if (one.text or "").strip()]
            element = self.random.choice(worded if roll < 0.95 and worded else elements)
            alike = [one.text or "" for one in elements if one.tag == element.tag]
            element.text = self.either(element.text or "", alike)
        return etree.tostring(root, encoding="utf-8", method="html" if html else "xml")

    def attribute(self, element, elements):
        key = self.random.choice(element.keys())
        old = element.attrib.pop(key)
        if self.random.random() < 0.1:
            key = self.random.choice(self.words)
        if self.random.random() < 0.85:
            alike = [one.get(key) for one in elements if key in one.attrib]
            element.set(key, self.either(old, alike))

    def either(self, old, alike):
        return self.retype(old) if self.random.random() < 0.5 else self.value(old, alike)

    def workbook(self, data):
        parts = unzipped(data)
        cells = [name for name in parts if "sheets/sheet" in name or "sharedStrings" in name]
        name = self.random.choice(cells if self.random.random() < 0.9 else list(parts))
        parts[name] = self.mutate(parts[name])
        return zipped(parts)


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()
