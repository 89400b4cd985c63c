key: text-stays-text
section: Code
never_prune: true
why: Entries and file names come from pull requests.
created_at: 2027-01-02
content: Pass users' text through `src/report/escape.ts` before it reaches a comment, a page or a log.
