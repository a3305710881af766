from linsep import TwinClassifier


class HalfMargin(TwinClassifier):
    def solve_plane(self, problem, C):
        return problem.solve_dual(upper=C * problem.other_weight, margin=0.5)
