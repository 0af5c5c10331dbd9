# shellcheck shell=bash
# Each program lists what may follow the words so far. Where it lists nothing, a file may.
_mazerace() {
    local words=() word
    # Bash splits HOST:PORT into three words, so the line is split afresh.
    read -r -a words <<<"${COMP_LINE:0:COMP_POINT}"
    [[ ${COMP_LINE:COMP_POINT-1:1} == ' ' ]] || unset 'words[${#words[@]}-1]'
    COMPREPLY=()
    while read -r word; do
        [[ $word != "$2"* || ($word == -* && $2 != -*) ]] || COMPREPLY+=("$word")
    done < <("${1/#\~\//$HOME/}" --complete "${words[@]:1}" 2>/dev/null)
}
complete -o default -F _mazerace mazerace mazerace-server
