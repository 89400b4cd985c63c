key: present-tense
section: Docs
why: History belongs to commits.
created_at: 2027-01-02
content: Docs describe today's product. Measured figures go in `docs/figures.md`, with their method.
