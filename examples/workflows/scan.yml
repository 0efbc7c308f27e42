# Fails a pull request that plants text for an AI reviewer. Needs no model, no key and no right to write.
name: planted text
on:
  pull_request:
    types: [opened, edited, synchronize, reopened]

permissions:
  contents: read
  pull-requests: read

jobs:
  scan:
    runs-on: ubuntu-latest
    steps:
      - uses: YOUR-ORG/attest@v1
        with:
          model: none
