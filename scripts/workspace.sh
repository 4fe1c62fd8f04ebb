# shellcheck shell=bash
# Set-up and building for ./mote, ./test and .ci/run, which set $root. All that it makes is under .build/, and all that
# it says goes to stderr.

: "${root:?}"
environment=$root/.build/env

# ensure_environment PREFIX FILE [OPTIONS...]: makes a conda environment, unless it was made there from the same file already.
ensure_environment() {
  local prefix=$1 file=$2 wanted
  wanted="$prefix $(<"$file")"
  [[ -f $prefix/made-from && $(<"$prefix/made-from") == "$wanted" ]] && return

  local create
  if command -v micromamba >/dev/null; then
    create=(micromamba create --yes --quiet)
  elif command -v mamba >/dev/null; then
    create=(mamba env create --yes --quiet)
  elif command -v conda >/dev/null; then
    create=(conda env create --yes --quiet)
  else
    cat >&2 <<'TEXT'
mote gets its compiler and libraries with micromamba, mamba or conda, and none of them is on PATH.
micromamba is a single file; to install it:

  "${SHELL}" <(curl -L micro.mamba.pm/install.sh)

To use your own compiler and libraries instead, see docs/building.md.
TEXT
    exit 1
  fi

  echo "mote: installing the packages of ${file#"$root"/} into ${prefix#"$root"/}; this happens once" >&2
  rm -rf "$prefix"
  # conda does not know mamba's selectors, and these scripts are only for Linux.
  local linux_file=$prefix.yml
  mkdir -p "$(dirname "$prefix")"
  sed -E 's/- sel\((linux|unix)\): /- /; /- sel\(/d' "$file" >"$linux_file"
  "${create[@]}" --prefix "$prefix" --file "$linux_file" "${@:3}" >&2 </dev/null || exit 1
  rm "$linux_file"
  echo "$wanted" >"$prefix/made-from"
  # What was built against other packages, or in another place, is stale.
  [[ $prefix != "$environment" ]] || rm -rf "$root"/.build/*-build
}

# build PRESET TARGET [CMAKE ARGUMENTS...]: silent when there is nothing to do.
build() (
  local preset=$1 target=$2 folder=$root/.build/$1-build log
  shift 2
  mkdir -p "$root/.build"
  # Commands that start together take turns: at the environment, and then at their own folder.
  exec 9>"$root/.build/lock"
  flock 9
  ensure_environment "$environment" "$root/environment.yml"
  exec 9>"$folder.lock"
  flock 9
  export PATH=$environment/bin:$PATH
  cd "$root" || exit 1

  if [[ ! -f $folder/build.ninja || $# -gt 0 ]]; then
    echo "mote: building; the first time takes a few minutes" >&2
    cmake --preset "$preset" --log-level=WARNING "$@" >&2 </dev/null || exit 1
    ninja -C "$folder" "$target" >&2 </dev/null || exit 1
  elif ! log=$(ninja -C "$folder" "$target" 2>&1 </dev/null); then
    echo "$log" >&2
    exit 1
  fi
)

lavapipe() {
  echo "$environment"/share/vulkan/icd.d/lvp_icd.*.json
}
