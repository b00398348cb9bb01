#!/usr/bin/env bash
# under_wine.sh ZIP [PYTEST ARGUMENTS]: tries the portable zip under Wine. See docs/windows.md.
# With no arguments for pytest it runs the journeys, and then the quick tests.
set -euo pipefail
zip=$(realpath "$1"); shift
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
export WINEPREFIX=$scratch/wine WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEDLLOVERRIDES="mscoree=;mshtml=;wbemprox=;winedbg.exe=;ucrtbase,msvcp140,vcruntime140,vcruntime140_1,vcomp140=n,b"
trap 'wineserver -k || true; rm -rf "$scratch"' EXIT
winecfg -v win10

# Libraries in Rust take their random numbers from this, which Wine 8 lacks.
random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[ -e "$random" ] || x86_64-w64-mingw32-gcc-posix -shared windows/random_numbers.c -lbcrypt -o "$random"

export PEERBRIEF_UNZIPPED="$WINEPREFIX/drive_c/Zoë's files (2)/peerbrief"
python3 -m zipfile -e "$zip" "$PEERBRIEF_UNZIPPED"
app=$PEERBRIEF_UNZIPPED/app
paths=$(echo "$app"/python3*._pth); minor=${paths##*python3}
# Wine 8 also lacks CopyFile2. Without it Python copies files by itself.
echo 'import _winapi; vars(_winapi).pop("CopyFile2", None)' > "$app/sitecustomize.py"
printf 'import site\r\n' >> "$paths"
[ $# -gt 0 ] || python3 start.py test tests/windows/journeys.py

uv pip install --quiet --python-platform windows --python-version "3.${minor%._pth}" --constraint requirements.lock \
  --target "$app/dev" hypothesis openpyxl pdfplumber pefile playwright psutil pytest
printf 'dev\r\n' >> "$paths"
cp -r training "$app/pkg/peerbrief/"
[ $# -gt 0 ] || set -- -m "not slow"
wine "$app/python.exe" -m pytest -p no:cacheprovider "$@" < /dev/null 2>&1 | cat  # Wine cannot write to a file as a console.
