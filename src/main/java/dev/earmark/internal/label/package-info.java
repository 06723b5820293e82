/** The readers and writers of label files. */
@NullMarked
package dev.earmark.internal.label;

import org.jspecify.annotations.NullMarked;
