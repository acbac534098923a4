import numpy as np
import pytest

from pipeline.attach import matrices as mx
from pipeline.attach import model
from pipeline.attach.logistic import correction
from pipeline.attach.network import Batch, Pass, initial, sigmoid
from pipeline.attach.training import LISTWISE_WEIGHTS, POINTWISE_WEIGHTS, loss_gradient


def test_gradients_agree_with_small_steps():
    random = np.random.default_rng(0)
    features = random.integers(-40, 40, (2, 4, 5), np.int8)
    links = mx.matrix([0, 1, 5], [2, 2, 4], (8, 8))
    batch = Batch(features, np.ones((2, 4), bool), links, np.zeros(2, bool))
    weights = {name: array.astype(float) for name, array in initial(5, 3, random).items()}
    errors = random.normal(size=(2, 4, 3))
    for name, gradient in Pass(weights, batch).gradients(errors).items():
        step = 1e-7 * random.normal(size=gradient.shape)
        change = (
            Pass(weights | {name: weights[name] + step}, batch).logits - Pass(weights, batch).logits
        )
        assert (change * errors).sum() == pytest.approx((gradient * step).sum(), rel=1e-3), name


def test_the_loss_raises_right_places_lowers_their_rivals_and_ignores_padding():
    answers = np.zeros((1, 4, 4), bool)
    answers[0, 0] = True
    errors = loss_gradient(np.zeros((1, 4, 4)), answers, np.array([[True, True, True, False]]))
    assert (np.sign(errors[0]).T == [-1, 1, 1, 0]).all()


def test_the_gradient_is_that_of_the_loss_as_it_is_written_down():
    random = np.random.default_rng(0)
    logits, answers = random.normal(size=(1, 6, 4)), np.eye(6, 4, dtype=bool)[None]

    def loss(z):
        total = ((np.log1p(np.exp(z)) - answers * z) * POINTWISE_WEIGHTS).sum()
        for outputs, weight in LISTWISE_WEIGHTS.items():
            odds = np.exp(z[:, :, outputs])
            total -= weight * np.log((odds * answers[:, :, outputs]).sum() / odds.sum())
        return total

    step = 1e-6 * random.normal(size=logits.shape)
    gradient = loss_gradient(logits, answers, np.ones((1, 6), bool))
    assert loss(logits + step) - loss(logits) == pytest.approx((gradient * step).sum(), rel=1e-3)


def test_a_correction_finds_how_far_scores_are_off():
    random = np.random.default_rng(0)
    logits = random.normal(size=20_000)
    right = random.random(len(logits)) < sigmoid(0.5 * logits - 1)
    columns = np.column_stack([np.ones_like(logits), logits])
    assert correction(columns, logits, right, penalty=1) == pytest.approx([-1, -0.5], abs=0.06)


def test_calibration_lowers_words_with_no_gloss_that_were_too_sure():
    random = np.random.default_rng(0)
    glossed = np.arange(6000) % 2 == 0
    logits = random.normal(size=(6000, 1, 4)).astype(np.float32)
    truth = sigmoid(logits - ~glossed[:, None, None])
    answers = random.random(truth.shape) < truth
    calibration = model._calibrate(logits, glossed, answers, np.ones(6000))
    features = model._calibration_features(logits, glossed)
    claimed = sigmoid(logits + np.einsum("wcof,of->wco", features, calibration))
    assert abs(claimed[~glossed].mean() - answers[~glossed].mean()) < 0.02
    assert claimed[glossed].mean() < answers[glossed].mean()
