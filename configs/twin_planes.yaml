description: >-
  Points on two crossing lines. No single plane separates them, but a plane near each class does.
dataset: crossing_planes
algorithms:
  - {name: svm, label: SVM, params: &linear {kernel: linear}}
  - {name: gepsvm, label: GEPSVM, params: *linear}
  - {name: twsvm, label: TWSVM, params: *linear}
  - {name: lstsvm, label: LSTSVM, params: *linear}
  - {name: ptsvm, label: PTSVM, params: *linear}
  - {name: lsptsvm, label: LSPTSVM, params: *linear}
reference: SVM
claims:
  - text: On crossing lines, every linear twin method beats a linear SVM
    kind: beats
    method: [GEPSVM, TWSVM, LSTSVM, PTSVM, LSPTSVM]
    against: SVM
