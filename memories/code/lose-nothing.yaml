key: lose-nothing
section: Code
never_prune: true
why: Teams remove a bot that loses their text.
created_at: 2027-01-02
content: Text that a person typed must survive every command. When unsure, write nothing and say why.
