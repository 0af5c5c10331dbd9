#!/usr/bin/env bash
# Runs this folder's example on loopback, with a PostgreSQL of its own. `./run cluster` calls it with
# the folders of mazerace's programs and of PostgreSQL's, and then the user's words.
set -euo pipefail
example=$(cd "$(dirname "$0")" && pwd)
programs=$1 postgres_programs=$2
shift 2

usage() {
    cat <<'TEXT'
Usage: ./run cluster [COUNT] [--port PORT] [--data DIR]

Starts PostgreSQL, COUNT servers (2, and at most 9) and haproxy, for this machine only.

  --port PORT   the game's port (7337). The other ports move by as much.
  --data DIR    where to keep the database and the logs
                (~/.local/share/mazerace/cluster, or for root /var/lib/mazerace-cluster)
TEXT
}

fail() {
    echo "run: $*" >&2
    exit 1
}

count=2 port=7337 data=${XDG_DATA_HOME:-$HOME/.local/share}/mazerace/cluster
as_owner=(env)
# PostgreSQL refuses to run as root, and no other user can reach root's home.
if [[ $(id -u) == 0 ]]; then
    data=/var/lib/mazerace-cluster
    as_owner=(setpriv --reuid nobody --regid "$(id -g nobody)" --clear-groups)
fi
while [[ $# -gt 0 ]]; do
    case $1 in
    [1-9]) count=$1 ;;
    --port=* | --data=*) set -- "$1" "${1%%=*}" "${1#*=}" "${@:2}" ;;
    --port) port=${2:-}; shift ;;
    --data) data=${2:-}; shift ;;
    --help | -h) usage; exit ;;
    *) usage >&2; fail "'$1' is neither a count from 1 to 9 nor an option" ;;
    esac
    shift || true
done
[[ $port =~ ^[1-9][0-9]{3,4}$ && $port -ge 7000 && $port -le 64000 ]] ||
    fail "--port takes a number from 7000 to 64000"
[[ -n $data ]] || fail "--data takes a folder"

moved=$((port - 7337))
web=$((8080 + moved)) ssh=$((2222 + moved)) direct=$((7340 + moved))
mkdir -p "$data"
cd "$data"
data=$PWD
export PGHOST=$data/postgresql PGPORT=5432
servers=$(seq -f 'server%g' "$count")

# Server N listens on the proxy's ports plus 100 + N.
write_haproxy_settings() {
    local line n
    while IFS= read -r line; do
        case $line in
        *server2*) ;;
        *server1*)
            for n in $(seq "$count"); do
                sed -e "s/server1/server$n/g; s/:7341/:$((direct + n))/" \
                    -e "s/10.0.0.11:7337/127.0.0.1:$((port + 100 + n))/" \
                    -e "s/10.0.0.11:8080/127.0.0.1:$((web + 100 + n))/" \
                    -e "s/10.0.0.11:2222/127.0.0.1:$((ssh + 100 + n))/" <<<"$line"
            done ;;
        *bind\ :7337) echo "${line/7337/$port}" ;;
        *bind\ :8080) echo "${line/8080/$web}" ;;
        *bind\ :2222) echo "${line/2222/$ssh}" ;;
        *) echo "$line" ;;
        esac
    done <"$example/haproxy.cfg" |
        sed 's/bind :/bind 127.0.0.1:/; s/maze.example.org/127.0.0.1/; s/maxconn .*/maxconn 400/' \
            >haproxy.cfg
}

