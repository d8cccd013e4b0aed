format: jb-book
root: book/index
parts:
  - caption: I. One number
    numbered: 1
    chapters:
      - file: book/tips
      - file: book/models
      - file: book/losses
      - file: book/average-loss
      - file: book/mean
      - file: book/median
      - file: book/huber
      - file: book/comparing-losses
  - caption: II. Lines
    numbered: 1
    chapters:
      - file: book/simple-regression
      - file: book/evaluating
      - file: book/transformations
      - file: book/multiple-regression
  - caption: III. Going further
    numbered: 1
    chapters:
      - file: book/choosing-a-model
      - file: book/gradient-descent
      - file: book/uncertainty
      - file: book/your-own-loss
  - caption: IV. Regression in earnest
    numbered: 1
    chapters:
      - file: book/geometry
      - file: book/standard-errors
      - file: book/shrinkage
      - file: book/robustness
  - caption: V. What a loss asks for
    numbered: 1
    chapters:
      - file: book/probabilities
      - file: book/logistic-regression
      - file: book/elicitation
      - file: book/flights
  - caption: Reference
    chapters:
      - file: book/matrices
      - file: book/probability
      - file: book/results
      - file: book/glossary
      - file: book/data
      - file: book/package
      - file: book/equivalents
      - file: book/bibliography
      - file: book/citing
      - file: book/instructors
