# shellcheck shell=bash
# Completion for gestured(1).

_gestured() {
  local current=$2 previous=$3 words operands=()
  case $previous in
    --config | --description | --forwarded | --svg | --user-config) operands=(-f) ;;
    --app) words= ;;
    --sysfs) operands=(-d) ;;
    *)
      case ${COMP_WORDS[1]} in
        replay)
          words='--app --config --description --forwarded --json --svg --sysfs --user-config --verbose'
          [[ $current == -* ]] || operands=(-f)
          ;;
        record) words=$(compgen -G '/dev/input/event*') ;;
        agent) words=--config ;;
        config)
          words='--config --dry-run --json --user-config'
          ((COMP_CWORD > 2)) || words+=' get set unset undo reset'
          ;;
        pause | resume) words= ;;
        check)
          words='--config --json --user-config'
          [[ $current == -* ]] || operands=(-f)
          ;;
        report) operands=(-f) ;;
        describe) words='--config --sysfs' ;;
        doctor) words='--config --json --sysfs' ;;
        learn | watch) words=--json ;;
        allow-keys) words=--revoke ;;
        demo) words='--config --json --svg --verbose' ;;
        *) words='--config --dry-run --help --sysfs --verbose --version' ;;
      esac
      ((COMP_CWORD > 1)) || words='agent allow-keys check config demo describe doctor learn pause record replay report resume watch
        --config --dry-run --help --sysfs --verbose --version'
      ;;
  esac
  ((COMP_CWORD > 1 && ${#operands[@]})) || operands=(-W "$words")
  mapfile -t COMPREPLY < <(compgen "${operands[@]}" -- "$current")
}

complete -o filenames -F _gestured gestured
