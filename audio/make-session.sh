#!/usr/bin/env bash
# Makes session/: twelve generated takes, of which three are spoilt. Needs espeak-ng and sox.
set -euo pipefail
cd "$(dirname "$0")"
export LC_ALL=C

sentences=(
  "The ferry leaves at half past nine."
  "Please close the gate behind you."
  "A kettle was boiling on the stove."
  "We painted the fence last summer."
  "Her bicycle needs a new chain."
  "The lecture starts in ten minutes."
  "Snow had covered the narrow path."
  "He keeps his maps in a wooden box."
  "Fresh bread is sold on the corner."
  "They waited under the station clock."
  "The garden looks best in autumn."
  "I left my glasses on the table."
)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Repeatable and without dither, so that the same versions make the same bytes.
sound() { sox -R -D -V1 "$@"; }

# mix EFFECT...: adds to the take a sound as long, which sox makes from nothing.
mix() {
  sound -r 16000 -n -b 16 "$work/more.wav" synth "$(soxi -s "$work/take.wav")s" "$@"
  sound -m -v 1 "$work/take.wav" -v 1 "$work/more.wav" "$work/next.wav"
  mv "$work/next.wav" "$work/take.wav"
}

alter() {
  sound "$work/take.wav" "$work/next.wav" "$@"
  mv "$work/next.wav" "$work/take.wav"
}

rm -rf session
mkdir session
for number in $(seq 12); do
  espeak-ng -v en-us+f2 -s $((150 + number % 3 * 5)) -w "$work/take.wav" "${sentences[number - 1]}"
  alter gain -6 rate 16000 pad 0.3 0.1 norm -8
  mix pinknoise gain -52
  case $number in
  4) mix sine 50 sine 150 remix - gain -26 ;;
  7) alter gain 17 ;;
  11) alter reverb 90 30 100 ;;
  esac
  sound "$work/take.wav" "session/take-$(printf %02d "$number").flac"
done
