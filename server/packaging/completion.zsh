#compdef mazerace mazerace-server
# Each program lists what may follow the words so far. Where it lists nothing, a file may.
local -a choices
choices=(${(f)"$(${(Q)~words[1]} --complete "${(@)words[2,CURRENT-1]}" 2>/dev/null)"})
[[ $PREFIX == -* ]] || choices=(${choices:#-*})
compadd -a choices || _files
