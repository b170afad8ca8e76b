# shellcheck shell=bash
# Completion for gestured(1).

_gestured() {
  local current=$2 previous=$3 words operands=()
  case $previous in
    --config | --description | --forwarded | --svg) operands=(-f) ;;
    --sysfs) operands=(-d) ;;
    *)
      case ${COMP_WORDS[1]} in
        replay)
          words='--config --description --forwarded --json --svg --sysfs --verbose'
          [[ $current == -* ]] || operands=(-f)
          ;;
        record) words=$(compgen -G '/dev/input/event*') ;;
        agent) words=--config ;;
        check)
          words=--config
          [[ $current == -* ]] || operands=(-f)
          ;;
        report) operands=(-f) ;;
        describe | doctor) words='--config --sysfs' ;;
        watch) words=--json ;;
        demo) words='--config --json --svg --verbose' ;;
        *) words='--config --dry-run --help --sysfs --verbose --version' ;;
      esac
      ((COMP_CWORD > 1)) || words='agent check demo describe doctor record replay report watch
        --config --dry-run --help --sysfs --verbose --version'
      ;;
  esac
  ((COMP_CWORD > 1 && ${#operands[@]})) || operands=(-W "$words")
  mapfile -t COMPREPLY < <(compgen "${operands[@]}" -- "$current")
}

complete -o filenames -F _gestured gestured
