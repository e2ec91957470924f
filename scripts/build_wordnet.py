"""Rebuilds whichone's three extracts of WordNet 3.0.

apt-get install wordnet-base && python scripts/build_wordnet.py
"""

import argparse
import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from whichone.words.wordnet import PEOPLE_FILE, THINGS_FILE, WORDS_FILE

# WordNet's lexicographer files, by number.
CATEGORIES = {"05": "animal", "06": "artifact", "13": "food", "20": "plant"}
# The roots of the living things and foods are filed apart from them.
ROOTS = {"animal": "animal", "plant": "plant", "food": "food"}
TOP_FILE, PERSON_FILE = "03", "18"
WORD_CLASSES = {"noun": "n", "verb": "v", "adj": "a", "adv": "x"}
NOUN_SENSE_TYPE = "1"
COMMON_AS_NOUN = 5  # times in the tagged corpus
# Nouns whose usual sense in WordNet is not the one that they have indoors, and that would
# otherwise lend their name to unrelated things.
MISLEADING = """
    alarm bar barrel bat beef binder block board brace bunk buttery canister cap card case cast
    cereal charger clip cloth console control controller cot counter cover cushion cutlery desktop
    diffuser dish display drive duster eggbeater frame fryer glass glove grill grinder grocery gum
    hamper head herb hose instrument john key light locker mail marker mouse murphy needle net
    outlet pad panel plate plug post pot rack rail register remote round scale scooter screen seat
    set sheet shower sign speaker stall stand step stick sticker stock structure surface tablet
    tank tap tie tower trainer trolley trunk turtle unit vacuum works
"""


class Synset(NamedTuple):
    lexicographer_file: str
    lemmas: list[str]
    hypernyms: list[str]


def records(path: Path) -> Iterator[list[str]]:
    """The fields of each line below the licence."""
    for line in path.read_text().splitlines():
        if not line.startswith(" "):
            yield line.partition("|")[0].split()


def read_synsets(path: Path) -> dict[str, Synset]:
    synsets = {}
    for offset, file, _, count, *rest in records(path):
        end = 2 * int(count, 16)
        # Adjectives carry their position in brackets.
        lemmas = [lemma.partition("(")[0] for lemma in rest[:end:2]]
        hypernyms = [rest[at + 1] for at in range(end, len(rest)) if rest[at] == "@"]
        synsets[offset] = Synset(file, lemmas, hypernyms)
    return synsets


def mostly_not_nouns(source: Path) -> set[str]:
    """Words that are more often another part of speech, by WordNet's tagged corpus."""
    as_noun: Counter[str] = Counter()
    as_other: Counter[str] = Counter()
    for key, _, count in records(source / "cntlist.rev"):
        lemma, _, sense = key.partition("%")
        (as_noun if sense.startswith(NOUN_SENSE_TYPE) else as_other)[lemma] += int(count)
    outnumbered = {lemma for lemma, count in as_other.items() if count > 2 * as_noun[lemma] + 1}
    # The corpus is small, so adjectives and participles ("teal", "facing") must prove themselves.
    modifiers = {lemma for lemma, *_ in records(source / "index.adj")}
    modifiers |= {verb.removesuffix("e") + "ing" for verb, *_ in records(source / "index.verb")}
    return outnumbered | {lemma for lemma in modifiers if as_noun[lemma] < COMMON_AS_NOUN}


