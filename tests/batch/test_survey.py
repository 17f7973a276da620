import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from notation import StockRule, Variant
from scorpion_cli.batch.survey import Survey, interval
from tests.programs import SCORPION, run_program


def test_wilsons_interval():
    assert interval(10, 0, 100) == pytest.approx((0.05523, 0.17437), abs=1e-5)
    assert interval(0, 0, 10) == pytest.approx((0, 0.27753), abs=1e-5)
    assert interval(10, 0, 10)[1] == 1


def test_undecided_deals_may_fall_either_way():
    assert interval(10, 5, 100) == (interval(10, 0, 100)[0], interval(15, 0, 100)[1])


def test_a_survey_is_streamed_with_few_chunks_under_way():
    class Counting(ThreadPoolExecutor):
        given = 0

        def submit(self, work, part):
            self.given += 1
            return super().submit(work, part._replace(seeds=part.seeds[:1]))

    endless = Survey(range(10**20), Variant.CLASSIC, StockRule.WHEN_STUCK, 10)
    with Counting(1) as executor:
        assert len(list(islice(endless.findings_from(executor, 1), 3))) == 3
    assert executor.given < 20


def test_the_summary(scorpion):
    *deals, last = scorpion("survey --seeds 1..60 --json --jobs 1").objects
    assert [deal["seed"] for deal in deals] == [str(seed) for seed in range(1, 61)]
    low, high = interval(6, 0, 60)
    counts = {"deals": 60, "winnable": 6, "unwinnable": 54, "unknown": 0}
    assert last == {"summary": counts | {"low": low, "high": high}}


def test_an_undecided_deal_is_status_4(scorpion):
    out = scorpion("survey --seeds 5..5 --max-nodes 1", status=4).out
    assert "0 winnable, 0 unwinnable, 1 unknown" in out


def test_processes_give_the_same_survey(scorpion):
    shared = run_program([SCORPION, "survey", "--seeds", "1..90", "--json", "--jobs", "3"])
    assert shared == scorpion("survey --seeds 1..90 --json --jobs 1")


def test_a_cluster_gives_the_same_survey(scorpion):
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 1, "threads_per_worker": 2, "dashboard_address": None}
    with distributed.LocalCluster(host="127.0.0.1", **options) as cluster:
        shared = scorpion(f"survey --seeds 1..90 --json --scheduler {cluster.scheduler_address}")
    assert shared.out == scorpion("survey --seeds 1..90 --json --jobs 1").out


def test_without_dask_the_extra_is_named(scorpion, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "[cluster]" in scorpion("survey --scheduler 127.0.0.1:1", status=2).err
