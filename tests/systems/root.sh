# Bare Debian roots in build/systems, for the scripts beside this one. They need root rights.
# A root is kept for the next run; delete its folder to start from nothing.
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# make_root NAME SUITE: sets $system. It trusts and reaches what this machine does.
make_root() {
  system=$checkout/build/systems/$1
  if [ ! -e "$system/.made" ]; then
    mkdir -p "$system"
    debootstrap --variant=minbase "$2" "$system" >"$system.log"
    touch "$system/.made"
  fi
  cp --dereference /etc/hosts /etc/resolv.conf "$system/etc"
  cp --recursive --parents /usr/local/share/ca-certificates "$system" 2>/dev/null || true
}

# Brings the root's /placegraph up to date, as a clone of the working tree would be.
copy_checkout() {
  mkdir -p "$system/placegraph"
  rsync --archive --delete --exclude=/build --filter=':- .gitignore' "$checkout/" "$system/placegraph"
}

# inside COMMANDS: the mounts are private, so none outlives them.
inside() {
  unshare --mount --pid --fork --kill-child sh -ec '
    mount --bind "$1" "$1"
    mount --rbind /dev "$1/dev"
    mount --rbind /sys "$1/sys"
    mount -t proc proc "$1/proc"
    PATH=/usr/sbin:/usr/bin:/sbin:/bin DEBIAN_FRONTEND=noninteractive LANG=C.UTF-8 \
      exec chroot "$1" bash -euo pipefail -c "$2"' - "$system" "$1"
}
