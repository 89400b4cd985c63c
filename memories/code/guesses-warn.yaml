key: guesses-warn
section: Code
why: A red check must be a fact.
created_at: 2027-01-02
content: Make a rule that guesses a warning, and favour its precision over its recall.
