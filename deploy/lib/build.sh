# shellcheck shell=bash
# From a commit to a release.
#
# A release belongs to root. Its source, deploy/ included, comes straight from git. The build runs elsewhere, as a user
# with no settings and no secrets, and only copies of dist/ and node_modules/ come back. Root runs nothing from those.

WORKSPACE=$PREFIX/workspace

repository() { git --git-dir "$PREFIX/repository.git" "$@"; }

# Prints the branch's commit. There is nobody to answer a prompt, and a remote that hangs must not keep the lock.
fetch() {
  GIT_TERMINAL_PROMPT=0 as_follower timeout 120 git --git-dir "$PREFIX/repository.git" \
    fetch --quiet --no-tags -- "$REPOSITORY" "+refs/heads/$BRANCH:refs/heads/followed" </dev/null 9>&- &&
    repository rev-parse followed
}

# as_builder COMMAND...: in the workspace, away from root's environment, terminal and lock.
as_builder() {
  local become=()
  become "$BUILD_USER"
  setsid --wait timeout --kill-after 10 900 env --ignore-environment --chdir "$WORKSPACE" \
    PATH="$PATH" HOME="$WORKSPACE" "${become[@]}" "$@" 9>&-
}

# collect FOLDER DESTINATION. The builder does the reading, so a link cannot lead root to a file of its own. A link that
# came along could lead the server back to the builder's files, so there may be none but npm's, which only builds use.
collect() {
  local crate=$PREFIX/crate
  rm -rf "$crate" && mkdir -m 700 "$crate" &&
    as_builder tar --create "$1" | tar --extract --no-same-owner --no-same-permissions -C "$crate" &&
    ! find "$crate" ! -type d ! -type f ! \( -type l -path '*/node_modules/.bin/*' \) | grep . &&
    chmod -R u=rwX,go=rX "$crate/$1" &&
    mkdir -p "$2" && mv -T "$crate/$1" "$2/$1" && rm -r "$crate"
}

# build COMMIT FOLDER. Releases with the same lock file share their dependencies, so most deploys download nothing.
build() {
  local commit=$1 release=$2 lock_file modules
  lock_file=$(repository rev-parse "$commit:package-lock.json") || return
  modules=$PREFIX/modules/$lock_file
  rm -rf "$WORKSPACE" "$release" && mkdir "$release" && install -d -m 700 -o "$BUILD_USER" "$WORKSPACE" &&
    repository archive "$commit" | as_builder tar --extract || return

  if [[ -d $modules/node_modules ]]; then
    as_builder ln -s "$modules/node_modules" . </dev/null
  else
    as_builder npm ci --include=dev --ignore-scripts --no-audit --no-fund --no-update-notifier </dev/null
  fi &&
    as_builder npm run build --no-update-notifier </dev/null &&
    { [[ -d $modules/node_modules ]] || collect node_modules "$modules"; } &&
    repository archive "$commit" | tar --extract --no-same-owner --no-same-permissions -C "$release" &&
    collect dist "$release" &&
    ln -s "../../modules/$lock_file/node_modules" "$release/node_modules" &&
    echo "$commit" >"$release/REVISION"
}

# rehearse FOLDER: the finished release plays every game, on a port and a database of its own.
rehearse() { as_builder node "$1/dist/server/cli/main.js" rehearse </dev/null; }

# Keeps the last few releases that served, any that is in use, and the dependencies of those.
prune() {
  local server running='' kept folder
  for server in $(started); do running+=$(server_says "$server" commit)$'\n' || return 0; done
  [[ $running ]] || return 0
  kept=$(tail -n "$RELEASES_KEPT" "$STATE/history" && behind current && behind updater && echo "$running")
  for folder in "$RELEASES"/*; do
    grep -qxF "${folder##*/}" <<<"$kept" || rm -rf "$folder"
  done
  kept=$(readlink "$RELEASES"/*/node_modules)
  for folder in "$PREFIX"/modules/*; do
    grep -qF "/${folder##*/}/" <<<"$kept" || rm -rf "$folder"
  done
  rm -rf "$WORKSPACE"
}
