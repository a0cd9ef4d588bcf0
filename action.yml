name: sandtable check
description: Fails if a change has moved a study's odds or prices, and says how on the pull request.
inputs:
  study:
    description: The study to check.
    default: study.toml
  baseline:
    description: Its baseline. By default, the one beside the study.
  version:
    description: The release of sandtable to use. By default, the one that this action belongs to.
  package:
    description: The path of a release's .tar.gz for Linux, or of its .tgz, which is then used in place of a version.
  token:
    description: For the comment on the pull request. If it is empty, there is no comment.
    default: ${{ github.token }}
runs:
  using: node24
  main: web/action/main.js
