#!/bin/sh
# Installs Initiative Board for this user, or with --remove takes it away. Sessions and settings stay.
set -eu

here=$(cd "$(dirname "$0")" && pwd -P)
data=${XDG_DATA_HOME:-$HOME/.local/share}
bin=$HOME/.local/bin
program=$HOME/.local/lib/initiative-board
entry=$data/applications/initiative-board.desktop
icon=$data/icons/hicolor/scalable/apps/initiative-board.svg
type=$data/mime/packages/initiative-board.xml

case ${1:-} in
"")
    mkdir -p "$bin" "${program%/*}" "${entry%/*}" "${icon%/*}" "${type%/*}"
    # The copy comes first, since this may be the installed folder itself.
    rm -rf "$program.new"
    cp -RP "$here" "$program.new"
    rm -rf "$program"
    mv "$program.new" "$program"
    ln -sf "$program/initiative" "$program/initiative-gui" "$bin"
    cp "$program/initiative-board.svg" "$icon"
    cp "$program/initiative-board.xml" "$type"
    # The desktop's PATH may lack ~/.local/bin. Quotes are only for where they must be: xdg-open misreads them.
    command=$program/initiative-gui
    case $command in *[!A-Za-z0-9/._-]*) command=\"$command\" ;; esac
    {
        grep -v '^Exec=' "$program/initiative-board.desktop"
        printf 'Exec=%s %%f\n' "$command"
    } >"$entry"
    echo "Initiative Board is in your applications menu. To remove it: $program/install.sh --remove"
    ;;
--remove)
    rm -rf "$program"
    rm -f "$bin/initiative" "$bin/initiative-gui" "$entry" "$icon" "$type"
    echo "Initiative Board is removed. Your sessions are kept."
    ;;
*)
    echo "Usage: install.sh [--remove]" >&2
    exit 2
    ;;
esac

# Not every desktop has these, or needs them.
update-mime-database "$data/mime" >/dev/null 2>&1 || true
update-desktop-database "$data/applications" >/dev/null 2>&1 || true
