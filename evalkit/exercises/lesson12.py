"""Exercises for lesson 12: bias and variance."""

import numpy as np
from numpy.random import RandomState

import evalkit as ek
from evalkit.exercises import Choice, CounterExample, Flaw, Function, Number, exercise

Learners = tuple[list[float], list[float]]


@exercise
def three_parts_by_hand(rng: RandomState) -> Number:
    truth, sigma = rng.randint(10, 40), rng.randint(2, 5)
    predictions = truth + rng.randint(-3, 10, 4)
    parts = ek.bias_variance(predictions[:, None], [truth], noise_variance=sigma**2)
    bias = predictions.mean() - truth
    return Number(
        question=f"At one point the true value is {truth}, and new measurements have noise with a "
        f"standard deviation of {sigma}. The prediction depends on the training set, and is "
        f"equally likely to be any of these four: {', '.join(map(str, predictions))}. What is its "
        "expected squared error on a new measurement? Give two decimals.",
        answer=parts.total,
        tolerance=0.01,
        mistakes=[
            (parts.total - bias**2 + abs(bias), "You added the bias itself. Square it first."),
            (parts.total - sigma**2 + sigma, "The noise enters as a variance, so it is squared."),
            (parts.total - sigma**2, "That is the error against the true value. Add the noise."),
            (
                parts.total + parts.variance / 3,
                "You divided by 3 for the variance. These four are all the outcomes: divide by 4.",
            ),
        ],
        more_mistakes=[
            (
                parts.total / 3,
                "You divided all three parts by 3. The error is their sum, and not their mean.",
            ),
        ],
        hints=[
            "Start with the average prediction. The bias is its distance from the true value.",
            "The variance is the mean squared distance of the predictions from their own average.",
        ],
        solution=f"The average prediction is {predictions.mean():g}, so bias² = "
        f"{parts.bias_squared:g}. The variance is {parts.variance:g} and the noise is {sigma}² = "
        f"{sigma**2}. They add up to {parts.total:g}.",
    )


@exercise
def error_after_averaging(rng: RandomState) -> Number:
    bias_squared, variance, noise = rng.randint(2, 30), rng.randint(20, 90), rng.randint(2, 30)
    m = rng.randint(3, 9)
    total = bias_squared + variance / m + noise
    return Number(
        question=f"A learner has bias² {bias_squared}, variance {variance} and noise {noise}. You "
        f"train it on {m} independent training sets of the usual size, and average the {m} "
        "predictions. What is the expected squared error of that average? Give two decimals.",
        answer=total,
        tolerance=0.01,
        mistakes=[
            (
                (bias_squared + variance) / m + noise,
                "All the models lean the same way, so averaging leaves the bias as it was.",
            ),
            (
                bias_squared + (variance + noise) / m,
                "The noise is in the new measurement, where no averaging of models can reach it.",
            ),
            (
                bias_squared + variance / m**0.5 + noise,
                "The square root belongs to the standard deviation. The variance has none.",
            ),
        ],
        more_mistakes=[
            (
                (bias_squared + variance + noise) / m,
                f"You divided all three parts by {m}. Averaging shrinks only one of them.",
            ),
            (
                bias_squared + variance + noise,
                "That is the error of one model. Averaging makes one of the three parts smaller.",
            ),
        ],
        hints=["Which of the three parts comes from the luck of the training set?"],
        solution=f"Only the variance changes. The mean of {m} independent predictions has 1/{m} of "
        f"the variance of one, so the error is {bias_squared} + {variance}/{m} + {noise} = "
        f"{total:.2f}.",
    )


@exercise
def why_the_cross_term_vanishes(rng: RandomState) -> Choice:
    return Choice(
        question="A prediction $\\hat f$ has the average $\\bar f$ over training sets, and a "
        "measurement has noise $\\varepsilon$. The decomposition drops the term "
        "$\\mathbb{E}[(\\hat f - \\bar f)\\,\\varepsilon]$. When is it **not** zero?",
        answer="When that measurement was in the training set.",
        mistakes=[
            (
                "When the learner is biased at that point.",
                "Bias moves the prediction and its average together. It is not in this term.",
            ),
            (
                "When the noise does not follow a normal distribution.",
                "The proof never uses the shape of the noise, only its mean and its independence.",
            ),
            (
                "When the learner's variance is larger than the noise.",
                "Size does not matter. Independent factors of mean zero give zero, however large.",
            ),
        ],
        hints=["What lets you split the mean of a product into the product of the means?"],
        solution="The proof needs the prediction to be independent of that noise. A model trained "
        "on the measurement leans towards its noise, which is why training error is too low.",
    )


@exercise
def read_the_learning_curve(rng: RandomState) -> Choice:
    training = rng.randint(30, 60)
    return Choice(
        question=f"A model's mean squared error is {training} in training and {training + 1} on a "
        "large test set, and both learning curves are flat. Readings taken at the same inputs "
        "show a noise variance of about 5. What is most likely to help?",
        answer="A more flexible model, fitted to the same rows.",
        mistakes=[
            (
                "Ten times as many training rows from the same source.",
                "More rows cut variance, and the small gap says that little of it is left.",
            ),
            (
                "A simpler model, to guard against overfitting.",
                "An overfitted model does far better in training than in the test. This does not.",
            ),
            (
                "Nothing: the error has reached its floor.",
                "The floor for all learners is the noise, 5. The rest belongs to this learner.",
            ),
        ],
        hints=["The gap between the curves points to variance. What else keeps them above 5?"],
        solution=f"There is almost no gap, so little variance. Take away the noise, and about "
        f"{training - 5} is left as bias². The model underfits, and more rows will not cure that.",
    )


