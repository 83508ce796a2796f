# `scripts/run RECIPE` installs what these need, `just` included, and runs one.

set positional-arguments

# These tests also run without a rig, but only in it with multiview on every system.
multiview := "stereo::a_pass headsets:: portal::eyes_that portal::stepping"

# List the recipes
default:
    @just --list --unsorted

# Play, on a headset if there is one; arguments go to `sixfold play`
play *arguments:
    SIXFOLD_SAVES="${SIXFOLD_SAVES:-savegames}" cargo run --release --locked -p sixfold -- play "$@"

# Run one subsystem alone, or `edit` a level; `just lab list` names the subsystems
lab *arguments:
    [ "${1:-}" != edit ] || cargo build --release --locked -p sixfold
    cargo run --release --locked -p sixfold-lab -- "$@"

# Run every test that needs no headset
test *arguments:
    cargo test --workspace --locked "$@"

# Run the headset and window tests; needs Monado
test-headset rig="scripts/with-monado":
    scripts/test-in-rig "bodies:: gestures:: headset:: heists:: mirror:: runtimes:: spectating:: window:: {{ multiview }}" "$1"

# Play in a window on Wayland; the rig runs a command under Weston
test-wayland rig:
    scripts/test-in-rig wayland:: "$1"

# Play through a sound server that is killed; the rig takes a WAV file, and runs a command beside PulseAudio
test-audio rig:
    heard=$(mktemp) && trap 'rm "$heard"' EXIT && scripts/test-in-rig speakers:: "$1" "$heard"

# Run the tests and the tours on Windows; the rig is a cargo that builds for it and runs Wine
test-windows rig:
    scripts/test-windows "$1"

# Replay each tour and generate heists on arm64; the rigs are a cargo for arm64 Linux, and Mesa's Adreno driver
test-arm64 cargo adreno:
    scripts/test-arm64 "$1" "$2"

# Build and run the embedding example as an outsider would, apart from the workspace
embedding:
    cp Cargo.lock examples/embedding/
    cargo run --manifest-path examples/embedding/Cargo.toml

# Check that programs written against a release still compile; needs cargo-semver-checks and Python
check-api release="928216929b31333d00b1237422e05f7fb848d6dc":
    scripts/check-api "$1"

# Check formatting and lints
lint:
    cargo fmt --all --check
    cargo fmt --manifest-path examples/embedding/Cargo.toml --check
    cargo clippy --workspace --all-targets --locked -- -D warnings

# Check that everything compiles for Windows; needs rustup's target, or a sysroot that has it
check-windows sysroot="":
    [ -n "$1" ] || rustup target add x86_64-pc-windows-msvc
    CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS="${1:+--sysroot $1}" \
        cargo check --workspace --locked --target x86_64-pc-windows-msvc

# Lint what is built only for Android; needs rustup's target, or a sysroot that has it
check-android sysroot="":
    [ -n "$1" ] || rustup target add aarch64-linux-android
    CARGO_TARGET_AARCH64_LINUX_ANDROID_RUSTFLAGS="${1:+--sysroot $1}" \
        cargo clippy -p sixfold-quest --locked --target aarch64-linux-android -- -D warnings \
        -A clippy::missing_const_for_thread_local # On this target it fires even where there is a const.

# Pack both programs, the manual and the licences into an archive in dist/
dist:
    scripts/dist

# Build a signed APK for Meta Quest in dist/; needs the NDK or a cargo for Android, and OPENXR_LOADER (see docs/quest.md)
apk cargo="":
    scripts/apk "$1"

# Write the tests' reference pictures anew, after a change to the look
pictures:
    SIXFOLD_RENEW_PICTURES=1 cargo test --workspace --locked --test it reference_pictures

# Take the screenshots of the README and the manual
screenshots:
    cargo run --release --locked -p sixfold --example screenshots
    cargo run --release --locked -p sixfold -- --display none --scenario docs/pictures/echoes.json --set subsystems.persistence=memory
    cargo run --release --locked -p sixfold -- map config/levels/museum.json --zone lobby -o docs/pictures/museum.png
    SIXFOLD_RENEW_PICTURES=1 cargo test --workspace --locked --lib a_level_is_built_from_nothing

# Film the README's moving picture; needs ffmpeg
trailer:
    frames=$(mktemp -d) && trap 'rm -r "$frames"' EXIT && cargo run --release --locked -p sixfold --example trailer -- "$frames" && \
        ffmpeg -v error -y -framerate 10 -i "$frames/%03d.png" -c:v libwebp_anim -quality 60 -loop 0 docs/pictures/trailer.webp

# Two hours of random play, holding the invariants with memory flat
soak:
    cargo test --workspace --locked --test it two_hours -- --ignored --nocapture

# Measure the frame beside its baselines; arguments choose among the timed parts
bench *parts:
    cargo run --release --locked -p sixfold-bench --features geo -- "$@"
    [ $# -gt 0 ] || cargo run --quiet --release --locked -p sixfold-bench --features geo --bin bench-memory

# Count the shaders' instructions on Quest 3's GPU; the rigs are a cargo for arm64 Linux, and Mesa's Adreno driver
count-shaders cargo adreno:
    "$1" build --locked -p sixfold-render --example pipelines
    scripts/count-shaders "${CARGO_TARGET_DIR:-target}/aarch64-unknown-linux-gnu/debug/examples/pipelines" "$2"

# Count frames per second on a simulated headset, beside hello_xr; needs Monado
bench-headset rig="scripts/with-monado":
    scripts/bench-headset "$1"

# Write the JSON Schemas of levels and scenarios anew
schemas:
    mkdir -p config/schemas
    cargo run --release --locked -p sixfold -- schema level > config/schemas/level.json
    cargo run --release --locked -p sixfold -- schema scenario > config/schemas/scenario.json
