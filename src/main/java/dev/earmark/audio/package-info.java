/**
 * Sound in and out. Each container is read as a stream of interleaved PCM bytes, which is cut into
 * spans that any thread can decode, mix to mono and bring to another rate.
 */
@NullMarked
package dev.earmark.audio;

import org.jspecify.annotations.NullMarked;
