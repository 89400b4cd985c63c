# A project as version 2.0.0 wrote it, after import, build, archive and a direct edit. Never regenerate this file.
files:
  .cursor/rules/memprune/always.mdc: |
    ---
    alwaysApply: true
    ---

    <!-- memprune:begin -->
    <!-- prettier-ignore-start -->

    <!-- Edit freely: memprune keeps this text in step with memories/. -->

    <!--077228-->
    We sell bicycles.

    <!--782260-->
    ## Style

    - Be very brief.
    - Indent with tabs.

    <!--564261-->
    ### Names

    Name tests after behaviour.

    <!--522350-->
    ## Git

    Never push to main.

    <!--940690-->
    Sign each commit.

    ## General

    <!--616423-->
    - _(until 2030-01-01)_ Mention the sale.

    ## Read the file before you work on its topic

    <!--546894-->
    - Releasing: `memories/topics/releasing.md`

    <!--678445-->
    - Onboarding: `CLAUDE-onboarding.md`

    <!--134800-->
    - Before a refund: `memories/topics/before-a-refund.md`

    <!-- prettier-ignore-end -->
    <!-- memprune:end -->
  .cursor/rules/memprune/web-c6375b.mdc: |
    ---
    globs: web/**
    alwaysApply: false
    ---

    <!-- memprune:begin -->
    <!-- prettier-ignore-start -->

    <!-- Edit freely: memprune keeps this text in step with memories/. -->

    <!--799109-->
    - _(in `web/`)_ Use hooks.

    <!-- prettier-ignore-end -->
    <!-- memprune:end -->
  .memprune.yaml: |
    order: path
    targets: [claude, agents, cursor, web/CLAUDE.md]
  AGENTS.md: |
    <!-- memprune:begin -->
    <!-- prettier-ignore-start -->

    <!-- Edit freely: memprune keeps this text in step with memories/. -->

    <!--077228-->
    We sell bicycles.

    <!--782260-->
    ## Style

    - Be very brief.
    - Indent with tabs.

    <!--564261-->
    ### Names

    Name tests after behaviour.

    <!--522350-->
    ## Git

    Never push to main.

    <!--940690-->
    Sign each commit.

    ## General

    <!--616423-->
    - _(until 2030-01-01)_ Mention the sale.

    ## Read the file before you work on its topic

    <!--546894-->
    - Releasing: `memories/topics/releasing.md`

    <!--678445-->
    - Onboarding: `CLAUDE-onboarding.md`

    <!--134800-->
    - Before a refund: `memories/topics/before-a-refund.md`

    <!--096791-->
    - Anything in `web/` (070 hooks): `web/CLAUDE.md`

    <!-- prettier-ignore-end -->
    <!-- memprune:end -->
  CLAUDE-onboarding.md: |
    <!-- memprune:begin -->
    <!-- prettier-ignore-start -->

    <!-- Edit freely: memprune keeps this text in step with memories/. -->

    <!--886627-->
    ## Onboarding

    Start with the [guide](docs/guide.md).

    <!-- prettier-ignore-end -->
    <!-- memprune:end -->
  CLAUDE.core.md: |
    We sell bicycles.
  CLAUDE.md: |
    # Shop

    <!-- memprune:begin -->
    <!-- prettier-ignore-start -->

    <!-- Edit freely: memprune keeps this text in step with memories/. -->

    <!-- memprune: (core) f551ac -->
    We sell bicycles.

    <!-- memprune: style 48f8b4 -->
    ## Style

    - Be very brief.
    - Indent with tabs.

    <!-- memprune: names bfb725 -->
    ### Names

    Name tests after behaviour.

    <!-- memprune: git 267cee -->
    ## Git

    Never push to main.

    <!-- memprune: sign-each-commit e3fa12 -->
    Sign each commit.

    ## General

    <!-- memprune: 100-sale a1fe67 -->
    - _(until 2030-01-01)_ Mention the sale.

    ## Read the file before you work on its topic

    <!-- memprune: (releasing.md) 73280e -->
    - Releasing: `memories/topics/releasing.md`

    <!-- memprune: (onboarding.md) ef3bed -->
    - Onboarding: `CLAUDE-onboarding.md`

    <!-- memprune: (before-a-refund.md) 8b62d0 -->
    - Before a refund: `memories/topics/before-a-refund.md`

    <!-- prettier-ignore-end -->
    <!-- memprune:end -->
  docs/guide.md: |
    # Guide
  memories/010-style.yaml: |
    key: style
    title: Style
    created_at: 2026-12-01
    content: |-
      - Be very brief.
      - Indent with tabs.
    updated_at: 2026-12-01
  memories/010-style/010-names.yaml: |
    key: names
    section:
      - Style
    title: Names
    created_at: 2026-12-01
    content: Name tests after behaviour.
  memories/020-git.yaml: |
    key: git
    title: Git
    never_prune: true
    created_at: 2026-12-01
    content: Never push to main.
  memories/020-git/010-sign-each-commit.yaml: |
    key: sign-each-commit
    section:
      - Git
    bullet: false
    created_at: 2026-12-01
    content: Sign each commit.
  memories/030-releasing.yaml: |
    key: releasing
    title: Releasing
    created_at: 2026-12-01
    content: |
      1. Bump the version.
      2. Tag the commit.
    load: on-demand
  memories/040-onboarding.yaml: |
    key: onboarding
    title: Onboarding
    created_at: 2026-12-01
    content: Start with the [guide](docs/guide.md).
    load: on-demand
  memories/070-hooks.yaml: |
    scope: web/
    content: Use hooks.
  memories/080-staging.yaml: |
    disabled: true
    content: Skip staging.
  memories/090-refunds.yaml: |
    load: on-demand
    when: Before a refund
    content: Check the ledger.
  memories/100-sale.yaml: |
    active_until: 2030-01-01
    content: Mention the sale.
  memories/archive/050-fax.yaml: |
    key: fax
    title: Fax
    created_at: 2026-12-01
    content: "- Export invoices for fax."
    archived_fingerprint: 4e9df10d8c
    archived_reason: archived by hand
    status: archived
    archived_at: 2026-12-01
    archived_from: memories/050-fax.yaml
  memories/topics/before-a-refund.md: |
    <!-- memprune:begin -->
    <!-- prettier-ignore-start -->

    <!-- Edit freely: memprune keeps this text in step with memories/. -->

    <!--656938-->
    - Check the ledger.

    <!-- prettier-ignore-end -->
    <!-- memprune:end -->
  memories/topics/releasing.md: |
    <!-- memprune:begin -->
    <!-- prettier-ignore-start -->

    <!-- Edit freely: memprune keeps this text in step with memories/. -->

    <!--643712-->
    ## Releasing

    1. Bump the version.
    2. Tag the commit.

    <!-- prettier-ignore-end -->
    <!-- memprune:end -->
  web/CLAUDE.md: |
    <!-- memprune:begin -->
    <!-- prettier-ignore-start -->

    <!-- Edit freely: memprune keeps this text in step with memories/. -->

    <!-- memprune: 070-hooks 574f91 -->
    - Use hooks.

    <!-- prettier-ignore-end -->
    <!-- memprune:end -->
  web/app.js: |+
    
