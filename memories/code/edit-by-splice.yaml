key: edit-by-splice
section: Code
why: Dumping YAML again drops comments and restyles the file.
created_at: 2027-01-02
content: Change entry files with the editors in `src/store/edit/`, which touch only the lines concerned.
