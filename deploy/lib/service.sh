# shellcheck shell=bash
# Asking the servers what they run, and changing that. A SERVER is a node's number, or `lone` on a machine with no nodes.
#
# state/history lists the releases that have served, oldest first. A release is on probation until it is marked PROVEN.

servers() { nodes | grep . || echo lone; }

unit_of() { if [[ $1 == lone ]]; then echo buzzline.service; else echo "buzzline@$1.service"; fi; }

# For the end of a sentence.
on() { [[ $1 == lone ]] || echo " on node $1"; }

# The wrapper that came with this script, which runs the current release as the service's user.
buzzline() { timeout --kill-after 5 "$1" "$HERE/buzzline" "${@:2}" </dev/null 9>&-; }

# ask SERVER SECONDS COMMAND...
ask() { if [[ $1 == lone ]]; then buzzline "${@:2}"; else buzzline "${@:2}" --node "$1"; fi; }

# server_says SERVER FIELD: fails if it does not answer.
server_says() {
  ask "$1" 20 status --json 2>/dev/null |
    node --print 'JSON.parse(fs.readFileSync(0, "utf8"))[process.argv[1]] ?? ""' "$2" 2>/dev/null
}

answers() { server_says "$1" pid >/dev/null; }

# serves SERVER COMMIT
serves() { [[ $(server_says "$1" commit) == "$2" ]]; }

# Stopped by an operator, that is. A server that keeps crashing is "activating" or "failed".
is_stopped() { [[ $(systemctl is-active "$(unit_of "$1")") =~ ^(inactive|deactivating)$ ]] && ! answers "$1"; }

# Those that are meant to be serving. The rest take up whatever is current when they are started.
started() {
  local server
  for server in $(servers); do is_stopped "$server" || echo "$server"; done
}

all_serve() {
  local server all
  all=$(started)
  for server in $all; do serves "$server" "$1" || return; done
  [[ $all ]]
}

# systemd counts only the restarts that nobody asked for, so a reload or a reboot is not taken for a crash.
crashes() { systemctl show --property NRestarts --value "$(unit_of "$1")" 2>/dev/null || echo 0; }

# One word, such as 1:0,2:3. A lone server's is a bare number, which every release's updater can read.
crash_counts() {
  local server
  for server in $(servers); do echo "$server:$(crashes "$server")"; done | sed 's/^lone://' | paste -sd,
}

# count_in CRASH-COUNTS SERVER
count_in() { if [[ ,lone:$1,$1, =~ ,$2:([0-9]+), ]]; then echo "${BASH_REMATCH[1]}"; else echo 0; fi; }

# hand_over_to SERVER COMMIT. What the server then says is the test: a reload can succeed into the wrong release, or be
# too slow to say so.
hand_over_to() {
  ask "$1" 120 reload || true
  serves "$@"
}

restart_into() { systemctl restart "$(unit_of "$1")" 9>&- && serves "$@"; }

# A release from before there were nodes would ignore Redis, and make a separate show of each.
suits_this_machine() { [[ ! $(nodes) || -e $RELEASES/$1/systemd/buzzline@.service ]]; }

is_proven() { [[ -e $RELEASES/$1/PROVEN ]]; }

begin_probation() {
  if is_proven "$1"; then
    rm -f "$STATE/probation"
  else
    note probation "$1" $((EPOCHSECONDS + PROBATION_SECONDS)) "$(crash_counts)"
  fi
}

history_without() { noted history | grep -vxF "$1" || true; }

# The release to go back to from this one; nothing if there is none.
release_before() {
  local commit
  for commit in $(history_without "$1" | tac); do
    [[ -d $RELEASES/$commit ]] && suits_this_machine "$commit" && echo "$commit" && return
  done
  return 0
}

# go_back FROM TO. Players stay connected if their server can still hand over; otherwise it is restarted.
go_back() {
  local server outcome=0
  echo "Going back to ${2:0:7}."
  point current "$2"
  note history "$(history_without "$1")"
  for server in $(started); do
    if serves "$server" "$2" || hand_over_to "$server" "$2" || restart_into "$server" "$2"; then continue; fi
    echo "${2:0:7} does not start either$(on "$server"): see journalctl -u $(unit_of "$server")." >&2
    outcome=1
  done
  begin_probation "$2"
  return $outcome
}