def usual_senses(source: Path, synsets: dict[str, Synset]) -> dict[str, str]:
    """The synset of each noun that usually names a thing."""
    skipped = mostly_not_nouns(source) | set(MISLEADING.split())
    senses: dict[str, str] = {}
    for lemma, _, count, *rest in records(source / "index.noun"):
        tagged, *offsets = rest[-int(count) - 1 :]
        # Senses that the corpus never had are in no particular order, so look a little further.
        for offset in offsets[: 1 if int(tagged) else 2]:
            category = CATEGORIES.get(synsets[offset].lexicographer_file)
            # The index is in lower case, so this leaves out proper and Latin names.
            if not category or lemma not in synsets[offset].lemmas:
                continue
            # Indoors, a kumquat is the fruit and not the tree.
            if lemma not in senses or category == "food":
                senses[lemma] = offset
    for offset, synset in synsets.items():
        if synset.lexicographer_file == TOP_FILE and synset.lemmas[0] in ROOTS:
            senses[synset.lemmas[0]] = offset
    return {
        lemma: offset
        for lemma, offset in senses.items()
        if lemma not in skipped and re.fullmatch(r"[a-z][a-z_-]{2,}", lemma)
    }


def thing_rows(source: Path) -> Iterator[str]:
    """Noun, category, synonyms (where it has any) and parents."""
    synsets = read_synsets(source / "data.noun")
    senses = usual_senses(source, synsets)
    # "ash-bin" and "ash_bin" are spelt alike here, and must not keep two senses.
    spelt = {re.sub("[_-]", " ", lemma): offset for lemma, offset in senses.items()}
    names = defaultdict(list)
    for noun, offset in spelt.items():
        names[offset].append(noun)

    def parents(offset: str) -> Iterator[str]:
        for hypernym in synsets[offset].hypernyms:
            yield from names[hypernym][:1] or parents(hypernym)

    for noun, offset in spelt.items():
        synset = synsets[offset]
        category = CATEGORIES.get(synset.lexicographer_file) or ROOTS[noun]
        synonyms = ",".join(names[offset]) if len(names[offset]) > 1 else ""
        yield "\t".join([noun, category, synonyms, ",".join(sorted(set(parents(offset))))])


def word_rows(source: Path) -> Iterator[str]:
    """Word and word classes. Names and irregular forms take no endings."""
    classes = defaultdict(set)
    for name, letter in WORD_CLASSES.items():
        for synset in read_synsets(source / f"data.{name}").values():
            for lemma in synset.lemmas:
                classes[lemma.lower()].add(letter if lemma.islower() else "x")
        for form, *_ in records(source / f"{name}.exc"):
            classes[form].add("x")
    for word, letters in classes.items():
        if word.isalpha():
            yield f"{word}\t{''.join(sorted(letters - {'x'})) or 'x'}"


def people_rows(source: Path) -> Iterator[str]:
    """Nouns whose first sense is a person, or whose second is, unless the first is a thing."""
    synsets = read_synsets(source / "data.noun")
    for lemma, _, count, *rest in records(source / "index.noun"):
        senses = [synsets[offset] for offset in rest[-int(count) :]]
        files = [each.lexicographer_file for each in senses if lemma in each.lemmas]
        if lemma.isalpha() and PERSON_FILE in files[:2] and files[0] not in CATEGORIES:
            yield f"{lemma}\tperson"


def licence(source: Path) -> str:
    """The numbered lines at the head of every data file."""
    lines = (source / "data.adv").read_text().splitlines()
    return "".join(re.sub(r"^ +\d+", "", line).strip() + "\n" for line in lines if line[0] == " ")


def write(path: Path, rows: Iterable[str]) -> None:
    # Without a time stamp, the same input gives the same bytes.
    path.write_bytes(gzip.compress("\n".join(sorted(rows)).encode("ascii"), mtime=0))
    print(f"{path.name}: {path.stat().st_size // 1024} KB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", nargs="?", type=Path, default=Path("/usr/share/wordnet"))
    source = parser.parse_args().source
    if not (source / "data.noun").is_file():
        parser.error(f"no WordNet database in {source}; install wordnet-base, or give its folder")
    write(THINGS_FILE, thing_rows(source))
    write(WORDS_FILE, word_rows(source))
    write(PEOPLE_FILE, people_rows(source))
    THINGS_FILE.with_name("WORDNET-LICENSE").write_text(licence(source))


if __name__ == "__main__":
    main()
