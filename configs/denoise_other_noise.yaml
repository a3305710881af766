description: >-
  linsep's own denoiser under kinds of noise that it was not designed for: uniform shifts, flipped
  labels and gross outliers. It reads no labels, so it cannot repair flipped ones.
datasets: [hepatitis, wpbc, bupa, heart, sonar, votes, australian, german, breast, pima]
algorithms:
  - {name: svm, label: SVM, grid: &grid {sigma: 10^-7..10^7, C: 2^-7..2^7}}
  - {name: svm, label: Denoised SVM, grid: *grid, steps: [denoise]}
noise:
  - {kind: uniform, share: 40%}
  - {kind: label, share: 20%}
  - {kind: outlier, share: 20%}
validation: {folds: 10, repeats: 1, inner_folds: 3, selection: nested}
metrics: [accuracy, f1]
reference: Denoised SVM
