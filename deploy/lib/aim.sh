# shellcheck shell=bash disable=SC2034
# Which node a `buzzline` command is for.

# take_node WORD...: sets $node to what --node names, if anything, and $words to all the rest.
take_node() {
  node='' words=()
  while (($#)); do
    case $1 in
      --node) node=${2:-?} && shift $(($# > 1 ? 2 : 1)) ;;
      --node=*) set -- --node "${1#*=}" "${@:2}" ;;
      --) words+=("$@") && break ;;
      *) words+=("$1") && shift ;;
    esac
  done
  [[ $node ]] || return 0
  [[ $(nodes) ]] || die 'This machine has no nodes, so leave --node out.'
  grep -qxF -- "$node" <<<"$(nodes)" || die "Give --node one of this machine's nodes: $(nodes | paste -sd' ')."
}

node_answers() { timeout 15 "$HERE/buzzline" status --node "$1" </dev/null &>/dev/null; }

# reload_each WORD...: one at a time, as far as the first that fails.
reload_each() {
  local node reloaded=
  for node in $(nodes); do
    if ! node_answers "$node"; then
      echo "Node $node does not answer, and is left as it is." >&2
      continue
    fi
    printf 'Node %s: ' "$node"
    "$HERE/buzzline" --node "$node" "$@" || exit
    reloaded=yes
  done
  [[ $reloaded ]] || exit 1
}

# choose_node COMMAND: sets $node to the first that answers. With none, most commands can still use the database.
choose_node() {
  for node in $(nodes); do
    if node_answers "$node"; then return; fi
  done
  [[ $1 != forget ]] || die "No node answers, and each one's folder may hold the name: start them, and try again."
  node=$(nodes | sed -n 1p)
}
