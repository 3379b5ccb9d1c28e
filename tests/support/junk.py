"""Bad input, made from a seeded `random.Random`."""

import json

NUMBERS = (0, -1, 1, 2, 9, 2**31 - 1, 2**31, 2**53, 2**63, -(2**63) - 1, 2**64, 10**30)
TEXTS = (
    *("", " ", "\0", "a\0b", "\r\n", "\x1b[2J", "\x7f", "\u202e", "\ufeff", "\uffff", "\u2028"),
    *("\ud800", "a\udfffb", "😀", "İ", "ß", "ſ", "K", "e\u0301" * 30, "漢字", "x" * 90, "W" * 1999),
    *("x" * 5000, "%", "%s%n", "%00", "{0}", "{{7*7}}", "'", '"', "\\", "<b>", "&", "=1+1", "../x"),
    *map(str, NUMBERS),
    *("9" * 5000, "-0", "+1", "--1", "#1", "1.5", "1.005", ".", "1,0", "1e3", "1e999999999"),
    *("0x10", "1_0", "²", "١٢", "１２", "NaN", "Infinity", "£", "-£5", "999999999", "1000000000"),
    *("0001-01-01", "9999-12-31", "2000-01-01", "2200-12-31", "2026-02-30", "2026-W10-5"),
    *("2026-03-06", "2026-03-29 01:30", "2000-01-01T00:00+23:59", "2026-03-06T24:00"),
    *("As", "Jk", "As As", "As/Kd", "/", "10♥\ufe0f", "null", "system", "csv", "yes"),
)
# JSON that no encoder would write, spliced in afterwards.
_RAW = (
    *("[" * 5000 + "]" * 5000, '{"a":' * 2000 + "1" + "}" * 2000, "[" * 20_000, "9" * 5000),
    *("1e999", "1e-999999999999999999999", "1e999999999999999999", "-0.0", "1.0", "NaN"),
    *('{"1":1,"1":2}', '{"01":"1","1.0":"1"}', '{"99999999999999999999999":"1"}', "tru", ""),
)
_PLACE = "raw JSON goes here"


def junk_value(random):
    kinds = (TEXTS, NUMBERS, (None, True, False, 0.5, [], {}, [None], [[]], {"": {}}), (_PLACE,))
    return random.choice(random.choices(kinds, (5, 2, 2, 1))[0])


def spoiled(random, value):
    """A copy of a JSON value with one part replaced, dropped, repeated or renamed."""
    if not (isinstance(value, dict | list) and value) or random.random() < 0.05:
        # A value of the right type gets further in.
        if isinstance(value, str) and random.random() < 0.7:
            return random.choice([random.choice(TEXTS), spoiled_text(random, value)])
        if isinstance(value, int) and random.random() < 0.7:
            return random.choice(NUMBERS)
        return junk_value(random)
    copy, luck = value.copy(), random.random()
    key = random.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if luck < 0.8:
        copy[key] = spoiled(random, copy[key])
    elif luck < 0.9:
        del copy[key]
    elif isinstance(copy, dict):
        copy[random.choice(TEXTS)] = copy[key]
    else:
        copy += [copy[key]] * random.choice([1, 20])
    return copy


def spoiled_json(random, value):
    """As bytes, which are not always JSON, nor always UTF-8."""
    text = json.dumps(spoiled(random, value), ensure_ascii=random.random() < 0.7)
    data = text.replace(f'"{_PLACE}"', random.choice(_RAW)).encode(errors="surrogatepass")
    return spoiled_bytes(random, data) if random.random() < 0.1 else data


def spoiled_text(random, text):
    start = random.randint(0, len(text))
    return text[:start] + random.choice(TEXTS) + text[start + random.choice([0, 1, 3]) :]


def spoiled_bytes(random, data):
    start = random.randint(0, len(data))
    end = start + random.choice([0, 1, 1, 40, len(data)])
    text = random.choice(TEXTS).encode(errors="surrogatepass")
    middle = random.choice([b"", b"\n", random.randbytes(1), text, data[start:end] * 2])
    return data[:start] + middle + data[end:]
