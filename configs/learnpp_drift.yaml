description: >-
  Learn++.NSE on a shifting hyperplane. The class is x1 + x2 < θ, and θ is 4, 7, 4 and 7 for 50
  batches of 1000 rows each. 5% of the labels are flipped, in the test rows too, so 95% is the most
  that any method can expect. Ditzler and Polikar report a mean of 94.98% for NSE, but on a version
  with added class imbalance, so the figures do not compare directly.
dataset: {name: shifting_plane, params: {flip: 0}}
noise: {kind: label, share: 5%, on_test: true}  # drawn afresh in each repeat
batches: {stream: true, sizes: 1000, tracked: 4}
algorithms:
  - name: learnpp_nse
    label: NSE
    params: &tree {estimator: {name: "sklearn.tree:DecisionTreeClassifier"}}
  - {name: newest_batch, label: Newest tree, params: *tree}
  - {name: "sklearn.naive_bayes:GaussianNB", label: Naive Bayes on all so far}
validation: {repeats: 3}
reference: Newest tree
claims:
  - text: Over the whole stream, NSE beats the newest tree alone
    kind: beats
    method: NSE
    against: Newest tree
    batch: mean
  - text: It also beats a learner that never forgets
    kind: beats
    method: NSE
    against: Naive Bayes on all so far
    batch: mean
