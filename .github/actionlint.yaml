paths:
  .github/workflows/org.yml:
    # GitHub documents these two context properties and this input, but actionlint's tables lack them.
    ignore:
      - 'property "workflow_(repository|sha)" is not defined'
      - 'input "(app-id|client-id)" .* "actions/create-github-app-token@v3"'
