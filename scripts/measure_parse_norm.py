"""Measures `PARSE_NORM`, the mean and deviation of the parser's probabilities over a corpus."""

import argparse
from pathlib import Path
from statistics import fmean, pstdev

from whichone import Resolver
from whichone.learn.corpus import Row, read_corpus
from whichone.speech.transcript import Transcript


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="typed descriptions, such as Nr3D's for training")
    resolver = Resolver(model="rules")
    found = [
        parse.probability
        for row in read_corpus(parser.parse_args().corpus)
        if isinstance(row, Row) and row.text
        for _, parses in resolver.read([Transcript(row.text, 1.0)], row.scene)
        for parse in parses
    ]
    print(f"PARSE_NORM = ParseNorm({fmean(found):.3f}, {pstdev(found):.3f})")


if __name__ == "__main__":
    main()
