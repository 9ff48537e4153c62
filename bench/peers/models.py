import faiss
import librosa
import numpy as np
import sklearn
from hmmlearn.hmm import GMMHMM
from sklearn.metrics import roc_curve
from sklearn.mixture import GaussianMixture
from sklearn.mixture._gaussian_mixture import _compute_precision_cholesky

sklearn.set_config(assume_finite=True)


def mixture(gmm):
    gaussians, size = gmm.means.shape
    diagonal = hasattr(gmm, "variances")
    model = GaussianMixture(gaussians, covariance_type="diag" if diagonal else "full")
    model.weights_, model.means_ = gmm.weights, gmm.means
    model.covariances_ = gmm.variances if diagonal else gmm.covariances.reshape(gaussians, size, size)
    model.precisions_cholesky_ = _compute_precision_cholesky(model.covariances_, model.covariance_type)
    return model


def sklearn_likelihood(given):
    model = mixture(given.gmm)
    # A megabyte of terms at a time stays in the cache.
    blocks = np.array_split(given.frames, 1 + len(given.frames) * len(model.weights_) // 2**18)
    return lambda: [model.score_samples(block) for block in blocks], np.concatenate


def sklearn_em(given):
    """One pass of the loop in fit(), without the checks before it and the extra E step after it."""
    before, after = mixture(given.gmm), mixture(given.gmm)

    def answer(_):
        return np.concatenate([values.ravel() for values in (after.weights_, after.means_, after.covariances_)])

    return lambda: after._m_step(given.frames, before._e_step(given.frames)[1]), answer


def hmmlearn_score(given):
    states, ubm = len(given.states), given.ubm
    model = GMMHMM(states, len(ubm.weights))
    model.startprob_ = np.eye(states)[0]
    # Rows must sum to one. The last state's step back to the first is one that no good path takes.
    model.transmat_ = (np.eye(states) + np.roll(np.eye(states), 1, axis=1)) / 2
    model.means_ = np.stack(given.states)
    model.covars_, model.weights_ = np.stack([ubm.variances] * states), np.stack([ubm.weights] * states)

    def answer(decoded):
        frames = len(given.frames)
        return (decoded[0] + (frames - 1) * np.log(2)) / frames - mixture(ubm).score(given.frames)

    return lambda: model.decode(given.frames), answer


def librosa_dtw(given):
    first, second = given.first.T, given.second.T
    return lambda: librosa.sequence.dtw(first, second), lambda result: [result[0][-1, -1], len(result[1])]


def faiss_nearest(given):
    index = faiss.IndexFlatL2(given.candidates.shape[1])
    index.add(given.candidates)
    return lambda: index.search(given.queries, 1), lambda result: result[1]


def sklearn_error_rates(given):
    scores, costs = np.concatenate([given.genuine, given.impostor]), given.costs
    labels = np.arange(len(scores)) < len(given.genuine)

    def work():
        far, hit_rate, _ = roc_curve(labels, scores)
        frr = 1 - hit_rate
        crossing = np.argmin(np.abs(frr - far))
        cost = costs.missCost * costs.targetPrior * frr + costs.falseAcceptCost * (1 - costs.targetPrior) * far
        return (far[crossing] + frr[crossing]) / 2, cost.min()

    return work, np.array
