# Publishes the pocket edition. It needs GitHub Pages turned on once: see docs/pocket.md.
name: Publish the pocket edition

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: python3 dev.py pocket build/pocket
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/pocket
      - id: deploy
        uses: actions/deploy-pages@v5
