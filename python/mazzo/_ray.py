"""The shards of a run as Ray tasks. A shard depends on nothing but its job, so a lost one is simply played again."""

import json
import time
import warnings
from dataclasses import replace
from typing import Any

from mazzo import _core
from mazzo._job import Job, Summary

# Enough that the cores finish together and little is lost with a worker. The floor is for clusters that autoscale.
SHARDS_PER_CPU = 8
MIN_SHARDS = 32
# A bot that kills every worker that it meets must not hold the run for ever.
RETRIES = 10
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
    task = ray.remote(num_cpus=threads, max_retries=RETRIES)(_run_shard)
    # A bot may hold a large model, which is then sent only once.
    shared = ray.put(replace(job, threads=threads))
    pending = [task.remote(shared, index, count) for index in range(1, count + 1)]
    try:
        summaries: list[Summary] = ray.get(pending)
    except BaseException:
        _cancel(pending)
        raise

    for key in IDENTITY:
        if summaries[0][key] != here[key]:
            raise RuntimeError(f"the cluster differs from this machine in {key}: {summaries[0][key]} and {here[key]}")
    if how := _core.compare_bots(json.dumps(summaries[0]), json.dumps(here)):
        raise RuntimeError(f"the cluster differs from this machine: {how}")
    return summaries


def _cancel(shards: list[Any]) -> None:
    """A task that is just starting can miss its cancellation, and would play on for nobody. So it is repeated."""
    import ray

    deadline = time.monotonic() + CANCEL_SECONDS
    while shards and time.monotonic() < deadline:
        for shard in reversed(shards):
            ray.cancel(shard, force=True)
        _, shards = ray.wait(shards, num_returns=len(shards), timeout=0.5)


def _run_shard(job: Job, index: int, count: int) -> Summary:
    return replace(job, shard=(index, count)).run()
