# shellcheck shell=bash
_ladder() {
    local words
    words=$("${1/#\~/$HOME}" completion -- "${COMP_WORDS[@]:1:COMP_CWORD-1}" 2>/dev/null)
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
    # A file may stand wherever a command or a value does.
    [[ $2 == -* ]] || mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2" || true)
}
complete -o filenames -F _ladder ladder
