import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    LeaveOneOut,
    TimeSeriesSplit,
    cross_val_score,
)

import evalkit as ek

Y = np.random.default_rng(0).permutation([0] * 23 + [1] * 11 + [2] * 7)
RANDOM = {
    "holdout": lambda y, rng: ek.holdout(y, test_fraction=0.3, rng=rng, repeats=3),
    "k_fold": lambda y, rng: ek.k_fold(y, k=3, rng=rng),
    "bootstrap": lambda y, rng: ek.bootstrap_splits(y, repeats=3, rng=rng),
}
every_method = pytest.mark.parametrize("method", RANDOM.values(), ids=RANDOM)


def as_lists(splits):
    return [(train.tolist(), test.tolist()) for train, test in splits]


@every_method
def test_each_row_is_on_exactly_one_side(method):
    for train, test in method(Y, 0):
        assert sorted([*set(train), *test]) == list(range(len(Y)))


@every_method
def test_the_seed_alone_decides(method):
    labelled = pd.Series(np.array(["a", "b", "c"])[Y], index=np.arange(len(Y))[::-1])
    expected = as_lists(method(Y, 5))
    assert as_lists(method(labelled, np.random.default_rng(5))) == expected
    assert as_lists(method(Y, 6)) != expected


@every_method
def test_scikit_learn_takes_the_splits(method):
    splits = method(Y, 0)
    search = GridSearchCV(DummyClassifier(strategy="constant"), {"constant": [2]}, cv=splits)
    score = search.fit(np.zeros((len(Y), 1)), Y).best_score_
    assert score == pytest.approx(np.mean([np.mean(Y[test] == 2) for _, test in splits]))


def test_folds_of_sorted_data_hold_one_of_each_class():
    y = np.repeat([0, 1, 2], 3)
    assert [sorted(y[test]) for _, test in ek.k_fold(y, k=3, rng=0)] == [[0, 1, 2]] * 3


@pytest.mark.parametrize("k", range(2, 8))
def test_each_repeat_tests_every_row_once_in_balanced_folds(k):
    splits = ek.k_fold(Y, k=k, rng=k, repeats=2)
    assert as_lists(splits[:k]) != as_lists(splits[k:])
    for repeat in splits[:k], splits[k:]:
        assert sorted(np.concatenate([test for _, test in repeat])) == list(range(len(Y)))
        counts = np.array([[len(test), *np.bincount(Y[test])] for _, test in repeat])
        assert np.ptp(counts, axis=0).max() <= 1


def test_holdout_takes_each_class_in_proportion_and_each_row_with_equal_chance():
    tests = np.array([test for _, test in ek.holdout(Y, test_fraction=0.3, rng=0, repeats=2000)])
    assert tests.shape == (2000, 12)
    counts = np.array([np.bincount(Y[test]) for test in tests])
    assert np.abs(counts - np.bincount(Y) * 12 / 41).max() < 1
    assert np.bincount(tests.ravel()) / 2000 == pytest.approx([12 / 41] * 41, abs=0.045)


@pytest.mark.parametrize("fraction, size", [(0.001, 1), (0.999, 99), (0.07, 7), (0.29, 29)])
def test_holdout_rounds_and_leaves_no_set_empty(fraction, size):
    [(_, test)] = ek.holdout(range(100), test_fraction=fraction, rng=0, stratify=False)
    assert len(test) == size


def test_unstratified_folds_vary_in_their_classes():
    folds = ek.k_fold(Y, k=2, rng=0, stratify=False, repeats=20)
    assert np.ptp([np.sum(Y[test] == 0) for _, test in folds]) > 1


@pytest.mark.parametrize("name", ["holdout", "k_fold"])
def test_a_regression_target_warns_once_and_is_still_split_at_random(name):
    y = np.linspace(0, 1, 30)
    with pytest.warns(UserWarning, match="too small to stratify") as caught:
        splits = RANDOM[name](y, 0)
    assert len(caught) == 1
    assert np.ptp(np.diff(splits[0][1])) > 1


def test_leave_one_out_defeats_a_majority_voter():
    X, y = np.zeros((100, 1)), [0, 1] * 50
    assert as_lists(ek.leave_one_out(y)) == as_lists(LeaveOneOut().split(X))
    assert cross_val_score(DummyClassifier(), X, y, cv=ek.leave_one_out(y)).mean() == 0
    assert cross_val_score(DummyClassifier(), X, y, cv=ek.k_fold(y, k=10, rng=0)).mean() == 0.5


def test_the_bootstrap_leaves_out_one_row_in_e_and_never_none():
    splits = ek.bootstrap_splits(range(1000), repeats=100, rng=0)
    assert np.mean([len(test) for _, test in splits]) == pytest.approx(1000 / np.e, abs=4)
    assert [len(test) for _, test in ek.bootstrap_splits([0, 1], repeats=30, rng=0)] == [1] * 30


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: ek.k_fold([0, 1, 0], k=4, rng=0), "more folds than there are rows"),
        (lambda: ek.k_fold(Y, k=1, rng=0), "k must be at least 2"),
        (lambda: ek.k_fold(Y, k=2, rng=None), "rng"),
        (lambda: ek.k_fold(Y, k=2, rng=0, repeats=0), "repeats"),
        (lambda: ek.k_fold(Y, k=2, rng=0, stratify=Y), "stratify"),
        (lambda: ek.k_fold([0, np.nan, 1], k=2, rng=0), "y has nan at position 1"),
        (lambda: ek.holdout(Y, test_fraction=1, rng=0), "test_fraction"),
        (lambda: ek.bootstrap_splits([1], repeats=1, rng=0), "one row"),
        (lambda: ek.leave_one_out(np.zeros(10_001)), "Use k_fold"),
    ],
)
def test_impossible_requests(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_group_folds_keep_groups_whole_and_are_as_even_as_scikit_learns():
    group = np.random.default_rng(0).choice(list("abcdefghijk"), 90)
    splits = ek.group_k_fold(group, k=4, rng=0)
    assert sorted(np.concatenate([test for _, test in splits])) == list(range(90))
    for train, test in splits:
        assert len(train) + len(test) == 90 and not set(group[train]) & set(group[test])
    theirs = GroupKFold(4).split(group, groups=group)
    assert sorted(len(x) for _, x in splits) == sorted(len(x) for _, x in theirs)


def test_the_seed_shuffles_equal_groups():
    firsts = {tuple(ek.group_k_fold(np.arange(12) // 2, k=3, rng=x)[0][1]) for x in (0, 0, 1)}
    assert len(firsts) == 2


def test_rolling_origin_agrees_with_scikit_learn_and_drops_no_row():
    ours = ek.rolling_origin(range(14), first_train=4, horizon=3)
    theirs = [*TimeSeriesSplit(3, test_size=3).split(range(13)), (range(13), [13])]
    assert [(list(a), list(b)) for a, b in ours] == [(list(a), list(b)) for a, b in theirs]


def test_impossible_group_and_time_splits():
    with pytest.raises(ValueError, match="more folds than there are groups: 2"):
        ek.group_k_fold(list("aabb"), k=3, rng=0)
    with pytest.raises(ValueError, match="first_train must be at most 4"):
        ek.rolling_origin(range(5), first_train=5, horizon=1)
