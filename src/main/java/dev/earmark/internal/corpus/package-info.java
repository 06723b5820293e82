/** The files in folders, and which of them belong to one recording. */
@NullMarked
package dev.earmark.internal.corpus;

import org.jspecify.annotations.NullMarked;
