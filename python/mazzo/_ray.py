"""The shards of a run as Ray tasks. A shard depends on nothing but its job, so a lost one is simply played again."""

import collections
import json
import time
import warnings
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from mazzo import _core
from mazzo._job import Job, Summary

# Enough that the cores finish together and little is lost with a worker. The floor is for clusters that autoscale.
SHARDS_PER_CPU = 8
MIN_SHARDS = 32
# A bot that kills every worker that it meets must not hold the run for ever.
RETRIES = 10
POLL_SECONDS = 0.5
CANCEL_SECONDS = 10
IDENTITY = ("version", "params", "weights")


def run_shards(job: Job, count: int | None) -> list[Summary]:
    try:
        import ray
    except ImportError as error:
        raise ImportError("simulate(ray=...) needs Ray: install mazzo with its extra, as mazzo[ray]") from error

    here = job.describe()
    if not ray.is_initialized():
        ray.init()
    if count is None:
        wanted = max(MIN_SHARDS, SHARDS_PER_CPU * int(ray.cluster_resources().get("CPU", 0)))
        count = max(1, min(wanted, job.games // 2, _core.MAX_SHARDS))

    threads = job.threads or 1
    nodes = ray.nodes()  # type: ignore[no-untyped-call]
    largest = max((node["Resources"].get("CPU", 0) for node in nodes if node["Alive"]), default=0)
    if 0 < largest < threads:
        shortage = f"threads is {threads}, and no node of the cluster has more than {largest:g} CPUs"
        warnings.warn(f"{shortage}; the run waits until a larger one joins", RuntimeWarning, stacklevel=3)
    # Under any other limit, Ray retries for ever a task that its memory monitor kills.
    task = ray.remote(num_cpus=threads, max_retries=0)(_run_shard)
    # A bot may hold a large model, which is then sent only once.
    shared = ray.put(replace(job, threads=threads))
    summaries = _gather(lambda index: task.remote(shared, index, count), count)

    for key in IDENTITY:
        if summaries[0][key] != here[key]:
            raise RuntimeError(f"the cluster differs from this machine in {key}: {summaries[0][key]} and {here[key]}")
    if how := _core.compare_bots(json.dumps(summaries[0]), json.dumps(here)):
        raise RuntimeError(f"the cluster differs from this machine: {how}")
    return summaries


def _gather(start: Callable[[int], Any], count: int) -> list[Summary]:
    """Starts each shard, and again whenever it is lost. Losses count only while the run makes no progress."""
    import ray
    from ray import exceptions

    lost = (
        exceptions.WorkerCrashedError,
        exceptions.OutOfMemoryError,
        exceptions.NodeDiedError,
        exceptions.LocalRayletDiedError,
        exceptions.ObjectLostError,
    )
    pending: dict[Any, int] = {}
    summaries: dict[int, Summary] = {}
    losses = collections.Counter[int]()
    try:
        for index in range(1, count + 1):
            pending[start(index)] = index
        while pending:
            ended, _ = ray.wait(list(pending), num_returns=len(pending), timeout=POLL_SECONDS)
            for shard in ended:
                index = pending.pop(shard)
                try:
                    summaries[index] = ray.get(shard)
                    losses.clear()
                except lost as error:
                    losses[index] += 1
                    if losses[index] > RETRIES:
                        error.add_note(f"Shard {index} was lost {losses[index]} times, while no other shard finished.")
                        raise
                    pending[start(index)] = index
    finally:
        _cancel(list(pending))
    return [summaries[index] for index in sorted(summaries)]


def _cancel(shards: list[Any]) -> None:
    """A task that is just starting can miss its cancellation, and would play on for nobody. So it is repeated."""
    import ray

    deadline = time.monotonic() + CANCEL_SECONDS
    while shards and time.monotonic() < deadline:
        for shard in reversed(shards):
            ray.cancel(shard, force=True)
        _, shards = ray.wait(shards, num_returns=len(shards), timeout=POLL_SECONDS)


def _run_shard(job: Job, index: int, count: int) -> Summary:
    return replace(job, shard=(index, count)).run()
