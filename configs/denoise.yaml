description: >-
  linsep's own denoiser around the RBF SVM, against that SVM alone, on ten UCI sets, clean and with
  40% of the training rows noisy. The method was developed on other data and other seeds, and the
  two targets were set beforehand.
datasets: [hepatitis, wpbc, bupa, heart, sonar, votes, australian, german, breast, pima]
algorithms:
  - {name: svm, label: SVM, params: {kernel: rbf}}
  - {name: svm, label: Denoised SVM, params: {kernel: rbf}, denoise: true}
noise: {kind: gaussian, share: [0%, 40%]}
validation: {folds: 10, repeats: 5, inner_folds: 3, selection: nested}
metrics: [accuracy, f1]
reference: Denoised SVM
claims:
  - text: At 40% noise, denoising gains at least 0.8 points
    kind: beats
    method: Denoised SVM
    against: SVM
    margin: 0.8
    noise: {share: 40%}
  - text: On clean data, denoising loses no more than 0.2 points
    kind: beats
    method: Denoised SVM
    against: SVM
    margin: -0.2
    noise: {share: 0%}
