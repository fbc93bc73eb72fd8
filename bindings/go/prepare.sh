# shellcheck shell=bash
# Installs Go and hitmask, and enters a copy of this module outside the checkout.

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=SCRIPTDIR/../c/sandbox.sh
source "$here/../c/sandbox.sh"
need_debian golang-go

export CGO_ENABLED=1 CGO_CPPFLAGS=-I$PREFIX/include CGO_LDFLAGS=-L$PREFIX/lib GOCACHE=$WORK/cache
cp -r "$here"/{go.mod,example,proof} .
go build -o bin/ ./...
