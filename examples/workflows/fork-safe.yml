# Reviews pull requests from forks too. pull_request_target has secrets and a token that can write, so this
# job must never check out, build or run the pull request. attest reads it as data.
name: review forks
on: pull_request_target

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: review-forks-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: YOUR-ORG/attest@v1
        with:
          model: anthropic:MODEL
          command: write
          post: true
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
