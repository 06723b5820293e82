/** Labelled segments in seconds, the file formats that hold them, and metrics that compare them. */
@NullMarked
package dev.earmark.label;

import org.jspecify.annotations.NullMarked;
