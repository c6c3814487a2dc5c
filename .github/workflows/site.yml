name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: write

concurrency:
  group: site

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu
      SITE_URL: ${{ vars.SITE_URL }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Build
        run: |
          site=${SITE_URL:-https://$GITHUB_REPOSITORY_OWNER.github.io/${GITHUB_REPOSITORY#*/}}
          make docs ARGS="-d $RUNNER_TEMP/doctrees -D tdspec_urls=https://github.com/$GITHUB_REPOSITORY,$site"
      # A branch, since Colab opens the notebooks from the repository.
      - name: Push to gh-pages
        working-directory: docs/_build/html
        env:
          TOKEN: ${{ github.token }}
        run: |
          touch .nojekyll
          # Pages reads a custom domain from this file, which each push replaces.
          host=$(echo "$SITE_URL" | cut -d/ -f3)
          if [[ -n $host && $host != *.github.io ]]; then echo "$host" > CNAME; fi
          git init -q -b gh-pages
          git add -A
          git -c user.name="github-actions[bot]" \
            -c user.email="41898282+github-actions[bot]@users.noreply.github.com" \
            commit -q -m "Publish the site at $GITHUB_SHA"
          git push -q --force "https://x-access-token:$TOKEN@github.com/$GITHUB_REPOSITORY.git" gh-pages
