# The experiments in results/. Each is configs/NAME.yaml or, failing that, experiments/NAME.py.
# `make results` runs them whole. `make reproduce` runs only the `subset`, where there is one: for
# a config, the tasks that match all its lists; for a script, what it computes with --subset.
# `part` starts a new section of results/README.md. `awaiting_rerun` says why today's code would give
# other scores; such an experiment is not compared, and the index leaves out its verdicts.

ulstsvm_uci_repeated:
  part: The ULSTSVM paper's conclusions, on its own data
  title: "Table 1 and Figure 3, repeated: accuracy and training time at 40% noise"
  subset: {datasets: [hepatitis, heart], repeats: [1]}
ulstsvm_ldpa_repeated:
  title: "Figure 1, repeated: LDPA"
  subset: {repeats: [1], folds: [0]}
ulstsvm_sweep_repeated:
  title: "Figure 2, repeated: noise from 0 to 100%"
  subset: {datasets: [hepatitis], repeats: [1]}
solver_times:
  title: Figure 3 with a general solver for the rivals
  subset: true

ulstsvm_uci:
  part: The ULSTSVM paper's protocol, and what it says of other data
  title: "Table 1 and Figure 3, once, with the whole grids"
  subset: {datasets: [hepatitis, wpbc, heart]}
ulstsvm_sweep:
  title: "Figure 2: noise from 0 to 100%"
  subset: {datasets: [heart], shares: [0, 1], folds: [0, 1, 2, 3, 4]}
ulstsvm_ldpa:
  title: "Figure 1: LDPA"
  subset: {folds: [0]}
ulstsvm_ldpa_full:
  title: All rows of LDPA
  subset: {algorithms: [LSTSVM, ULSTSVM], shares: [0], folds: [0]}
ulstsvm_uci_linear:
  title: Table 1 with the linear kernel
  subset: {datasets: [bupa, heart], repeats: [0]}
ulstsvm_readings:
  title: Conclusion 1 under every open reading
  subset: true

averaged_noise:
  part: A classifier with nothing to tune
  title: AveragedLSSVM against tuned rivals, on sets kept out of its development
  subset: {datasets: [haberman], folds: [0]}
averaged_boosting:
  title: Against boosted trees, at 700 and 2,000 rows
  subset: true
averaged_many_rows:
  title: On large and wide tables
  subset: true
suspects:
  title: Finding flipped labels, against cleanlab
  subset: true

search_budget:
  part: The search
  title: 30 settings against the whole grid
  subset: true
default_grids:
  title: Default grids against a hand-made one
  subset: {datasets: [hepatitis], repeats: [0, 1]}

noise_benchmark:
  part: Which methods resist noise
  title: 26 methods on the binary suite
  subset: {datasets: [heart]}
  awaiting_rerun: >-
    Its scores predate corrections to the search, to granular balls, to FSVM and to several default
    grids, which cost some methods up to 4 points. Do not quote its ranks or verdicts.
noise_imbalanced:
  title: The imbalanced suite
  subset: {datasets: [ecoli-imu]}
  awaiting_rerun: &search Its scores predate a correction to the search.
noise_multiclass:
  title: The multi-class suite
  subset: {datasets: [wine, tae]}
  awaiting_rerun: *search
published_shao2011:
  title: Beside the twin bounded SVM's published tables
  subset: {datasets: [hepatitis], repeats: [0]}
published_xu2017:
  title: Beside the rescaled hinge's published tables
  subset: {datasets: [australian], shares: [0.3], repeats: [0], folds: [0, 1, 2]}

twin_family:
  part: The twin family, and denoising
  title: The first twin SVMs on the ten sets
  subset: {datasets: [heart]}
twin_multiclass:
  title: More than two classes
  subset: {datasets: [iris, vehicle], folds: [0, 1]}
twin_planes:
  title: Crossing planes
twsvm_quarter:
  title: TWSVM's training time against an SVM's
  subset: true
denoise:
  title: linsep's own denoiser
  subset: {datasets: [bupa], repeats: [0]}
denoise_other_noise:
  title: The denoiser under other kinds of noise
  subset: {datasets: [heart]}

perceptron_gates:
  part: Perceptrons and Vapnik's hyperplanes
  title: Logic gates
hyperplane_capacity:
  title: Boolean functions, capacity and margins
  subset: true
hyperplane_convergence:
  title: Convergence against work
hyperplane_inseparable:
  title: Inseparable data
  subset: true
hyperplane_bound:
  title: Vapnik's bound against held-out error
  subset: true
hyperplane_family:
  title: The family on the ten sets
  subset: {datasets: [bupa, heart]}

learnpp_paper:
  part: Learn++
  title: Digits and vehicles, beside the published figures
  subset: {repeats: [0]}
learnpp_rings:
  title: Rings that arrive late
  subset: {repeats: [0]}
learnpp_new_classes:
  title: Classes added and removed
  subset: {repeats: [0]}
learnpp_uneven:
  title: Tiny batches, one class, a rare class
  subset: {repeats: [0]}
learnpp_weak:
  title: Learners below 50%
  subset: {repeats: [0]}
learnpp_order:
  title: The order of batches
  subset: {repeats: [0]}
learnpp_drift:
  title: Concept drift
  subset: {repeats: [0]}
