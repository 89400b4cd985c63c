# A project and its open prune pull request, exactly as version 1.0.0 wrote them. Never regenerate this file.
files:
  .memprune.yaml: |
    # memprune's settings. Each one is optional.

    # Examples of what a task type gets of the entries that name none: code_gen gets only keys such as file_naming.
    # They shape reports and inject. Generated files hold every entry. Change them, or delete them.
    task_types:
      code_gen: { min_priority: 8, keys: ['*_naming*', '*_format*'] }
      doc_review: {}
      meeting_summary: { min_priority: 5 }

    # The files to generate.
    targets:
      - claude
      - agents
      - cursor

    # Entries follow their numbered file names, which keeps the document's own order.
    order: path

    # Leaves room for the entries at import. Lower it as you prune; the default is 50.
    max_active_entries: 50

    # Leaves room for the length at import. Lower it as you prune; the default is 300.
    max_lines: 300
  AGENTS.md: |
    <!-- memprune:begin -->
    <!-- prettier-ignore-start -->

    _Generated. To add or change a rule, edit a YAML file in `memories/`, not this text._

    <!-- memprune: (core) 5cc46d -->
    Answer in English.

    <!-- memprune: we-sell-tea 49f0db -->
    We sell tea.

    <!-- memprune: git 14018a -->
    ## Git

    - Never push to main.
    - Rebase before a merge.

    <!-- memprune: errors bdf5da -->
    ## Errors

    Follow [the guide](docs/errors.md).

    <!-- memprune: logging 58fa4c -->
    ### Logging

    ```sh
    # as root
    tail shop.log
    ```

    ## General

    <!-- memprune: banner aea6fa -->
    - _(until 2027-02-01)_ Show the spring banner.

    <!-- memprune: fax 5712dd -->
    - Export invoices for fax.

    <!-- memprune: routes b832ff -->
    - _(in `api/`)_ Version every route.

    <!-- memprune: sale 933fbe -->
    - _(until 2027-02-02)_ Mention the winter sale.

    <!-- prettier-ignore-end -->
    <!-- memprune:end -->
  CLAUDE.core.md: |
    Answer in English.
  CLAUDE.md: |
    # Shop

    <!-- memprune:begin -->
    <!-- prettier-ignore-start -->

    _Generated. To add or change a rule, edit a YAML file in `memories/`, not this text._

    <!-- memprune: (core) 5cc46d -->
    Answer in English.

    <!-- memprune: we-sell-tea 49f0db -->
    We sell tea.

    <!-- memprune: git 14018a -->
    ## Git

    - Never push to main.
    - Rebase before a merge.

    <!-- memprune: errors bdf5da -->
    ## Errors

    Follow [the guide](docs/errors.md).

    <!-- memprune: logging 58fa4c -->
    ### Logging

    ```sh
    # as root
    tail shop.log
    ```

    ## General

    <!-- memprune: banner aea6fa -->
    - _(until 2027-02-01)_ Show the spring banner.

    <!-- memprune: fax 5712dd -->
    - Export invoices for fax.

    <!-- memprune: routes b832ff -->
    - _(in `api/`)_ Version every route.

    <!-- memprune: sale 933fbe -->
    - _(until 2027-02-02)_ Mention the winter sale.

    <!-- prettier-ignore-end -->
    <!-- memprune:end -->
  api/a.ts: "1"
  docs/errors.md: |
    Errors.
  memories/010-we-sell-tea.yaml: |
    key: we-sell-tea
    bullet: false
    created_at: 2026-06-01
    content: We sell tea.
  memories/020-git.yaml: |
    key: git
    title: Git
    never_prune: true
    created_at: 2026-06-01
    content: |
      - Never push to main.
      - Rebase before a merge.
  memories/030-errors.yaml: |
    key: errors
    title: Errors
    created_at: 2026-06-01
    content: Follow [the guide](docs/errors.md).
  memories/banner.yaml: |
    key: banner
    active_until: 2027-02-01
    content: Show the spring banner.
  memories/fax.yaml: |
    key: fax
    created_at: 2026-01-01
    last_hit_at: 2026-10-02
    content: Export invoices for fax.
  memories/routes.yaml: |
    key: routes
    scope: api/
    priority: high
    content: Version every route.
  memories/sale.yaml: |
    key: sale
    active_until: 2027-02-02
    content: Mention the winter sale.
  memories/030-errors/010-logging.yaml: |
    key: logging
    section:
      - Errors
    title: Logging
    created_at: 2026-06-01
    content: |
      ```sh
      # as root
      tail shop.log
      ```
  memories/archive/gone.yaml: |
    key: gone
    content: Print receipts.
    archived_reason: archived by hand
    status: archived
    archived_at: 2026-06-01
    archived_from: memories/gone.yaml
  memories/hits/2027-02-20-9f3c1a.yaml: |
    from: 2027-02-13
    to: 2027-02-20
    hits:
      errors: 2027-02-19
  .cursor/rules/memprune/always.mdc: |
    ---
    alwaysApply: true
    ---

    <!-- memprune:begin -->
    <!-- prettier-ignore-start -->

    _Generated. To add or change a rule, edit a YAML file in `memories/`, not this text._

    <!-- memprune: (core) 5cc46d -->
    Answer in English.

    <!-- memprune: we-sell-tea 49f0db -->
    We sell tea.

    <!-- memprune: git 14018a -->
    ## Git

    - Never push to main.
    - Rebase before a merge.

    <!-- memprune: errors bdf5da -->
    ## Errors

    Follow [the guide](docs/errors.md).

    <!-- memprune: logging 58fa4c -->
    ### Logging

    ```sh
    # as root
    tail shop.log
    ```

    ## General

    <!-- memprune: banner aea6fa -->
    - _(until 2027-02-01)_ Show the spring banner.

    <!-- memprune: fax 5712dd -->
    - Export invoices for fax.

    <!-- memprune: sale 933fbe -->
    - _(until 2027-02-02)_ Mention the winter sale.

    <!-- prettier-ignore-end -->
    <!-- memprune:end -->
  .cursor/rules/memprune/api-cd4d00.mdc: |
    ---
    globs: api/**
    alwaysApply: false
    ---

    <!-- memprune:begin -->
    <!-- prettier-ignore-start -->

    _Generated. To add or change a rule, edit a YAML file in `memories/`, not this text._

    <!-- memprune: routes b832ff -->
    - _(in `api/`)_ Version every route.

    <!-- prettier-ignore-end -->
    <!-- memprune:end -->
pull:
  title: "memprune: archive 2 entries, keep 1"
  body: |-
    <!-- memprune:prune -->

    **Untick a box to keep that entry** for 30 more days. Merging moves the ticked ones to the archive, from which `memprune restore` brings any back.

    - [x] `banner` **expired**: its end was 2027-02-01 <!-- memprune:box a56fcdc8b2 -->
      > Show the spring banner.
    - [ ] `sale` **expired**: its end was 2027-02-02 <!-- memprune:box 8e5a23f932 -->
      > Mention the winter sale.
    - [x] `fax` **cold**: last used 2026-10-02; the window is 30 days <!-- memprune:box 146db3f6f6 -->
      > Export invoices for fax.

    **Task types affected:** doc_review (−2, −12 tokens), meeting_summary (−2, −12 tokens), all other tasks (−2, −12 tokens)

    **CLAUDE.md:** 19 → 17 of 300 lines, about 128 → 107 tokens.

    **AGENTS.md:** 18 → 16 of 300 lines, about 125 → 104 tokens.

    **.cursor/rules/memprune/always.mdc:** 20 → 18 of 300 lines, about 122 → 101 tokens.

    **Visible use:** 2 of 8 entries. The rest are never called cold.

    ---

    Closing this pull request declines every proposal for 30 days. To keep an entry for good, give it `never_prune: true`.

    If checks here wait for approval, that is because the default `GITHUB_TOKEN` opened this pull request. Approve them, or give the Action a GitHub App token as `github-token` and they start by themselves.
  message: |-
    memprune: archive 2 entries, keep 1

    - `banner`: expired
    - `sale`: kept by a reviewer
    - `fax`: cold

    Memprune-Plan: 98d994a33fa4c854
    Memprune-Tree: 94e1d3ec586720ebfee0d1e051c107e47b81e79a
  changes:
    .cursor/rules/memprune/always.mdc: |
      ---
      alwaysApply: true
      ---

      <!-- memprune:begin -->
      <!-- prettier-ignore-start -->

      _Generated. To add or change a rule, edit a YAML file in `memories/`, not this text._

      <!-- memprune: (core) 5cc46d -->
      Answer in English.

      <!-- memprune: we-sell-tea 49f0db -->
      We sell tea.

      <!-- memprune: git 14018a -->
      ## Git

      - Never push to main.
      - Rebase before a merge.

      <!-- memprune: errors bdf5da -->
      ## Errors

      Follow [the guide](docs/errors.md).

      <!-- memprune: logging 58fa4c -->
      ### Logging

      ```sh
      # as root
      tail shop.log
      ```

      ## General

      <!-- memprune: sale 841bc5 -->
      - _(until 2027-02-02)_ Mention the winter sale.

      <!-- prettier-ignore-end -->
      <!-- memprune:end -->
    AGENTS.md: |
      <!-- memprune:begin -->
      <!-- prettier-ignore-start -->

      _Generated. To add or change a rule, edit a YAML file in `memories/`, not this text._

      <!-- memprune: (core) 5cc46d -->
      Answer in English.

      <!-- memprune: we-sell-tea 49f0db -->
      We sell tea.

      <!-- memprune: git 14018a -->
      ## Git

      - Never push to main.
      - Rebase before a merge.

      <!-- memprune: errors bdf5da -->
      ## Errors

      Follow [the guide](docs/errors.md).

      <!-- memprune: logging 58fa4c -->
      ### Logging

      ```sh
      # as root
      tail shop.log
      ```

      ## General

      <!-- memprune: routes 3c224d -->
      - _(in `api/`)_ Version every route.

      <!-- memprune: sale 933fbe -->
      - _(until 2027-02-02)_ Mention the winter sale.

      <!-- prettier-ignore-end -->
      <!-- memprune:end -->
    CLAUDE.md: |
      # Shop

      <!-- memprune:begin -->
      <!-- prettier-ignore-start -->

      _Generated. To add or change a rule, edit a YAML file in `memories/`, not this text._

      <!-- memprune: (core) 5cc46d -->
      Answer in English.

      <!-- memprune: we-sell-tea 49f0db -->
      We sell tea.

      <!-- memprune: git 14018a -->
      ## Git

      - Never push to main.
      - Rebase before a merge.

      <!-- memprune: errors bdf5da -->
      ## Errors

      Follow [the guide](docs/errors.md).

      <!-- memprune: logging 58fa4c -->
      ### Logging

      ```sh
      # as root
      tail shop.log
      ```

      ## General

      <!-- memprune: routes 3c224d -->
      - _(in `api/`)_ Version every route.

      <!-- memprune: sale 933fbe -->
      - _(until 2027-02-02)_ Mention the winter sale.

      <!-- prettier-ignore-end -->
      <!-- memprune:end -->
    memories/archive/banner.yaml: |
      key: banner
      active_until: 2027-02-01
      content: Show the spring banner.
      status: expired
      archived_reason: "expired: its end was 2027-02-01"
      archived_fingerprint: a56fcdc8b2
      archived_at: 2027-03-01
      archived_from: memories/banner.yaml
    memories/archive/fax.yaml: |
      key: fax
      created_at: 2026-01-01
      last_hit_at: 2026-10-02
      content: Export invoices for fax.
      status: archived
      archived_reason: "cold: last used 2026-10-02; the window is 30 days"
      archived_fingerprint: e2dfaa60d1
      archived_at: 2027-03-01
      archived_from: memories/fax.yaml
    memories/banner.yaml: null
    memories/fax.yaml: null
    memories/sale.yaml: |
      key: sale
      active_until: 2027-02-02
      content: Mention the winter sale.
      keep_until: 2027-03-31
