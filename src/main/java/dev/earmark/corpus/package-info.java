/** Inputs from paths, folders and lists, each paired with its class, transcript and annotation. */
@NullMarked
package dev.earmark.corpus;

import org.jspecify.annotations.NullMarked;
