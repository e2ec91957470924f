import json
from pathlib import Path

TRAVEL = Path(__file__).parents[2] / "examples" / "travel.yaml"
ACTS = "inform(depart-time=5)", "inform(nonstop=True)"


def test_one_turn(whichone):
    assert whichone("say", TRAVEL, "inform(price=$49)") == (0, "The ticket costs $49.\n", "")


def test_alternatives_and_explanations(whichone):
    out = whichone("say", TRAVEL, *ACTS, "--alternatives", 3, "--explain", "--json").out
    result = json.loads(out)
    assert len(result["alternatives"]) == 3
    assert result["alternatives"][0]["text"] == result["text"]
    assert "`- inform(nonstop)" in whichone("say", TRAVEL, *ACTS, "--explain").out


def test_a_bad_row_costs_only_itself(whichone, tmp_path):
    (tmp_path / "book.yaml").write_text("inform(price): It costs {}.")
    act = '{"type": "inform", "slot": "price", "values": [4.50]}'
    good = f'{{"phrasebook": "book.yaml", "acts": [{act}]}}'
    rows = ["{", '{"phrasebook": "none.yaml", "acts": []}', "", good]
    (turns := tmp_path / "turns.jsonl").write_text("\n".join(rows))
    code, out, err = whichone("say", "--batch", turns)
    first, second, third = map(json.loads, out.splitlines())
    assert (code, third) == (0, {"text": "It costs 4.50."})
    assert "turns.jsonl:1" in first["error"]
    assert "none.yaml" in second["error"]
    assert "2 of the rows" in err


def test_bad_input(whichone):
    assert whichone("say", TRAVEL).code == 2
    assert whichone("say", TRAVEL, "inform(colour=red)").code == 1


def test_check_lists_fixed_clauses(whichone, tmp_path):
    (book := tmp_path / "book.yaml").write_text("bye: Cheers.\ninform(a): It costs {}.")
    assert whichone("check", book).out.startswith("bye: Cheers.\n1 of 2 sentences parse")
