#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
source="$(cd "$(dirname "$0")" && pwd)"
root="$(dirname "$source")"
umask 022  # students' code runs as another user, who must be able to read Python and the library

# The system's own Python, where it is new enough, since that user can read it.
python=python3
/usr/bin/python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || python=python3.11
if ! "/usr/bin/$python" -c 'import ensurepip'; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y "$python" "$python-venv"
fi
# Without bubblewrap, this is what keeps students' code off the network.
if ! "/usr/bin/$python" -c 'import ctypes; ctypes.CDLL("libseccomp.so.2")'; then
    apt-get update
    apt-get install -y libseccomp2
fi
if "/usr/bin/$python" -c 'import sys; sys.exit(sys.version_info < (3, 14))'; then
    apt-get update  # PyMaxflow has no wheel for this Python, so it must be compiled
    DEBIAN_FRONTEND=noninteractive apt-get install -y g++ "$python-dev"
fi
"/usr/bin/$python" -m venv "$root/venv"
"$root/venv/bin/python" -m pip install --quiet "$source/project"
