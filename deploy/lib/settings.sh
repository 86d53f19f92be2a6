# shellcheck shell=bash disable=SC2034
# Where things are, and who runs them. update.env may override any of it.
set -euo pipefail
umask 022

CONFIG=${BUZZLINE_CONFIG:-/etc/buzzline}
PREFIX=/opt/buzzline
SERVICE_USER=buzzline
BUILD_USER=buzzline-build
UNITS=/etc/systemd/system
REPOSITORY=
BRANCH=live
PROBATION_SECONDS=600
MOST_FAULTS=4
RELEASES_KEPT=3

die() {
  echo "$*" >&2
  exit 1
}

if [[ -e $CONFIG/update.env ]]; then
  [[ -r $CONFIG/update.env ]] || die "Buzzline's settings are for root alone: run this with sudo."
  # shellcheck source=/dev/null
  source "$CONFIG/update.env"
fi

RELEASES=$PREFIX/releases
STATE=$PREFIX/state

# The numbers of this machine's nodes, which are the enabled instances of buzzline@.service; nothing for a lone server.
nodes() {
  local link
  for link in "$UNITS"/multi-user.target.wants/buzzline@*.service; do
    if [[ $link =~ @([1-9][0-9]?)\.service$ ]]; then echo "${BASH_REMATCH[1]}"; fi
  done | sort --numeric-sort
}

# become USER: sets $become to the words that run a command as that user, with no way back to root.
become() {
  become=()
  [[ $(id -un) == "$1" ]] || become=(setpriv --reuid "$1" --regid "$(id -g "$1")" --clear-groups --no-new-privs)
}

# as_follower GIT-COMMAND...: reaches $REPOSITORY in the same way from a shell, from sudo and from the timer.
#
# Git lets root read a local repository only if it belongs to root or to the user in SUDO_UID. That is set for this one
# command, which opens no other repository. Older versions of git heed safe.directory only in root's own configuration.
as_follower() {
  local path=${REPOSITORY#file://} folder owner=
  for folder in "$path/.git" "$path" "$path.git/.git" "$path.git"; do
    if [[ $path == /* && -e $folder ]]; then owner=$(stat --dereference --format %u "$folder") && break; fi
  done
  # The timer gives no HOME, and git would then not find root's credentials.
  local home=~
  env HOME="$home" ${owner:+"SUDO_UID=$owner"} "$@"
}

# One script at a time changes the installation. The lock is held on descriptor 9 until exit.
try_lock() {
  [[ -w $STATE ]] || die "Buzzline is not installed in $PREFIX, or this needs sudo."
  # Anyone who can open a file can lock it.
  (umask 077 && : >>"$STATE/lock")
  exec 9>>"$STATE/lock"
  flock --nonblock 9
}

lock() { try_lock || { echo 'Waiting for an update to finish...' && flock 9; }; }

# point LINK COMMIT: a rename, so that the link is never missing.
point() {
  ln -sfn "releases/$2" "$PREFIX/$1.next"
  mv -T "$PREFIX/$1.next" "$PREFIX/$1"
}

# The commit that a link points at; nothing if there is no such link.
behind() { basename "$(readlink "$PREFIX/$1")"; }

# note NAME WORDS...: a line for `buzzline status` or for the next run, never seen half written.
note() {
  echo "${*:2}" >"$STATE/$1.next"
  mv "$STATE/$1.next" "$STATE/$1"
}

noted() { cat "$STATE/$1" 2>/dev/null || true; }
