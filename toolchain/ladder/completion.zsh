#compdef ladder
_ladder() {
    compadd -- ${(f)"$(${~words[1]} completion -- ${words[2,CURRENT-1]} 2>/dev/null)"}
    _files
}
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then _ladder "$@"; else compdef _ladder ladder; fi