@exercise
def whose_variance(rng: RandomState) -> Choice:
    return Choice(
        question='Spot the mistake: *"Bias measures how tightly the predictions cluster, and '
        'variance measures how stable the data are."* What should it say?',
        answer="Bias is the average prediction's offset; variance is how predictions scatter.",
        mistakes=[
            (
                "Bias is how predictions scatter; variance is the average prediction's offset.",
                "The other way round: darts can cluster tightly, far from the bull's-eye.",
            ),
            (
                "Bias is the average prediction's offset; variance is how measurements scatter.",
                "That scatter is the noise. On the same data, learners differ in variance.",
            ),
            (
                "Bias is one fitted model's offset; variance is how its predictions vary with x.",
                "Both are taken at a fixed x, over many training sets. One fit shows neither.",
            ),
        ],
        hints=["A learner that always predicts 7 has what variance, however wild the data?"],
        solution="Both describe the learner, over many training sets. Always predicting 7 clusters "
        "perfectly and has no variance on any data, yet its bias can be huge.",
    )


@exercise
def write_the_decomposition(rng: RandomState) -> Function:
    def my_bias_variance(predictions: np.ndarray, truth: np.ndarray) -> tuple[float, float]:
        """Bias squared and variance, each a mean over the test points."""
        average = predictions.mean(axis=0)
        return np.mean((average - truth) ** 2), np.mean((predictions - average) ** 2)

    return Function(
        question="Return the pair (bias², variance), without evalkit. `predictions` has a "
        "row per training set and a column per test point, and `truth` has the true value at "
        "each point. Both are arrays. For the variance, divide by the number of training sets.",
        answer=my_bias_variance,
        without_evalkit=True,
        cases=[
            (np.array([[1], [3]]), np.array([5])),
            (np.array([[1, 5], [3, 5]]), np.array([4, 3])),
            (rng.randint(0, 10, (4, 3)), rng.randint(0, 10, 3)),
        ],
        mistakes=[
            (
                lambda p, f: (np.mean(p - f) ** 2, p.var(axis=0).mean()),
                "You averaged over the points before squaring, so opposite biases cancelled.",
            ),
            (
                lambda p, f: (np.mean((p - f) ** 2), p.var(axis=0).mean()),
                "Your first number holds the variance too. Average the predictions, then square.",
            ),
            (
                lambda p, f: (np.mean((p.mean(axis=0) - f) ** 2), p.var()),
                "Your variance mixes different points. Take it down each column, then average.",
            ),
        ],
        more_mistakes=[
            (
                lambda p, f: (my_bias_variance(p, f)[0], p.var(axis=0, ddof=1).mean()),
                "Your variance divides by one less than the number of training sets, as ddof=1 "
                "does. Divide by the number itself.",
            ),
            (
                lambda p, f: my_bias_variance(p, f)[::-1],
                "Your two numbers are swapped. Return bias² first.",
            ),
        ],
        hints=["`predictions.mean(axis=0)` is the average prediction at each point."],
        solution="The order matters: average over training sets, then square, and only then "
        "average over the points.",
    )


@exercise
def variance_that_helps(rng: RandomState) -> CounterExample:
    def parts(learners: Learners) -> list[ek.BiasVariance]:
        a, b = learners
        return [ek.bias_variance([[x] for x in s], [1], noise_variance=0) for s in (a, b)]

    def errors(learners: Learners) -> list[float]:
        return [ek.confusion_at([1] * len(s), s, threshold=0.5).error_rate for s in learners]

    def measure(learners: Learners) -> str:
        return " ".join(
            f"{name} has bias² {p.bias_squared:.3f}, variance {p.variance:.3f} and error {e:.3f}."
            for name, p, e in zip("AB", parts(learners), errors(learners))
        )

    return CounterExample(
        question='Refute the claim *"more bias and more variance always mean more wrong labels"*. '
        "Scores run from 0 to 1. One patient is ill, so the ideal score is 1, and 0.5 or more gets "
        "the label right. Give the scores that learners A and B give this patient over two or more "
        "training sets. B must have more bias², more variance, and a lower error rate.",
        form="two lists of scores, such as ([0.7, 0.8], [0.2, 0.9])",
        rule="Each list has two scores or more.",
        answer=([0.4, 0.45], [0.1, 0.6]),
        measure=measure,
        flaws=[
            Flaw(
                when=lambda x: not all(0 <= score <= 1 for scores in x for score in scores),
                diagnosis="Keep every score between 0 and 1.",
                example=([0.4, 0.45], [2, 3]),
            ),
            Flaw(
                when=lambda x: parts(x)[1].bias_squared <= parts(x)[0].bias_squared + 1e-12,
                diagnosis="B's average score must be further from 1 than A's.",
                example=([0.3, 0.4], [0.3, 0.9]),
            ),
            Flaw(
                when=lambda x: parts(x)[1].variance <= parts(x)[0].variance + 1e-12,
                diagnosis="B's scores must scatter more than A's.",
                example=([0.4, 1], [0.6, 0.6]),
            ),
            Flaw(
                when=lambda x: errors(x)[1] >= errors(x)[0],
                diagnosis="B must reach 0.5 more often than A does.",
                example=([0.7, 0.8], [0.2, 0.9]),
            ),
        ],
        hints=["Let A be steady, and just on the wrong side of the threshold."],
        solution="Take `([0.4, 0.45], [0.1, 0.6])`. A is always wrong. B is worse on average and "
        "shakier, but the shake carries it over the threshold half of the time.",
    )
