#!/usr/bin/env bash
# Builds the native addon of @tensorflow/tfjs-node against the libtensorflow under a prefix, on Linux.
# The package's own install script would download both.
set -euo pipefail
prefix=$(realpath "${1:?Usage: build-binding.sh <prefix of libtensorflow>}")
node_prefix=$(node -p 'path.resolve(process.execPath, "../..")')

cd -P "$(dirname "$0")/../node_modules/@tensorflow/tfjs-node"
mkdir -p deps
ln -sfn "$prefix/include" deps/include
ln -sfn "$prefix/lib" deps/lib
npm exec --offline --call "node \"\$npm_config_node_gyp\" rebuild --silent --nodedir='$node_prefix' \
  --module_name=tfjs_binding --module_path='$PWD/lib/napi-v8' --napi_build_version=8"
