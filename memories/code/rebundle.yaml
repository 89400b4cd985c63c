key: rebundle
section: Code
why: The runner and the tests execute the bundle, not the source.
created_at: 2027-01-02
content: Run `npm run bundle` after changing the source, and commit the bundle with it.
