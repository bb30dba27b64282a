"""Exercises for lesson 11: resampling and intervals."""

import numpy as np
from numpy.random import RandomState

import evalkit as ek
from evalkit.data.known_scores import textbook_bounds
from evalkit.exercises import Choice, CounterExample, Flaw, Function, Number, exercise


@exercise
def recall_lower_bound(rng: RandomState) -> Number:
    positives, rows = rng.randint(15, 60), 100 * rng.randint(4, 10)
    caught = positives - rng.randint(2, positives // 2)
    interval = ek.proportion_interval(caught, positives)
    return Number(
        question=f"An invented test set has {rows} patients, of whom {positives} are ill. A model "
        f"catches {caught} of the ill. What is the lower end of Wilson's 95% interval for its "
        "recall? Give three decimals. For $m$ successes in $n$ tries, with $z = 1.96$, the ends "
        "are\n\n$$\\frac{m + z^2/2 \\pm z\\sqrt{m(n-m)/n + z^2/4}}{n + z^2}$$",
        answer=interval.low,
        share=True,
        mistakes=[
            (
                textbook_bounds(positives)[caught, 0],
                "That is recall minus 1.96 standard errors: the textbook interval, not Wilson's.",
            ),
            (
                ek.proportion_interval(caught, rows).low,
                "You took n to be all the patients. Recall is a share of the ill alone.",
            ),
            (interval.high, "That is the upper end. Take the minus sign."),
        ],
        hints=["Recall is a share of which patients? Their number is $n$."],
        solution=f"Recall never looks at the healthy, so $m = {caught}$ and $n = {positives}$. The "
        f"interval runs from {interval.low:.3f} to {interval.high:.3f}. It is wide, however many "
        "healthy patients you add.",
    )


@exercise
def distinct_rows_in_a_bootstrap(rng: RandomState) -> Number:
    n = rng.randint(4, 41)
    left_out = (1 - 1 / n) ** n
    return Number(
        question=f"A bootstrap sample draws {n} times, with replacement, from {n} rows. "
        "On average, how many **different** rows does it hold? Give two decimals.",
        answer=n * (1 - left_out),
        tolerance=0.01,
        mistakes=[
            (n * left_out, "Those are the rows out of the bag. Count the ones in it."),
            (n * (1 - 1 / np.e), "63.2% is the limit for very many rows. Use this n."),
            (n, "That is the number of draws. Some of them repeat a row."),
        ],
        hints=[
            f"What is the chance that one given row escapes one draw? And all {n} draws?",
            "Multiply the chance that a row is drawn at least once by the number of rows.",
        ],
        solution=f"A row escapes every draw with chance $(1 - 1/{n})^{{{n}}} = {left_out:.4f}$. So "
        f"on average {n} × (1 − {left_out:.4f}) = {n * (1 - left_out):.2f} rows are in the sample.",
    )


@exercise
def fits_in_nested_selection(rng: RandomState) -> Number:
    outer, inner, settings = rng.randint(3, 11), rng.randint(3, 11), rng.randint(4, 30)
    return Number(
        question=f"Nested cross-validation has {outer} outer folds. In each outer training set it "
        f"compares {settings} settings by {inner}-fold cross-validation, then trains the winner "
        "on that whole training set, to be tested. How many models are trained in all?",
        answer=outer * (settings * inner + 1),
        tolerance=0.1,
        mistakes=[
            (outer * settings * inner, "Each outer fold also trains its winner once more."),
            (
                settings * inner + outer,
                "You chose the setting only once. That choice would have seen the outer test rows.",
            ),
            (outer * settings * inner + 1, "Each outer fold has its own winner to train."),
        ],
        hints=["Count the models for one outer fold first."],
        solution=f"One outer fold trains {settings} × {inner} models to choose, and one more to "
        f"test. In all, {outer} × {settings * inner + 1} = {outer * (settings * inner + 1)}.",
    )


@exercise
def small_test_set(rng: RandomState) -> Choice:
    return Choice(
        question='Spot the mistake: *"A small test set makes the model overfit, so its result has '
        'high variance."* What should it say?',
        answer="The result varies because it averages over few rows.",
        mistakes=[
            (
                "Nothing: with few test rows, the model can learn them by heart.",
                "The model never trains on the test rows, so it cannot learn them.",
            ),
            (
                "A small test set makes the result too pessimistic on average.",
                "That comes from a small training set. Few test rows err in both directions.",
            ),
            (
                "A small test set makes the model underfit, which adds variance.",
                "Freeze the model and shrink its test set. The model is just as it was.",
            ),
        ],
        hints=["Test one frozen model on 10 new rows, then on 10 others. What has changed?"],
        solution="The effect is real and the cause is not. Even a frozen model's score varies from "
        "one small test set to the next. That is the variance of the estimate, not of the model.",
    )


@exercise
def find_the_leak(rng: RandomState) -> Choice:
    return Choice(
        question="Four teams use 5-fold cross-validation to say how well a model will diagnose "
        "**new patients** from X-rays. Whose estimate has a leak?",
        answer="Ash has six X-rays per patient, and deals the X-rays into folds.",
        mistakes=[
            (
                "Birch deals the patients into folds, with the same share of ill in each.",
                "That is stratifying. It uses the labels to deal, but tells the model nothing.",
            ),
            (
                "Cedar picks the ten best features afresh in each training set.",
                "That is the right way: the test fold has no say in the choice.",
            ),
            (
                "Damson divides every pixel by 255 before making the folds.",
                "255 is a constant. It was not learned from any row, so nothing leaks.",
            ),
        ],
        hints=["In use, what will the model never have seen before?"],
        solution="Ash's test X-rays have near twins in the training set, so a model can score by "
        "recognising the patient. Deal whole patients, as scikit-learn's `GroupKFold` does.",
    )


@exercise
def write_cross_validation(rng: RandomState) -> Function:
    def my_cv_error(y: list[float], fold: list[int]) -> float:
        """The mean over the folds of the test MSE of predicting the training mean."""
        values, folds = np.array(y), np.array(fold)
        errors = []
        for held_out in set(fold):
            prediction = values[folds != held_out].mean()
            errors.append(np.mean((values[folds == held_out] - prediction) ** 2))
        return float(np.mean(errors))

    def trained_on_test(y: list[float], fold: list[int]) -> float:
        return float(np.mean([np.var(np.array(y)[np.equal(fold, f)]) for f in set(fold)]))

    def pooled(y: list[float], fold: list[int]) -> float:
        means = [np.array(y)[np.not_equal(fold, f)].mean() for f in fold]
        return ek.mse(y, means)

    def trained_on_all(y: list[float], fold: list[int]) -> float:
        squares = np.subtract(y, np.mean(y)) ** 2
        return float(np.mean([squares[np.equal(fold, f)].mean() for f in set(fold)]))

    return Function(
        question="Cross-validate the simplest learner of all, which predicts the mean of its "
        "training values. `y` is a list of numbers, and `fold` gives each one's fold. Find the "
        "mean squared error on each fold in turn, and return the mean of those errors.",
        answer=my_cv_error,
        cases=[
            ([1, 3], [0, 1]),
            ([1, 2, 3, 6], [0, 1, 0, 1]),
            ([0, 2, 4, 10], [0, 0, 1, 2]),
            (rng.randint(0, 20, 9).tolist(), rng.permutation([0, 1, 2] * 3).tolist()),
        ],
        mistakes=[
            (
                lambda y, fold: np.var(y),
                "You took the mean of all the values, so the test fold leaked into it.",
            ),
            (
                trained_on_test,
                "You took the mean of the test fold itself. Train on the other folds.",
            ),
            (pooled, "You averaged over rows. Each fold counts once, whatever its size."),
        ],
        more_mistakes=[
            (
                trained_on_all,
                "You predict the mean of all the values, which includes the test fold. Take the "
                "mean of the other folds, inside the loop.",
            ),
            (
                lambda y, fold: my_cv_error(y, fold) * len(set(fold)),
                "That is the sum of the errors. Divide it by the number of folds.",
            ),
        ],
        hints=[
            "Turn both lists into arrays. Then `y[fold != 0]` is the first training set.",
            "The prediction is different for each fold, so work it out inside the loop.",
        ],
        solution="All that is learned from the data, even a mean, is learned inside the loop.",
    )


@exercise
def fool_leave_one_out(rng: RandomState) -> CounterExample:
    rule = "Each label must be 0 or 1, and it needs five labels or more."

    def error(labels: list[int]) -> float:
        y = np.array(labels)
        if y.ndim != 1 or not np.isin(y, [0, 1]).all():
            raise ValueError(rule)
        return ek.error_rate(y, [int(y[train].mean() >= 0.5) for train, _ in ek.leave_one_out(y)])

    return CounterExample(
        question="A learner predicts the commoner class of its training set, and 1 if they tie. "
        "Give an **odd** number of labels, five or more, on which leave-one-out errs every time.",
        form="a list of labels, such as [0, 1, 1, 1, 1]",
        rule=rule,
        answer=[0, 0, 0, 1, 1],
        measure=lambda y: f"Yours has {len(y)} labels and an error of {error(y):.0%}.",
        flaws=[
            Flaw(
                when=lambda y: len(y) < 5 or len(y) % 2 == 0,
                diagnosis="Use an odd number of labels, and at least five.",
                example=[0, 0, 1, 1],
            ),
            Flaw(
                when=lambda y: 2 * sum(y) > len(y),
                diagnosis="Leave out a 1, and the vote still goes to 1. Who wins a tie?",
                example=[0, 0, 1, 1, 1],
            ),
            Flaw(
                when=lambda y: error(y) < 1,
                diagnosis="Leave out a 0, and the vote still goes to 0. Make the race closer.",
                example=[0, 0, 0, 0, 1],
            ),
        ],
        hints=["Leaving a row out must make its own class lose the vote, whichever class it has."],
        solution="Take one more 0 than 1, as in `[0, 0, 0, 1, 1]`. Without a 1, the 0s win. "
        "Without a 0, it is a tie, which goes to 1. Every prediction is wrong.",
    )
