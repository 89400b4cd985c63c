key: no-timed-tests
section: Tests
why: Shared machines make them flaky.
created_at: 2027-01-02
content: Measure speed with `npm run bench`, never in a test.
