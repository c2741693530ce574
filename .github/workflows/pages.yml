name: Test and deploy

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    # A monthly build keeps security.txt from expiring.
    - cron: "17 4 1 * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # Debian packages Chromium and Firefox ESR as ordinary programs. Ubuntu has only snaps.
    container: node:22-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: apt-get update -qq && apt-get install -y -qq python3-venv
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/run
        env:
          # Firefox does not start as root in a home folder that another user owns.
          HOME: /root

  deploy:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/configure-pages@v5
        id: pages
      - run: make build ARGS='--base-url "$$BASE_URL" --contact "$$CONTACT" --origin-trial-token "$$TOKEN"'
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
          CONTACT: ${{ vars.SECURITY_CONTACT || format('{0}/{1}/security', github.server_url, github.repository) }}
          TOKEN: ${{ vars.ORIGIN_TRIAL_TOKEN }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public
          # Otherwise .well-known/ is left out.
          include-hidden-files: true
      - uses: actions/deploy-pages@v4
        id: deployment
