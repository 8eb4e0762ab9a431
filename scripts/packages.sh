# shellcheck shell=bash
# Finds what is missing from this system and, on Debian and Ubuntu, installs it. Source this file.
#
# A need is one row: a probe, then the package's name for apt, dnf, pacman and Homebrew ("-": there is none).
# The probe is command:NAME, library:PKG_CONFIG_NAME, header:FILE, or apt:- to ask dpkg.

is_present() {
    local probe=$1 apt_name=$2
    case $probe in
    command:*) PATH=$PATH:/usr/games:/usr/sbin command -v "${probe#*:}" ;;
    library:*) pkg-config --exists "${probe#*:}" ;;
    header:*) echo "#include <${probe#*:}>" | "${CC:-cc}" -E -x c - ;;
    apt:*) [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$apt_name") == installed ]] ;;
    esac >/dev/null 2>&1
}

# Prints the rows of standard input whose need is not met.
missing_rows() {
    local probe apt_name others
    while read -r probe apt_name others; do
        [[ -z $probe ]] || is_present "$probe" "$apt_name" || echo "$probe $apt_name $others"
    done
}

# names_in COLUMN ROWS
names_in() {
    awk -v column="$1" '$column != "-" && $column != "" {printf "%s%s", gap, $column; gap = " "}' <<<"$2"
}

as_root() {
    if [[ $EUID -eq 0 ]]; then "$@"; else sudo "$@"; fi
}

can_install() {
    command -v apt-get >/dev/null && { [[ $EUID -eq 0 ]] || command -v sudo >/dev/null; }
}

name_for_other_systems() {
    echo "  Debian, Ubuntu: apt-get install $(names_in 2 "$1")"
    echo "  Fedora:         dnf install $(names_in 3 "$1")"
    echo "  Arch:           pacman -S $(names_in 4 "$1")"
    echo "  Homebrew:       brew install $(names_in 5 "$1")"
}

# ensure_packages REQUIRED_ROWS [OPTIONAL_ROWS] fails only if a required one cannot be had.
ensure_packages() {
    local required optional name packages
    required=$(missing_rows <<<"$1")
    optional=$(missing_rows <<<"${2:-}")
    [[ -n $required$optional ]] || return 0

    if ! can_install; then
        [[ -z $optional ]] || echo "Some tests will be skipped without: $(names_in 2 "$optional")"
        [[ -n $required ]] || return 0
        echo "Some packages are missing. Install them as root, then run this again:"
        name_for_other_systems "$required"
        return 1
    fi

    echo "Missing packages: $(names_in 2 "$required"$'\n'"$optional")"
    as_root apt-get update -qq || echo "Some package lists could not be updated; going on with the rest."
    read -r -a packages <<<"$(names_in 2 "$required")"
    for name in $(names_in 2 "$optional"); do
        if [[ $(LC_ALL=C apt-cache policy "$name") =~ Candidate:\ [0-9] ]]; then
            packages+=("$name")
        else
            echo "This system has no package $name; the tests that need it will be skipped."
        fi
    done
    [[ ${#packages[@]} -gt 0 ]] || return 0
    echo "Installing with apt-get: ${packages[*]}"
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        "${packages[@]}" >/dev/null
} >&2
