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
  - caption: Reference
    chapters:
      - file: book/results
      - file: book/glossary
      - file: book/data
      - file: book/package
      - file: book/bibliography
      - file: book/citing
      - file: book/instructors
