"""Each line that is printed fits its schema, which names every key."""

import json

import pytest
from jsonschema import Draft202012Validator

from tests.games import BLUNDER, WIN, put, record_text

CALLS = {
    "play --seed 5 --keep-going": "state error",
    "play --seed ms32000 --variant three-blind-mice,runs=stay --keep-going --reveal": "state error",
    "replay a.sco": "state error",
    "replay a.sco a.sco": "state validate",
    "deal --seed 5": "state",
    "validate a.sco missing.sco": "validate",
    "games a.sco": "games validate",
    "games a.sco --group-by a": "group validate",
    "solve a.sco": "solve validate",
    "review a.sco --at 2": "review validate",
    "drill a.sco --game 2 --count 2": "state error grade drill-summary",
    "hint a.sco --game 2 --at 5": "hint",
    "survey --seeds 4..5 --jobs 1": "survey survey-summary",
    "survey a.sco --grade --jobs 1": "survey survey-summary validate",
    "arena first greedy --seeds 1..2 --jobs 1": "arena arena-summary",
    "coach --keep-going": "ask error",
    "stats": "stats",
    "stats --progress": "progress",
}


def closed(schema):
    """Users are told that keys may be added. Here none may be missing from the schema."""
    if isinstance(schema, list):
        return list(map(closed, schema))
    if not isinstance(schema, dict):
        return schema
    inner = {key: closed(value) for key, value in schema.items()}
    return inner | {"additionalProperties": False} if "required" in schema else inner


@pytest.mark.parametrize("call", CALLS)
def test_real_output_fits(scorpion, small_samples, call):
    put("a.sco", record_text(WIN, 5, "a: b\n") + record_text(BLUNDER, 5) + record_text(["x, y"]))
    put("home/a.sco", record_text(WIN, 5))
    typed = "9h-1\noops\nhint\n9d\nsolve\nreview\nskip"
    lines = scorpion(f"{call} --json", typed, status=None).objects
    schemas = {name: json.loads(scorpion(f"schema {name}").out) for name in CALLS[call].split()}
    fits = [
        [
            name
            for name, schema in schemas.items()
            if Draft202012Validator(closed(schema)).is_valid(line)
        ]
        for line in lines
    ]
    assert all(fits), lines[fits.index([])]
    assert {name for names in fits for name in names} == set(schemas)


def test_every_kind_of_line_is_tried(scorpion):
    whole = json.loads(scorpion("schema").out)
    Draft202012Validator.check_schema(whole)
    assert {kind["$ref"].split("/")[-1] for kind in whole["anyOf"]} == set(
        " ".join(CALLS.values()).split()
    )
    assert "choose state" in scorpion("schema other", status=2).err