make_database() {
    mkdir -p postgresql
    chmod 700 postgresql
    if [[ $(id -u) == 0 ]]; then
        chown nobody postgresql
        "${as_owner[@]}" test -w "$PGHOST" ||
            fail "PostgreSQL runs as the user nobody, who cannot reach $data. Give another --data."
        if ! "${as_owner[@]}" test -x "$postgres_programs/postgres"; then # Unpacked in root's home.
            [[ -d programs ]] || cp -a "${postgres_programs%/usr/lib/*}" programs
            postgres_programs=$data/programs/usr/lib/${postgres_programs##*/usr/lib/}
        fi
    fi
    [[ -f postgresql/PG_VERSION ]] ||
        "${as_owner[@]}" "$postgres_programs/initdb" -E UTF8 --locale=C -U mazerace -A trust \
            --no-sync "$PGHOST" >/dev/null
}

# Each part has a name, a log, and its process ID in the variable pid_NAME. Nothing below uses $(),
# in which bash 5.2 can lose a Ctrl-C.
pid_postgresql='' pid_server1=''

signal() {
    local variable=pid_$2
    kill "-$1" "${!variable:-}" 2>/dev/null
}

is_running() {
    signal 0 "$1"
}

# Takes a name, what its log says when it is ready, and a command.
launch() {
    local name=$1 ready=$2
    shift 2
    [[ ! -f $name.log ]] || mv "$name.log" "$name.log.old"
    : >"$name.log"
    set -m # In a process group of its own, it does not get the terminal's Ctrl-C.
    "$@" </dev/null >>"$name.log" 2>&1 &
    set +m
    printf -v "pid_$name" %s $!
    disown
    until grep -q "$ready" "$name.log"; do
        is_running "$name" || { tail -n 5 "$name.log" >&2; fail "$name did not start"; }
        sleep 0.1
    done
}

start() {
    local n=${1#server}
    ! is_running "$1" || return 0
    case $1 in
    postgresql)
        launch "$1" "ready to accept" "${as_owner[@]}" "$postgres_programs/postgres" -D "$PGHOST" \
            -k "$PGHOST" -c listen_addresses= -c logging_collector=off ;;
    haproxy)
        launch "$1" "Loading success" haproxy -W -db -dR -f haproxy.cfg ;;
    *)
        launch "$1" "mazerace join" "$programs/mazerace-server" --config "$example/server.ini" \
            --data "$data/$1" --database postgresql://mazerace@/postgres --trusted-proxy 127.0.0.1 \
            --listen "127.0.0.1:$((port + 100 + n))" --http $((web + 100 + n)) \
            --ssh $((ssh + 100 + n)) --server-address "127.0.0.1:$((direct + n))" \
            --advertise "127.0.0.1:$port" --advertise-ssh "127.0.0.1:$ssh" \
            --web-url "http://127.0.0.1:$web/" ;;
    esac
}

# The servers go first and in turn, as each needs the database and the last tells the players.
stop_all() {
    local name how
    trap '' INT TERM HUP PIPE
    set +e
    for name in $servers haproxy postgresql; do
        signal CONT "$name"
    done
    for name in $servers haproxy postgresql; do
        # Started in the background, haproxy ignores INT. On TERM, PostgreSQL waits for clients.
        [[ $name == haproxy ]] && how=TERM || how=INT
        signal $how "$name" || continue
        while is_running "$name"; do sleep 0.1; done
        echo "Stopped $name."
    done
}

start_all() {
    local name variable
    for name in postgresql $servers haproxy; do
        start "$name"
        variable=pid_$name
        printf '  %-11s process %s\n' "$name" "${!variable}"
    done
}

trap stop_all EXIT
trap 'echo; exit 0' INT TERM HUP
make_database
write_haproxy_settings
echo "Starting a cluster. Its data and logs are in $data."
start_all
printf -v mazerace %q "$programs/mazerace"
printf -v token %q "$data/server$count/admin.token"
cat <<TEXT

Play in a terminal:  $mazerace join 127.0.0.1:$port
In a browser:        http://127.0.0.1:$web/#/play
Over ssh:            ssh -p $ssh 127.0.0.1
See the servers:     $mazerace admin 127.0.0.1:$port --token-file $token status

In mid-race, try one of these in another terminal:
  kill -9 $pid_server1      server1 crashes
  kill -STOP $pid_server1   it freezes, until kill -CONT
  kill $pid_server1         it hands its rooms over, and stops
  kill -INT $pid_postgresql    the database stops

Enter starts whatever has stopped. Ctrl-C stops everything.
TEXT
while read -r; do start_all; done
while sleep 1; do :; done
