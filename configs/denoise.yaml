description: >-
  linsep's own denoiser around the RBF SVM, against that SVM alone, on ten UCI sets, clean and with
  40% of the training rows noisy: once as simulated, and once rounded to each column's own
  resolution. The method was developed on other data and other seeds.
datasets: [hepatitis, wpbc, bupa, heart, sonar, votes, australian, german, breast, pima]
algorithms:
  - {name: svm, label: SVM, grid: &grid {sigma: 10^-7..10^7, C: 2^-7..2^7}}
  - {name: svm, label: Denoised SVM, grid: *grid, steps: [denoise]}
noise:
  - {kind: gaussian, share: [0%, 40%]}
  - {kind: gaussian, share: 40%, rounded: true}
validation: {folds: 10, repeats: 5, inner_folds: 3, selection: nested}
metrics: [accuracy, f1]
reference: Denoised SVM
claims:
  - text: At 40% noise, denoising gains at least 0.8 points
    kind: beats
    method: Denoised SVM
    against: SVM
    margin: 0.8
    noise: {share: 40%, rounded: false}
  - text: It gains as much when the noisy values are rounded like the clean ones
    kind: beats
    method: Denoised SVM
    against: SVM
    margin: 0.8
    noise: {share: 40%, rounded: true}
  - text: On clean data, denoising loses no more than 0.2 points
    kind: beats
    method: Denoised SVM
    against: SVM
    margin: -0.2
    noise: {share: 0%}
