#!/bin/bash
# Makes a bare Ubuntu 22.04 ready to build and test the Linux download, with Python 3.12 in FOLDER.
# As root: `bash packaging/prepare-ubuntu.sh FOLDER`
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive
bash "$(dirname "$0")/../.ci/install-packages"
# Ubuntu's own Python is 3.10, which is too old.
apt-get install -qq --no-install-recommends binutils ca-certificates gpg-agent software-properties-common >/dev/null
add-apt-repository --yes ppa:deadsnakes/ppa
apt-get install -qq --no-install-recommends libpython3.12 python3.12-venv >/dev/null
python3.12 -m venv "$1"
