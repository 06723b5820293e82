/** Atomic writes, and text, JSON and CSV. */
@NullMarked
package dev.earmark.internal.io;

import org.jspecify.annotations.NullMarked;
