# Guards a study's balance in GitLab's CI. The manual's page on `check` says how to include it.
spec:
  inputs:
    study:
      default: study.toml
    baseline:
      description: By default, the one beside the study.
      default: ""
    version:
      default: "@VERSION@"
    package:
      description: The path of an archive for Linux, which is then used in place of a version.
      default: ""
    releases:
      description: The address under which each release has a folder vVERSION.
      default: "@RELEASES@"
    stage:
      default: test
---
"balance of $[[ inputs.study ]]":
  stage: $[[ inputs.stage ]]
  image: buildpack-deps:bookworm-curl
  inherit: { default: [tags] }
  variables:
    STUDY: { value: "$[[ inputs.study ]]", expand: false }
    BASELINE: { value: "$[[ inputs.baseline ]]", expand: false }
    VERSION: { value: "$[[ inputs.version ]]", expand: false }
    PACKAGE: { value: "$[[ inputs.package ]]", expand: false }
    RELEASES: { value: "$[[ inputs.releases ]]", expand: false }
  script:
    - work=$(mktemp -d)
    - archive=$PACKAGE
    - |
      if [ -z "$archive" ]; then
        name=sandtable-${VERSION#v}-linux-$(uname -m).tar.gz
        archive=$work/$name
        from=${RELEASES:?give the input package, or releases}/v${VERSION#v}
        curl --fail --silent --show-error --location --retry 3 --output-dir "$work" --remote-name-all "$from/$name" "$from/SHA256SUMS"
        (cd "$work" && sha256sum --check --ignore-missing SHA256SUMS) || exit 3
      fi
    - tar --extract --gzip --strip-components 1 --directory "$work" <"$archive"
    - |
      "$work/sandtable" check ${BASELINE:+"--baseline=$BASELINE"} --junit balance.xml --markdown balance.md -- "$STUDY"
  artifacts:
    when: always
    paths: [balance.md]
    reports: { junit: balance.xml }
