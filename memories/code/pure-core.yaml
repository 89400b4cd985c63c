key: pure-core
section: Code
priority: high
why: The CLI and the Action then share every decision, and a dry run is free.
created_at: 2027-01-02
content: Keep disk, network, clock and environment out of the core. It takes a snapshot and returns findings and file changes.
