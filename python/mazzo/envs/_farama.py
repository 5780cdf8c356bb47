"""The customs that Gymnasium and PettingZoo share."""

from collections.abc import Callable
from typing import Any

from gymnasium import logger

from mazzo import _checks

RENDER_MODES = ["ansi", "human"]
MAX_STEPS = 2**62


def any_seed(seed: object) -> int:
    """Their seeds have no upper limit, and those that they draw themselves have 128 bits."""
    return seed if isinstance(seed, int) and seed > _checks.MAX_SEED else _checks.seed(seed)


def render(mode: str | None, views: Callable[[], list[dict[str, Any]]]) -> tuple[str, ...] | None:
    """Views without their histories: returned as text under "ansi", and printed under "human"."""
    if mode is None:
        logger.warn("there is nothing to render without a render_mode")
        return None
    frames = tuple(
        "\n".join(f"{key}: {value}" for key, value in view.items() if key not in ("tricks", "events"))
        for view in views()
    )
    if mode == "ansi":
        return frames
    print(*frames, sep="\n\n", end="\n\n")
    return None
