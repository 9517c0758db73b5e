import os
import pickle
import shutil
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import solitaire
from tests.support.endgames import needs_speed

pytestmark = needs_speed


def answers(survey):
    return [(deal.seed, deal.verdict, deal.nodes) for deal in survey.deals]


def waste_survey(seeds, **options):
    return solitaire.survey("klondike", seeds, stock="waste", max_nodes=2000, **options)


class PicklingExecutor(Executor):
    """As on a cluster, nothing but pickles passes between the survey and its work."""

    tasks = 0

    def submit(self, work, *arguments):
        self.tasks += 1
        work, arguments = pickle.loads(pickle.dumps((work, arguments)))
        future = Future()
        future.set_result(pickle.loads(pickle.dumps(work(*arguments))))
        return future


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_an_executor_gives_the_answers_of_a_plain_run_and_stays_open(pool):
    with pool(2) as executor:
        assert answers(waste_survey(range(20), executor=executor)) == answers(waste_survey(range(20)))
        assert executor.submit(abs, -1).result() == 1


def test_quick_deals_travel_in_batches():
    executor = PicklingExecutor()
    survey = waste_survey(range(60), executor=executor)
    assert [deal.seed for deal in survey.deals] == [str(seed) for seed in range(60)]
    assert 1 < executor.tasks < 60


def test_ctrl_c_keeps_what_was_found():
    def press_at_the_third(done=iter((False, False, True))):  # noqa: B008
        if next(done):
            raise KeyboardInterrupt

    with pytest.raises(solitaire.Interrupted) as raised:
        waste_survey(range(50), progress=press_at_the_third)
    assert (raised.value.result.summary.deals, raised.value.result.summary.interrupted) == (3, True)


def test_a_failed_save_keeps_what_was_found():
    with pytest.raises(solitaire.UnfinishedError) as raised:
        solitaire.survey("superstition", range(9), save="out", progress=lambda: shutil.rmtree("out"))
    assert raised.value.result.summary.deals == 2


def test_other_programs_deals_are_played_by_their_rules():
    survey = solitaire.survey("klondike", deals=["pysol:32007", "pysol:24"], draw=1, save="out")
    assert survey.summary.rules["stock"] == "waste"
    assert [(deal.seed, deal.deal, deal.verdict) for deal in survey.deals] == [
        (None, "pysol:32007", "unwinnable"),
        (None, "pysol:24", "winnable"),
    ]
    (name,) = os.listdir("out")
    assert solitaire.load(f"out/{name}").source == "pysol:24"
