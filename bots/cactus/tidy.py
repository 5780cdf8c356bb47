"""A Cactus bot that trades its worst card for a better one, and calls on a low total.

Try it with: cactus bots check "exec:python3 bots/cactus/tidy.py"
"""

import json
import sys
from typing import Any

# tidy.toml declares these, so that they can be set and tuned.
DEFAULTS = {"call_at": 7.0, "unknown": 5.5}


def value(card: str) -> int:
    return int(card[:-1]) % 10


def choose(view: dict[str, Any], legal: list[str], params: dict[str, float]) -> str:
    field = {slot: card for slot, card in enumerate(view["fields"][view["seat"]], 1) if card}
    known = {slot: value(card) for slot, card in field.items() if card != "?"}
    worth = {slot: known.get(slot, params["unknown"]) for slot in field}

    if "draw" in legal:
        return next((f"match {slot}" for slot in known if known[slot] == value(view["pile"][-1])), "draw")
    if "cactus" in legal:
        return "cactus" if sum(worth.values()) <= params["call_at"] else "end"

    def gain(move: str) -> float:
        verb, *slots = move.split()
        if verb == "replace":
            return worth[int(slots[0])] - value(view["drawn"])
        if verb == "swap":
            return worth[int(slots[0])] - params["unknown"]
        return 1 if verb == "look" and int(slots[0]) not in known else 0

    return max(legal, key=gain)


def main() -> None:
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "hello":
            answer = {"name": "tidy"}
        else:
            answer = {"move": choose(message["view"], message["legal"], DEFAULTS | message["params"])}
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
