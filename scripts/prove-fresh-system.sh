#!/usr/bin/env bash
# Runs the README's two commands in a minimal Debian made by debootstrap, so that no missing package can
# hide; then installs the .deb in a second one, and uses it as a user who is not root.
# It proves the last commit. Run it as root, with about 4 GB free.
#
# Usage: scripts/prove-fresh-system.sh FOLDER [SUITE [MIRROR]]
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
folder=${1:?give a folder for the new systems}
suite=${2:-bookworm}
# shellcheck disable=SC2016 # apt expands these
mirror=${3:-$(apt-get indextargets --format '$(REPO_URI)' "Codename: $suite" 'Origin: Debian' | sed -n 1p)}

# inside ROOT COMMAND. The mounts live in a namespace of their own, and end with the command.
inside() {
    # shellcheck disable=SC2016 # the inner shell expands these
    unshare --mount sh -ec 'mount --rbind /dev "$0/dev"; mount --rbind /proc "$0/proc"; mount --rbind /sys "$0/sys"
        exec chroot "$0" env -i HOME=/root LANG=C.UTF-8 PATH=/usr/local/bin:/usr/sbin:/usr/bin bash -ec "$1"' "$@"
}

mkdir "$folder"
debootstrap --variant=minbase "$suite" "$folder/source" ${mirror:+"$mirror"} >"$folder/debootstrap.log"
cp /etc/hosts "$folder/source/etc/"
apt-config dump Acquire::http >"$folder/source/etc/apt/apt.conf.d/50host"
cp -a "$folder/source" "$folder/package"
git clone --quiet "file://$checkout" "$folder/source/src"
as_nobody='setpriv --reuid=nobody --regid=nogroup --clear-groups bash'

inside "$folder/source" 'cd /src; ./dev run'
inside "$folder/source" 'cd /src; ./dev test'
inside "$folder/source" "cd /src; cmake --install build-test >/dev/null; $as_nobody scripts/try-installed.sh"
inside "$folder/source" 'cd /src; apt-get install -y -qq --no-install-recommends dpkg-dev file >/dev/null
    cpack --config build-test/CPackConfig.cmake -G DEB -B /packages'

cp "$folder"/source/packages/perftd_*.deb "$checkout/scripts/try-installed.sh" "$folder/package/tmp/"
inside "$folder/package" "apt-get update -qq; apt-get install -y -qq --no-install-recommends /tmp/perftd_*.deb >/dev/null
    $as_nobody /tmp/try-installed.sh"
echo "Proved on a fresh Debian $suite. Remove $folder when you are done with it."
