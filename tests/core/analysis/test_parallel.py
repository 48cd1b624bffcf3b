from numpy.random import SeedSequence

from pairwatch.core.analysis.parallel import map_batches

# Returns `size` words of the batch's seed, and any process can import it.
WORDS = SeedSequence.generate_state


def words(**choices):
    return [list(batch) for batch in map_batches(WORDS, 10, 4, **choices)]


def test_results_depend_on_the_seed_and_not_on_the_workers():
    alone = words(seed=1, workers=1)
    assert [len(batch) for batch in alone] == [4, 4, 2]
    assert alone[0] != alone[1]
    assert words(seed=1, workers=2) == alone
    assert words(seed=2) != alone


def test_a_small_job_stays_in_this_process_and_reports_progress():
    seen = []
    sizes = map_batches(lambda _, size: size, 10, 4, 0, lambda *step: seen.append(step))
    assert sizes == [4, 4, 2]
    assert seen == [(4, 10), (8, 10), (10, 10)]
