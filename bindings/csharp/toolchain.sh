# shellcheck shell=bash
# Finds a .NET SDK, or installs one. It then sends no telemetry, asks no registry and leaves no server running.

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=scripts/support.sh
source "$here/../../scripts/support.sh"
if ! command -v dotnet >/dev/null; then
    need_conda dotnet dotnet-sdk=8.0.408
    export DOTNET_ROOT=$CACHE/dotnet/lib/dotnet DOTNET_CLI_HOME=$CACHE/dotnet
    export PATH=$DOTNET_ROOT:$PATH
fi
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
BUILD_FLAGS=(--configuration Release --disable-build-servers --verbosity quiet --nologo -warnaserror)

# Builds the project in a folder into FOLDER/out, with the package installed afresh as a user's would be.
build_with_package() {
    dotnet build "$1" "${BUILD_FLAGS[@]}" --source "$here/artifacts/package/release" \
        -property:RestorePackagesPath="$PWD/packages" -property:OutDir="$PWD/$1/out/" >&2
}

# Builds a copy of the tests for a framework, in a folder of that name.
build_tests() {
    cp -r "$here/tests" "$1"
    cp "$here/Directory.Build.props" "$1"
    TestFramework=$1 build_with_package "$1"
}
