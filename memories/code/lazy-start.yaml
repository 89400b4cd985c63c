key: lazy-start
section: Code
why: Most runs are small, so loading code is most of their time.
created_at: 2027-01-02
content: Load heavy libraries with a dynamic import, where they are first needed.
