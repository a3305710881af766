description: >-
  The twin bounded SVM's paper (Shao, Zhang, Wang and Deng 2011, IEEE TNN 22:962), beside its
  Tables I and II. As there: ten folds, the distance rule, and c, the ridge and γ = 1/2σ² from 2^-8
  to 2^8. Unlike there: both planes share c and the ridge, and a budgeted search on inner folds
  chooses them, where the paper tunes on a tenth of the rows and then returns those to the data.
  It states no scaling, and these columns are standardised. Its WPBC keeps the column `time`, which
  gives the outcome away and is left out here. Its Heart-c is not in the catalogue, and it does not
  say how it makes two classes of CMC.
datasets: [hepatitis, bupa, heart, votes, wpbc, sonar, ionosphere, australian, pima]
algorithms:
  - name: tbsvm
    label: TBSVM (linear)
    params: {kernel: linear}
    grid: {C: 2^-8..2^8, ridge: 2^-8..2^8}
  - name: twsvm
    label: TWSVM (linear)
    params: {kernel: linear, ridge: 1e-6, decision: distance}
    grid: {C: 2^-8..2^8}
  - {name: svm, label: SVM (linear), params: {kernel: linear}, grid: {C: 2^-8..2^8}}
  - name: tbsvm
    label: TBSVM (RBF)
    grid: {C: 2^-8..2^8, ridge: 2^-8..2^8, sigma: 2^-4.5..2^3.5 step 0.5}
  - name: twsvm
    label: TWSVM (RBF)
    params: {ridge: 1e-6, decision: distance}
    grid: {C: 2^-8..2^8, sigma: 2^-4.5..2^3.5 step 0.5}
  - {name: svm, label: SVM (RBF), grid: {C: 2^-8..2^8, sigma: 2^-4.5..2^3.5 step 0.5}}
validation: {folds: 10, repeats: {until_decided: 10}}
metrics: [accuracy]
claims:
  - &main
    text: The paper's main claim, that TBSVM is more accurate than TWSVM
    kind: beats
    about: these_data
    pairs: {TBSVM (linear): TWSVM (linear), TBSVM (RBF): TWSVM (RBF)}
  - <<: *main
    text: The same, on other sets like these
    about: other_sets
published:
  - source: Shao et al. 2011, Table I
    scores:
      hepatitis: {TBSVM (linear): 83.23 ± 5.94, TWSVM (linear): 82.89 ± 6.30, SVM (linear): 84.13 ± 5.58}
      bupa: {TBSVM (linear): 70.12 ± 7.94, TWSVM (linear): 66.40 ± 7.74, SVM (linear): 67.78 ± 5.51}
      heart: {TBSVM (linear): 85.27 ± 4.95, TWSVM (linear): 84.44 ± 6.80, SVM (linear): 83.12 ± 5.41}
      votes: {TBSVM (linear): 96.33 ± 4.62, TWSVM (linear): 95.85 ± 2.75, SVM (linear): 95.80 ± 2.65}
      wpbc: {TBSVM (linear): 84.14 ± 3.33, TWSVM (linear): 83.68 ± 5.73, SVM (linear): 83.30 ± 4.53}
      sonar: {TBSVM (linear): 78.94 ± 5.54, TWSVM (linear): 77.00 ± 6.10, SVM (linear): 80.13 ± 5.43}
      ionosphere: {TBSVM (linear): 89.68 ± 6.74, TWSVM (linear): 88.48 ± 5.74, SVM (linear): 88.20 ± 4.51}
      australian: {TBSVM (linear): 86.70 ± 5.47, TWSVM (linear): 85.94 ± 5.84, SVM (linear): 88.51 ± 4.85}
      pima: {TBSVM (linear): 76.86 ± 3.28, TWSVM (linear): 73.80 ± 4.97, SVM (linear): 77.34 ± 4.37}
  - source: Shao et al. 2011, Table II
    scores:
      hepatitis: {TBSVM (RBF): 84.52 ± 5.23, TWSVM (RBF): 83.39 ± 7.31, SVM (RBF): 84.13 ± 6.25}
      bupa: {TBSVM (RBF): 73.04 ± 5.55, TWSVM (RBF): 67.83 ± 6.49, SVM (RBF): 68.32 ± 7.20}
      heart: {TBSVM (RBF): 86.30 ± 5.24, TWSVM (RBF): 82.96 ± 4.67, SVM (RBF): 83.33 ± 9.11}
      votes: {TBSVM (RBF): 96.40 ± 4.57, TWSVM (RBF): 94.91 ± 4.37, SVM (RBF): 95.64 ± 7.23}
      wpbc: {TBSVM (RBF): 82.47 ± 3.18, TWSVM (RBF): 81.28 ± 5.92, SVM (RBF): 80.18 ± 6.90}
      sonar: {TBSVM (RBF): 90.00 ± 7.50, TWSVM (RBF): 89.64 ± 6.11, SVM (RBF): 88.93 ± 10.43}
      ionosphere: {TBSVM (RBF): 87.75 ± 3.34, TWSVM (RBF): 87.46 ± 3.40, SVM (RBF): 90.20 ± 4.51}
      australian: {TBSVM (RBF): 76.32 ± 4.51, TWSVM (RBF): 75.80 ± 4.91, SVM (RBF): 85.51 ± 4.85}
      pima: {TBSVM (RBF): 77.86 ± 6.84, TWSVM (RBF): 73.74 ± 5.20, SVM (RBF): 76.09 ± 3.58}
