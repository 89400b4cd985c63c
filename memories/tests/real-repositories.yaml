key: real-repositories
section: Tests
scope: __tests__
why: Mocks of git and GitHub hide the faults that matter here.
created_at: 2027-01-02
content: Test the core in memory, and the shells through the bundle with real git repositories and loopback servers.
