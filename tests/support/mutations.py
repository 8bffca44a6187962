"""Seeded damage to a certificate, which is held as a dict from relative paths to bytes."""

import json
import re
from copy import deepcopy

MANIFEST = "manifest.json"
NUMBERS = [0, 1, -1, 2, 3, 17, 2**27, -(2**27), 2**31, 2**32 + 2, 2**63 - 1, -(2**63), 10**30]
ODD_BYTES = [
    b"\0",
    b"\r",
    b"\n",
    b" ",
    b"-",
    b"d ",
    b"c ",
    b"\xff",
    b"1e9",
    b"0x1",
    b".",
    b"[" * 9999,
]
ODD_VALUES = [
    *NUMBERS,
    *(None, True, False, 2.0, float("inf"), float("nan"), [], {}, [[]], {"text": "a -> b"}),
    *("", "v1", "v9", "0", "1/0", "9" * 9999, "1e999999999", "../x", "/", "\0", "\ud800\nvalid"),
    *("holds", "refuted", "vacuous", "undecided", "claims", "effects"),
]


def damaged_bytes(rng, text):
    start = rng.randrange(len(text) + 1)
    end = rng.choice([start, start + 1, start + rng.randrange(20), len(text)])
    new = rng.choice([b"", rng.randbytes(1), b"%d" % rng.randrange(10), rng.choice(ODD_BYTES)])
    return text[:start] + new + text[end:]


def damaged_number(rng, text):
    found = list(re.finditer(rb"-?\d+", text))
    if not found:
        return text
    match = rng.choice(found)
    old, other = int(match[0][:30]), int(rng.choice(found)[0][:30])
    new = rng.choice([-old, old + 1, old - 1, other, rng.choice(NUMBERS)])
    return text[: match.start()] + rng.choice([b"%d" % new] * 4 + [b""]) + text[match.end() :]


def damaged_lines(rng, text):
    return b"".join(_rearranged(rng, text.splitlines(keepends=True)))


def _rearranged(rng, items):
    if not items:
        return items
    i, j = rng.randrange(len(items)), rng.randrange(len(items))
    swapped = items.copy()
    swapped[i], swapped[j] = items[j], items[i]
    return rng.choice(
        [items[:i] + items[i + 1 :], items[:i], [*items, deepcopy(items[i])], swapped]
    )


def _places(tree):
    """Each container in a JSON tree, with each of its keys."""
    keys = tree if isinstance(tree, dict) else range(len(tree)) if isinstance(tree, list) else ()
    for key in keys:
        yield tree, key
        yield from _places(tree[key])


def damage_tree(rng, tree):
    """Change one place of a JSON tree, in a top-level part that is picked whatever its size."""
    parts = [part for part in tree.values() if isinstance(part, dict | list) and part]
    places = list(_places(rng.choice([tree, *parts, *parts])))
    holder, key = rng.choice(places)
    old = holder[key]
    alike = [x[k] for x, k in places if type(x[k]) is type(old) and (k == key or type(k) is int)]
    options = [rng.choice(ODD_VALUES), rng.choice(alike)]
    if type(old) in (int, bool):
        options += [not old] if type(old) is bool else [old + 1, old - 1, -old]
    elif isinstance(old, list):
        options.append(_rearranged(rng, old))
    elif isinstance(old, str) and set(old) <= {"0", "1"}:
        options.append("".join(rng.choices("01", k=len(old))))
    if rng.random() < 0.1:
        del holder[key]
    else:
        holder[key] = deepcopy(rng.choice(options))


def _proof_file(rng, files):
    return rng.choice([name for name in files if name != MANIFEST])


def damage_text(rng, files):
    name = MANIFEST if rng.random() < 0.15 else _proof_file(rng, files)
    files[name] = rng.choice([damaged_bytes, damaged_number, damaged_lines])(rng, files[name])


def borrow_a_proof(rng, files):
    """A true proof of one formula takes the place of another."""
    source, target = (_proof_file(rng, files).rpartition(".")[0] for _ in range(2))
    for suffix in (".cnf", ".lrat"):
        files[target + suffix] = files.get(source + suffix, b"")


def forge_a_proof(rng, files):
    """A formula gains the clause that makes it trivial, in a way that a parser might hide."""
    stem = _proof_file(rng, files).rpartition(".")[0]
    text = files.get(stem + ".cnf", b"")
    count = text.count(b"\n") - 1
    files[stem + ".cnf"] = text + rng.choice([b"0\n", b"0", b"\r0\n", b"-0\n", b"\n0\n"])
    files[stem + ".lrat"] = b"%d 0 %d 0\n" % (count + 2, count + 1)


def lose_a_file(rng, files):
    del files[_proof_file(rng, files)]


def mutated(rng, original, restate):
    """`restate(rng, manifest, files)` makes a change that suits the kind of certificate."""
    files, manifest = dict(original), json.loads(original[MANIFEST])
    on_files = [damage_text] * 7 + [borrow_a_proof, forge_a_proof, lose_a_file]
    changes = rng.choices(["tree", "restate", "files"], [4, 2, 4], k=rng.choice([1, 1, 1, 2, 3]))
    if "restate" in changes:
        restate(rng, manifest, files)
    for _ in range(changes.count("tree")):
        damage_tree(rng, manifest)
    files[MANIFEST] = json.dumps(manifest).encode()
    for _ in range(changes.count("files")):
        rng.choice(on_files)(rng, files)
    return files
