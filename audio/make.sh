#!/usr/bin/env bash
# Makes the synthetic samples in this folder. Needs espeak-ng and sox.
set -euo pipefail
cd "$(dirname "$0")"
export LC_ALL=C

rate=16000
words=(yes no up down stop)
# name:espeak voice:words a minute:pitch
voices=(m1:en-us+m1:170:45 m2:en+m2:160:50 m3:en-us+m3:185:40 m4:en+m4:150:35
  f1:en-us+f1:165:55 f2:en+f2:175:60 f3:en-us+f3:155:50 f4:en+f4:180:65)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Repeatable and without dither, so that the same versions make the same bytes.
sound() { sox -R -D -V1 "$@"; }

# say VOICE TEXT FILE: the text with no silence around it.
say() {
  local voice speed pitch
  IFS=: read -r _ voice speed pitch <<<"$1"
  espeak-ng -v "$voice" -s "$speed" -p "$pitch" -w "$work/said.wav" "$2"
  sound "$work/said.wav" "$3" gain -6 rate "$rate" \
    silence 1 0.002 0.3% reverse silence 1 0.002 0.3% reverse norm -6
}

# add_noise IN OUT COLOUR DECIBELS: each call takes a new stretch of the noise.
noise_at=0
add_noise() {
  local samples
  samples=$(soxi -s "$1")
  sound -r "$rate" -n -b 16 "$work/noise.wav" \
    synth "$((noise_at + samples))s" "$3noise" trim "${noise_at}s" gain "$4"
  noise_at=$((noise_at + samples))
  sound -m -v 1 "$1" -v 1 "$work/noise.wav" "$2"
}

# take NAME VOICE COLOUR DECIBELS PAUSE WORD PAUSE ... PAUSE: a recording, its labels and its row.
take() {
  local name=$1 voice=$2 colour=$3 decibels=$4 text=() start
  shift 4
  sound -r "$rate" -n -b 16 "$work/take.wav" trim 0 "$1"
  shift
  while [ $# -gt 0 ]; do
    say "$voice" "$1" "$work/word.wav"
    start=$(soxi -D "$work/take.wav")
    awk -v start="$start" -v span="$(soxi -D "$work/word.wav")" -v word="$1" \
      'BEGIN { printf "%.6f\t%.6f\t%s\n", start, start + span, word }' >>"takes/$name.txt"
    sound "$work/take.wav" "$work/word.wav" "$work/longer.wav" pad 0 "$2"
    mv "$work/longer.wav" "$work/take.wav"
    text+=("$1")
    shift 2
  done
  add_noise "$work/take.wav" "takes/$name.wav" "$colour" "$decibels"
  echo "$name.wav,${text[*]},$name.txt,${voice%%:*}" >>takes/list.csv
}

rm -rf words takes
mkdir words takes

say plain:en-us:150:50 "hello, world" "$work/word.wav"
sound "$work/word.wav" "$work/padded.wav" pad 0.25 0.25
add_noise "$work/padded.wav" hello-world.wav white -70

echo path,label,group >words/list.csv
for word in "${words[@]}"; do
  mkdir "words/$word"
  for voice in "${voices[@]}"; do
    name=${voice%%:*}
    say "$voice" "$word" "$work/word.wav"
    sound "$work/word.wav" "$work/padded.wav" pad 0.1 0.1
    add_noise "$work/padded.wav" "words/$word/$name.wav" pink -50
    echo "$word/$name.wav,$word,$name" >>words/list.csv
  done
done

# The takes are in voices that the words do not have.
echo path,text,annotation,group >takes/list.csv
take take-1 m5:en-us+m5:165:45 pink -50 0.6 yes 0.7 up 0.5 no 0.9 stop 0.6 down 0.8 yes 0.6
take take-2 f5:en+f5:170:55 white -52 0.9 down 0.5 stop 0.8 yes 0.6 up 1.0 no 0.5 up 0.5
take take-3 m7:en+m7:160:50 brown -40 0.5 no 0.8 down 0.6 up 0.7 yes 0.5 stop 1.1 no 0.7

# sentence SPEAKER VOICE NAME TEXT SPOKEN: a recording with its transcript beside it.
sentence() {
  mkdir -p "sentences/$1"
  say "$2" "${5:-$4}" "$work/word.wav"
  sound "$work/word.wav" "$work/padded.wav" pad 0.3 0.3
  add_noise "$work/padded.wav" "sentences/$1/$3.wav" pink -55
  echo "$4" >"sentences/$1/$3.lab"
}

rm -rf sentences
sentence f2 f2:en-us+f2:150:55 ferry "The ferry leaves at 9, so don't be late."
sentence f2 f2:en-us+f2:150:55 price "Dr. Zorblat paid \$5 for a map." "Doctor Zorblat paid five dollars for a map."
sentence m2 m2:en-us+m2:160:50 bridge "The bridge was built in 1999." "The bridge was built in nineteen ninety nine."
# This transcript has one wrong word.
sentence m2 m2:en-us+m2:160:50 wrong "She keeps a yellow piano by the shore." "She keeps a yellow boat by the shore."
