import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin


class Centroid(ClassifierMixin, BaseEstimator):
    def __init__(self, shift=0.0):
        self.shift = shift

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        self.means_ = np.array([X[y == code].mean(0) for code in self.classes_])
        return self

    def decision_function(self, X):
        distances = ((X[:, None] - self.means_) ** 2).sum(2)
        return distances[:, 0] - distances[:, 1] + self.shift

    def predict(self, X):
        return self.classes_[(self.decision_function(X) > 0).astype(int)]
