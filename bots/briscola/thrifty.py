"""A Briscola bot that spends a trump only on a trick that is worth it.

Try it with: briscola bots check "exec:python3 bots/briscola/thrifty.py"
"""

import json
import sys
from typing import Any

# thrifty.toml declares these, so that they can be set and tuned.
DEFAULTS = {"trump_cost": 6.0, "rank_cost": 0.5}

POINTS = {1: 11, 3: 10, 10: 4, 9: 3, 8: 2}
RANKS = [2, 4, 5, 6, 7, 8, 9, 10, 3, 1]


def points(card: str) -> int:
    return POINTS.get(int(card[:-1]), 0)


def rank(card: str) -> int:
    return RANKS.index(int(card[:-1]))


def choose(view: dict[str, Any], legal: list[str], params: dict[str, float]) -> str:
    trump, led = view["trump"][-1], view["table"]

    def merit(card: str) -> float:
        cost = params["rank_cost"] * rank(card) + (params["trump_cost"] if card[-1] == trump else 0)
        if led is None:
            return -points(card) - cost
        takes = rank(card) > rank(led) if card[-1] == led[-1] else card[-1] == trump
        stake = points(led) + points(card)
        return (stake if takes else -stake) - cost

    return max(legal, key=merit)


def main() -> None:
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "hello":
            answer = {"name": "thrifty"}
        else:
            answer = {"move": choose(message["view"], message["legal"], DEFAULTS | message["params"])}
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
