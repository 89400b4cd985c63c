name: release

# Pushing a tag such as v3.1.2 publishes the package, moves v3 to it and creates the release.
on:
  push:
    tags: ['v[0-9]+.[0-9]+.[0-9]+']

permissions: {}

jobs:
  ci:
    uses: ./.github/workflows/ci.yml
    permissions:
      contents: read

  publish:
    needs: ci
    runs-on: ubuntu-latest
    environment: npm
    permissions:
      contents: read
      id-token: write # trusted publishing and provenance
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 26
          package-manager-cache: false
      - name: Check that the tag names the bundled version
        run: test "$GITHUB_REF_NAME" = "v$(node dist/cli/index.js --version)"
      # npm accepts provenance only if `repository` names the repository that runs the workflow.
      - name: Publish the package
        run: |
          npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
          npm publish --provenance --access public

  tag:
    needs: publish
    runs-on: ubuntu-latest
    permissions:
      contents: write # move the major tag and create the release
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: true
      - name: Move the major tag
        run: git push --force origin "HEAD:refs/tags/${GITHUB_REF_NAME%%.*}"
      - name: Create the release from the newest section of the changelog
        env:
          GH_TOKEN: ${{ github.token }}
        run: awk '/^## / { count++ } count == 1' CHANGELOG.md | gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file -
