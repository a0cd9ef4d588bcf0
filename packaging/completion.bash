# shellcheck shell=bash
# Commands and flags come from the program's own help, so they cannot go stale.
_sandtable() {
  local word=${COMP_WORDS[COMP_CWORD]} choices=
  case ${COMP_WORDS[COMP_CWORD - 1]} in
    --system) choices="d20 3d6 personal" ;;
    --method) choices="sample exact auto" ;;
    --backend) choices="auto scalar simd cuda" ;;
  esac
  if ((COMP_CWORD == 1)); then
    choices=$("$1" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p')
  elif [[ $word == -* ]]; then
    choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(--[a-z-]*\).*/\1/p')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _sandtable sandtable
